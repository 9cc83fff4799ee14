package explore

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Result is the outcome of a search.
type Result struct {
	Status
	// Advice says what would make the search faster, if it was slow.
	Advice   []string
	Findings []Finding
	// Fixed has the scripts of earlier findings that no longer end as they did.
	Fixed []string
	// Quits counts, by its message, each error of the game's that was taken for a quit and not a fault.
	Quits map[string]int
	// SkipDraw says how far the search went without Draw.
	SkipDraw  SkipReport
	Snapshots SnapshotReport
	Account   report.Account
}

// SnapshotReport says what snapshots have done for a search.
type SnapshotReport struct {
	// RestoredTicks counts those of the runs' ticks that were restored, and not played again.
	RestoredTicks int64 `json:"restored_ticks"`
	// Obstacle says why runs had to replay from the start. It is empty if they did not.
	Obstacle string `json:"obstacle,omitempty"`
}

// explorer is the state that all the runs of one search share.
type explorer struct {
	Options

	// The fields in this group are set before the workers start, and do not change afterwards.
	launcher *launcher
	seed     int64
	// absOut is the search's folder as an absolute path.
	absOut string
	// coverDir is where the games leave their coverage counters.
	coverDir string
	// watched has the conditions that report the values of Maximize.
	watched []string
	scores  scores
	// blocks is how many blocks of code the game has, or 0 if it has no coverage counters.
	blocks int
	// stored is what an earlier search left in corpus.json.
	stored store
	// fixed has the scripts of stored findings that no longer repeat.
	fixed   []string
	started time.Time
	// stop ends the search.
	stop context.CancelFunc

	corpus  *corpus
	grids   *gridFinder
	archive *archive
	ledger  *ledger
	stats   *controlStats
	draws   *drawPolicy
	// coverer is nil unless the search is for a Cover.
	coverer *coverer

	drawnWaypoints, skippedWaypoints waypoints

	// runs and ticks count what runs have played, and shrinking the findings that are left to shrink.
	runs, ticks, shrinking atomic.Int64
	// restoredTicks counts those of the ticks that a waypoint has spared a run.
	restoredTicks atomic.Int64
	// slow is set once a tick has taken longer than quickTimeout and then ended.
	slow atomic.Bool
	// hashesMislead is set once a check's hashes have differed where its whole states were as good as the same.
	hashesMislead atomic.Bool
	// finalStatus is nil until the search is over, so that shrinking does not count towards the status.
	finalStatus atomic.Pointer[Status]
	advisor     advisor
	// unhookedOnce keeps the runs from repeating unhookedNote.
	unhookedOnce sync.Once

	// mu guards findings and quits while the workers run.
	mu       sync.Mutex
	findings []*Finding
	quits    map[string]int
}

func newExplorer(o Options) *explorer {
	e := &explorer{
		Options:  o,
		launcher: newLauncher(o),
		scores:   scoresIn(o.Goal),
		corpus:   newCorpus(),
		grids:    &gridFinder{},
		archive:  newArchive(),
		stats:    newControlStats(o.Bounds),
		draws:    &drawPolicy{},
		quits:    map[string]int{},
	}
	e.ledger = newLedger(o.Goal, e.scores)
	for _, path := range o.Maximize {
		e.watched = append(e.watched, watching(path))
	}
	return e
}

// Explore searches until a limit in o is reached or ctx ends, and writes what it has found.
// Every error is an *rpc.Error, and may come with findings.
func Explore(ctx context.Context, o Options) (Result, error) {
	e, release, err := setUp(ctx, o, nil)
	if err != nil {
		return Result{}, err
	}
	defer release()

	e.started = time.Now()
	stopProgress := e.startProgress()
	defer stopProgress()

	searchErr := e.search(ctx)
	status := e.status()
	e.finalStatus.Store(&status)
	account := e.account(ctx)
	finishErr := e.finishAll(ctx)

	e.mu.Lock()
	defer e.mu.Unlock()
	e.dropUnrepeatedStalls()
	skipReport := e.draws.report()
	skipReport.Dismissed = e.dropArtifacts()
	saveErr := e.save()

	result := Result{Status: status, Fixed: e.fixed, Quits: e.quits, SkipDraw: skipReport, Account: account}
	result.Snapshots = SnapshotReport{RestoredTicks: e.restoredTicks.Load(), Obstacle: e.launcher.snapshotObstacle()}
	result.Advice = e.advisor.advice(status.Seconds, status.Ticks-result.Snapshots.RestoredTicks, e.Jobs)
	for _, f := range e.findings {
		result.Findings = append(result.Findings, *f)
	}
	if err := errors.Join(searchErr, finishErr, saveErr); err != nil {
		return result, rpc.AsError(err, rpc.KindIO)
	}
	return result, nil
}

