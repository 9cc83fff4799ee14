package explore

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	storeFile    = "corpus.json"
	storeVersion = 1
	// maxStoredPlans limits how many runs a resumed search spends on catching up.
	maxStoredPlans = 100
	// maxStoredTicks limits a plan that is read. A run's last segment may take it a little beyond maxPlanTicks.
	maxStoredTicks = 2 * maxPlanTicks
)

// store is the content of corpus.json, which a search leaves for the next.
type store struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Runs counts the runs of all searches so far, so that the next search seeds its own differently.
	Runs     int64           `json:"runs"`
	Plans    []plan          `json:"plans"`
	Findings []storedFinding `json:"findings"`
	// Grid is nil unless the search followed a position. Releases that do not know it pass over it.
	Grid *grid `json:"grid,omitempty"`
}

type storedFinding struct {
	Cause    cause  `json:"cause"`
	Headline string `json:"headline"`
	Plan     plan   `json:"plan"`
	// Done is set if the finding has been shrunk, and its script has repeated.
	Done bool `json:"done"`
}

// loadStore reads the store of a game from a folder. It returns an empty store if there is none.
func loadStore(dir, gameName string) (store, error) {
	path := filepath.Join(dir, storeFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return store{Version: storeVersion, Game: gameName}, nil
	}
	if err != nil {
		return store{}, err
	}

	var s store
	err = json.Unmarshal(data, &s)
	// The version is checked before the error, since a later version's fields may have other types.
	if s.Version > storeVersion {
		const format = "%s is of version %d, and this ebipilot reads version %d; it needs a later ebipilot"
		return store{}, fmt.Errorf(format, path, s.Version, storeVersion)
	}
	if err != nil {
		return store{}, invalidStoreError(path, err)
	}
	if s.Version != storeVersion {
		return store{}, invalidStoreError(path, errors.New("it has no version"))
	}
	if s.Game != gameName {
		return store{}, fmt.Errorf("%s is of the game %s, not %s; give another --out", path, s.Game, gameName)
	}
	if err := s.validate(); err != nil {
		return store{}, invalidStoreError(path, err)
	}
	return s, nil
}

func invalidStoreError(path string, reason error) error {
	return fmt.Errorf("%s is not what explore wrote (%w); remove it to start afresh, or give another --out", path, reason)
}

// validate returns an error if any of the store's plans cannot be played.
func (s store) validate() error {
	if s.Grid != nil {
		if err := s.Grid.validate(); err != nil {
			return err
		}
	}
	plans := slices.Clone(s.Plans)
	for _, f := range s.Findings {
		plans = append(plans, f.Plan)
	}
	for _, p := range plans {
		if err := p.validate(); err != nil {
			return err
		}
	}
	return nil
}

func (p plan) validate() error {
	var previousStart int64
	for _, a := range p.Actions {
		for _, g := range a.gestures() {
			verb := g.verb(false)
			if verb == nil || a.At < previousStart {
				return fmt.Errorf("it has a %q at tick %d", a.Kind, a.At)
			}
			if _, err := catalog.Of(verb).Prepared(verb); err != nil {
				return err
			}
		}
		previousStart = a.At
	}
	if p.Ticks < 0 || p.Ticks > maxStoredTicks {
		return fmt.Errorf("it has a run of %d ticks", p.Ticks)
	}
	return nil
}

// resume takes up the searches that were saved in Out, if there are any.
func (e *explorer) resume(ctx context.Context) error {
	stored, err := loadStore(e.folder(), e.launcher.gameName())
	if err != nil {
		return err
	}
	others, err := e.loadOtherStores(e.launcher.gameName())
	if err != nil {
		return err
	}
	e.stored = stored.merged(others)
	e.grids.resume(e.stored.Grid)
	for _, old := range stored.Findings {
		script := e.folderFor(old.Cause) + disk.ScriptSuffix
		if err := e.resumeFinding(ctx, old, script, e.confirm); err != nil {
			return err
		}
	}
	if err := e.adoptFindings(ctx, others); err != nil {
		return err
	}
	// The bounds may have changed. A plan is cut short where it would break them.
	forbidden := func(a action) bool { return !e.Bounds.allow(a.control) }
	for i, p := range e.stored.Plans {
		if n := slices.IndexFunc(p.Actions, forbidden); n >= 0 {
			e.stored.Plans[i] = p.until(p.Actions[n].At)
		}
	}
	return nil
}

// resumeFinding keeps an earlier finding if confirm says that it repeats, and lists its script as fixed if not.
// A goal, or a finding without a finished script, instead becomes one of the first plans to be replayed.
func (e *explorer) resumeFinding(
	ctx context.Context, old storedFinding, script string, confirm func(context.Context, *Finding) (bool, error),
) error {
	f := &Finding{
		Kind:     old.Cause.Kind,
		Headline: old.Headline,
		Cause:    old.Cause,
		Plan:     old.Plan,
		Shrunk:   true,
		Script:   script,
		Folder:   e.folderFor(old.Cause),
	}
	_, err := os.Stat(f.Script)
	if err != nil || !old.Done || f.Kind == Goal {
		e.stored.Plans = slices.Insert(e.stored.Plans, 0, old.Plan)
		return nil
	}

	f.Repeats, err = confirm(ctx, f)
	switch {
	case ctx.Err() != nil:
		return rpc.Errorf(rpc.KindInterrupted, "interrupted")
	case err != nil:
		return err
	case f.Repeats:
		e.findings = append(e.findings, f)
	default:
		e.fixed = append(e.fixed, script)
	}
	return nil
}

// save writes corpus.json. The caller holds e.mu.
func (e *explorer) save() error {
	// The stored plans that this search has not replayed are kept. The last Jobs runs may not have finished.
	runs := e.runs.Load()
	finished := max(0, int(runs)-e.Jobs)
	waiting := e.stored.Plans[min(finished, len(e.stored.Plans)):]
	room := max(0, maxStoredPlans-len(waiting))
	best := e.archive.bestPlans(room / 2)
	best = append(best, e.corpus.bestPlans(room-len(best))...)

	s := store{
		Version: storeVersion,
		Game:    e.stored.Game,
		Runs:    e.stored.Runs + runs,
		Plans:   append(best, waiting...),
		Grid:    e.grids.grid(),
	}
	for _, f := range e.findings {
		s.Findings = append(s.Findings, storedFinding{
			Cause:    f.Cause,
			Headline: f.Headline,
			Plan:     f.Plan,
			Done:     f.Shrunk && f.Repeats,
		})
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return disk.WriteAtomic(filepath.Join(e.folder(), storeFile), append(data, '\n'), 0o644)
}
