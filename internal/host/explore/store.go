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
	// keptPlans bounds how many runs a resumed search spends on catching up.
	keptPlans = 100
)

// store is what a search leaves for the next.
type store struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Runs counts those of all searches so far, so that the next makes other ones.
	Runs     int64           `json:"runs"`
	Plans    []plan          `json:"plans"`
	Findings []storedFinding `json:"findings"`
}

type storedFinding struct {
	Cause    cause  `json:"cause"`
	Headline string `json:"headline"`
	Plan     plan   `json:"plan"`
	// Done is set if it has been shrunk, and its script has repeated.
	Done bool `json:"done"`
}

func load(dir, game string) (s store, err error) {
	path := filepath.Join(dir, storeFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return store{Version: storeVersion, Game: game}, nil
	} else if err != nil {
		return s, err
	}
	err = json.Unmarshal(data, &s)
	switch {
	case s.Version > storeVersion:
		return s, fmt.Errorf("%s is of version %d, and this ebipilot reads version %d; it needs a later ebipilot", path, s.Version, storeVersion)
	case err == nil && s.Version == storeVersion && s.Game != game:
		return s, fmt.Errorf("%s is of the game %s, not %s; give another --out", path, s.Game, game)
	case err == nil && s.Version == storeVersion:
		err = s.check()
	case err == nil:
		err = errors.New("it has no version")
	}
	if err != nil {
		return s, fmt.Errorf("%s is not what explore wrote (%w); remove it to start afresh, or give another --out", path, err)
	}
	return s, nil
}

func (s store) check() error {
	plans := slices.Clone(s.Plans)
	for _, f := range s.Findings {
		plans = append(plans, f.Plan)
	}
	for _, p := range plans {
		for i, a := range p.Actions {
			if a.parts() == nil || a.At < 0 || i > 0 && a.At < p.Actions[i-1].At {
				return fmt.Errorf("it has a %q at tick %d", a.Kind, a.At)
			}
			for _, part := range a.parts() {
				if _, err := catalog.Of(part.verb(false)).Prepared(part.verb(false)); err != nil {
					return err
				}
			}
		}
		if p.Ticks < 0 || p.Ticks > 2*maxTicks {
			return fmt.Errorf("it has a run of %d ticks", p.Ticks)
		}
	}
	return nil
}

// resume takes up an earlier search. Its findings stand if their scripts still
// fail; those that it had not finished with are played again first.
func (e *explorer) resume(ctx context.Context) (err error) {
	if e.stored, err = load(e.Out, filepath.Base(e.counted.Program.Executable)); err != nil {
		return err
	}
	for _, old := range e.stored.Findings {
		f := &Finding{Kind: old.Cause.Kind, Headline: old.Headline, Cause: old.Cause, Plan: old.Plan, Shrunk: true, Folder: filepath.Join(e.Out, old.Cause.name())}
		f.Script = f.Folder + disk.ScriptSuffix
		if _, err := os.Stat(f.Script); err != nil || !old.Done || f.Kind == Goal {
			e.stored.Plans = slices.Insert(e.stored.Plans, 0, old.Plan)
			continue
		}
		if f.Repeats, err = e.confirm(ctx, f); ctx.Err() != nil {
			return rpc.Errorf(rpc.KindInterrupted, "interrupted")
		} else if err != nil {
			return err
		}
		if f.Repeats {
			e.findings = append(e.findings, f)
		} else {
			e.fixed = append(e.fixed, f.Script)
		}
	}
	// A run that breaks new bounds is cut short there.
	for i, p := range e.stored.Plans {
		if n := slices.IndexFunc(p.Actions, func(a action) bool { return !e.Bounds.allow(a.control) }); n >= 0 {
			e.stored.Plans[i] = p.until(p.Actions[n].At)
		}
	}
	return nil
}

// save needs e.mu.
func (e *explorer) save() error {
	s := store{Version: storeVersion, Game: e.stored.Game, Runs: e.stored.Runs + e.runs.Load()}
	// Those that this search has not got to are still worth it.
	waiting := e.stored.Plans[min(max(0, int(e.runs.Load())-e.Jobs), len(e.stored.Plans)):]
	s.Plans = append(e.archive.best(max(0, keptPlans-len(waiting))), waiting...)
	for _, f := range e.findings {
		s.Findings = append(s.Findings, storedFinding{f.Cause, f.Headline, f.Plan, f.Shrunk && f.Repeats})
	}
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return disk.WriteAtomic(filepath.Join(e.Out, storeFile), append(data, '\n'), 0o644)
}