// setUp returns an explorer that is ready to search, and what releases its snapshots and files.
// cover is nil unless the search is for a Cover.
func setUp(ctx context.Context, o Options, cover *coverer) (e *explorer, release func(), err error) {
	if err := o.check(); err != nil {
		return nil, nil, rpc.AsError(err, rpc.KindUsage)
	}
	if o, err = o.withNamesExpanded(); err != nil {
		return nil, nil, err
	}
	coverDir, removeCoverDir, err := rundir.Scratch()
	if err != nil {
		return nil, nil, rpc.AsError(err, rpc.KindIO)
	}
	pool, err := session.NewPool()
	if err != nil {
		removeCoverDir()
		return nil, nil, rpc.AsError(err, rpc.KindIO)
	}
	release = func() {
		pool.Close()
		removeCoverDir()
	}

	e = newExplorer(o.withDefaults())
	e.coverDir = coverDir
	e.coverer = cover
	e.launcher.pool = pool
	if err := e.prepare(ctx); err != nil {
		release()
		return nil, nil, rpc.AsError(err, rpc.KindUsage)
	}
	return e, release, nil
}

// prepare builds the game and resumes any earlier search. It fails early on whatever would fail every run.
func (e *explorer) prepare(ctx context.Context) error {
	absOut, err := filepath.Abs(e.folder())
	if err != nil {
		return err
	}
	e.absOut = absOut

	from := cmp.Or(e.From, &script.Script{})
	if err := e.launcher.build(ctx, from, e.coverDir, e.coverer == nil); err != nil {
		return err
	}
	e.seed = e.launcher.seed()
	if err := e.dryRun(ctx, from); err != nil {
		return err
	}
	if err := os.MkdirAll(e.folder(), 0o777); err != nil {
		reason := cmp.Or(errors.Unwrap(err), err)
		return rpc.Errorf(rpc.KindIO, "cannot make %s: %v", e.folder(), reason)
	}
	if e.WritesPage {
		if err := disk.Report.Check(e.pagePath()); err != nil {
			return err
		}
	}
	return e.resume(ctx)
}

// dryRun starts the game once, to record the prelude, have the conditions checked, learn whether it can take
// snapshots and whether Draw may be skipped, and count the blocks of code.
func (e *explorer) dryRun(ctx context.Context, from *script.Script) error {
	g, err := e.launcher.start(ctx, false, nil)
	if err != nil {
		return err
	}
	defer discard(g)
	if err := e.launcher.recordPrelude(ctx, g, from); err != nil {
		return err
	}
	e.launcher.trySnapshot(ctx, g)
	first, _, err := e.newTrial(g).play(ctx, plan{}, 0, false)
	if err != nil {
		return err
	}
	status, err := session.Call(ctx, g, rpc.Status{})
	if err != nil {
		return err
	}
	e.draws = newDrawPolicy(skipModeOf(e.Game.Options, status), first)
	if err := e.preparePosition(ctx, g, first); err != nil {
		return err
	}
	g.Kill()
	e.blocks, err = e.launcher.countBlocks(ctx, e.coverDir)
	return err
}

// preparePosition has a game check the position that the user has given, or else decides whether to look for one.
func (e *explorer) preparePosition(ctx context.Context, g *session.Session, first probe.Result) error {
	isOld := first.Totals == nil
	switch {
	case e.Position == NoPosition:
		return nil
	case e.Position == "":
		// Without snapshots, each run that looks must first read the program's symbols. A search for
		// faults that repeats keeps to the choices that its seed has always given.
		seeksWithoutGoal := e.launcher.pool != nil && !e.repeatable()
		e.grids.seeks = (e.Goal != "" || seeksWithoutGoal) && !e.Blind && !isOld
		return nil
	case isOld:
		return errors.New("a game that was built by ebipilot 0.3.0 cannot report a position; build it again")
	case e.Position == AutoPosition:
		e.grids.seeks = true
		return nil
	}
	position, err := parsePosition(e.Position)
	if err != nil {
		return err
	}
	e.grids.position = position
	// The game passes over a position that it cannot read, but refuses a condition that can never be checked.
	var check probe.Play
	for _, coordinate := range position {
		check.Watched = append(check.Watched, coordinate+" >= 0")
	}
	_, err = session.Call(ctx, g, check)
	return err
}

// dropUnrepeatedStalls forgets the stalls that did not happen again, and removes their scripts.
// A tick that was slow only once is the machine's fault. The caller holds e.mu.
func (e *explorer) dropUnrepeatedStalls() {
	e.findings = slices.DeleteFunc(e.findings, func(f *Finding) bool {
		if f.Kind != Stall || f.Script == "" || f.Repeats {
			return false
		}
		// If the script cannot be removed, the finding stays to account for it.
		err := os.Remove(f.Script)
		return err == nil
	})
}

// dropArtifacts forgets the findings that came only of the search's own skipping of Draw, and removes their scripts.
// It returns their headlines. The caller holds e.mu.
func (e *explorer) dropArtifacts() []string {
	var headlines []string
	e.findings = slices.DeleteFunc(e.findings, func(f *Finding) bool {
		// If the script cannot be removed, the finding stays to account for it.
		if !f.OnlyWithoutDraw || f.Repeats || os.Remove(f.Script) != nil {
			return false
		}
		headlines = append(headlines, f.Headline)
		return true
	})
	return headlines
}
