// Package suite finds scripts, and plays each as a test in a game of its own.
package suite

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// DefaultTimeLimit is the wall time that a test may take.
const DefaultTimeLimit = 2 * time.Minute

// Options say how to run tests.
type Options struct {
	// Game goes over every script's launch block, but its Target is only for scripts that
	// have none. Its Timeout is the wall time that a whole test may take; 0 means DefaultTimeLimit.
	Game session.Options

	// Jobs is how many tests run at once. 0 means one for each core.
	Jobs     int
	FailFast bool
	// Update writes the goldens that are missing or differ.
	Update bool
	// Paths are those that the run was planned from. The goldens in their folders that nothing uses are
	// listed, or with Prune removed if every test passes.
	Paths []string
	Prune bool

	// Results is the folder for what failures leave. It is empty for the default.
	Results string
	// Report, if set, is the folder for an HTML report, in which each failure has a filmstrip.
	Report string
	// JUnit and CoverProfile, if set, are files to write.
	JUnit, CoverProfile string

	// Finished, if set, is told of each test, by one goroutine at a time.
	Finished func(report.Test)
	// Used, if set, is given the status of each script's game after its last step, or nil if the game is gone by
	// then. It is called by one goroutine at a time.
	Used func(file string, status *rpc.StatusResult)
}

// subject is a script and its game. Several tests share it if they differ only in their seeds.
type subject struct {
	script *script.Script
	game   session.Built
	// err is why the script was refused or its game did not build.
	err error
}

// runner is one run of a suite.
type runner struct {
	Options
	// subjects has each script by its file. It does not change once tests are played.
	subjects map[string]*subject
	folders  evidence.Folders
	// films counts the failures that have asked for a filmstrip.
	films atomic.Int64

	// mu guards the fields below, and the calls of Finished.
	mu sync.Mutex
	// goldens has, for each golden's path, the last step that it passed in.
	goldens map[string]string
	// matches is the same by the path that renderers share.
	matches map[string]string
	// advice is on the slowest test that has got any, which took adviceAfter.
	advice      []string
	adviceAfter time.Duration
}

// Run checks every script and builds every game. If any of that fails, those tests are
// broken and none is played. It then writes the files that the options ask for.
func Run(ctx context.Context, run report.Run, o Options) Result {
	if err := o.CheckOutputs(); err != nil {
		refused := newResult(run)
		refused.Error = rpc.AsError(err, rpc.KindUsage)
		return refused
	}
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Results = cmp.Or(o.Results, disk.ResultsDir)
	o.Game.Timeout = cmp.Or(o.Game.Timeout, DefaultTimeLimit)
	o.Game.Builds = &build.Once{}
	r := &runner{Options: o, subjects: map[string]*subject{}, goldens: map[string]string{}, matches: map[string]string{}}
	coverage, coverageErr := r.run(ctx, run.Tests)
	settleErr := goldens.Settle(o.Results, run, r.matches)
	run.Seconds = time.Since(run.Started).Seconds()

	result := newResult(run)
	result.Coverage = coverage
	result.Advice = r.advice
	pruneErr := r.findUnused(ctx, &result)
	// Each file is written whatever becomes of the others, and of the tests.
	junitErr := result.writeJUnit(o.JUnit)
	reportErr := result.writeReport(o.Report)
	result.Error = result.verdict(ctx, cmp.Or(coverageErr, settleErr, junitErr, reportErr, pruneErr))
	return result
}

// CheckOutputs refuses, before any time is spent, a path at which the user has a file of another kind.
func (o Options) CheckOutputs() error {
	var reportErr error
	if o.Report != "" {
		reportErr = disk.Report.Check(report.PagePath(o.Report))
	}
	return cmp.Or(disk.JUnit.Check(o.JUnit), disk.Coverage.Check(o.CoverProfile), reportErr)
}

// run fills the tests in. Its error is about the coverage profile.
func (r *runner) run(ctx context.Context, tests []report.Test) (*Coverage, error) {
	wantsCoverage := r.CoverProfile != "" && len(tests) > 0
	if wantsCoverage {
		dir, remove, err := rundir.Scratch()
		if err != nil {
			return nil, err
		}
		defer remove()
		r.Game.CoverDir = dir
	}
	if !r.prepare(ctx, tests) {
		return nil, nil
	}
	r.playAll(ctx, tests)
	if !wantsCoverage || ctx.Err() != nil {
		return nil, nil
	}
	return saveCoverage(ctx, r.subjects[tests[0].File].game, r.CoverProfile)
}

// inParallel calls work with each number below n, in order, until ctx ends.
func (r *runner) inParallel(ctx context.Context, n int, work func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(r.Jobs)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		workers.Go(func() error {
			// ctx may have ended while this waited for its turn.
			if ctx.Err() == nil {
				work(i)
			}
			return nil
		})
	}
	_ = workers.Wait()
}

// prepare loads the scripts and builds their games, and reports whether all are fit to play.
func (r *runner) prepare(ctx context.Context, tests []report.Test) bool {
	var subjects []*subject
	ok := true
	for _, test := range tests {
		if ctx.Err() != nil {
			return false
		}
		if r.subjects[test.File] != nil {
			continue
		}
		s := r.load(ctx, test.File)
		r.subjects[test.File] = s
		subjects = append(subjects, s)
		ok = ok && s.err == nil
	}
	if ok {
		r.inParallel(ctx, len(subjects), func(i int) { r.build(ctx, subjects[i]) })
	}
	if ctx.Err() != nil {
		return false
	}
	for i := range tests {
		if err := r.subjects[tests[i].File].err; err != nil {
			r.markBroken(&tests[i], err)
			ok = false
		}
	}
	return ok
}

func (r *runner) load(ctx context.Context, file string) *subject {
	s, err := session.LoadScript(ctx, file)
	if err == nil && !r.Game.ForScript(s).NamesGame() {
		err = rpc.Errorf(rpc.KindScript,
			`%s has no launch block to name its game; add "launch": {"target": "."}, or give --launch`, file)
	}
	return &subject{script: s, err: err}
}

func (r *runner) build(ctx context.Context, s *subject) {
	s.game, s.err = session.Build(ctx, r.GameFor(s.script))
}

// GameFor returns the options of a script's game.
func (o Options) GameFor(s *script.Script) session.Options {
	options := o.Game
	if s.Launch != nil {
		options.Target = ""
	}
	return options.ForScript(s)
}

func (r *runner) markBroken(test *report.Test, err error) {
	test.Status = report.Broken
	test.Error = rpc.AsError(err, rpc.KindBuild)
	test.Line = test.Error.Line
	test.Reproduce = reproduceCommand(*test, r.Game)
	r.tellFinished(*test)
}

func (r *runner) tellFinished(test report.Test) {
	if r.Finished == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.Finished(test)
}

// tally counts the tests that have been played. Any goroutine may use it.
type tally struct {
	total        int
	done, failed atomic.Int64
}

func (t *tally) add(test report.Test) {
	t.done.Add(1)
	if test.Error != nil {
		t.failed.Add(1)
	}
}

func (t *tally) describe(context.Context) string {
	text := fmt.Sprintf("%d of %s done", t.done.Load(), words.Count(t.total, "test"))
	if failed := t.failed.Load(); failed > 0 {
		text += fmt.Sprintf(", %d failed", failed)
	}
	return text
}

func (r *runner) playAll(ctx context.Context, tests []report.Test) {
	played := tally{total: len(tests)}
	ctx, end := progress.Begin(ctx, played.describe)
	defer end()
	// Failing fast starts no more tests, and lets those under way finish.
	starting, stopStarting := context.WithCancel(ctx)
	defer stopStarting()
	onFailure := func() {}
	if r.FailFast {
		onFailure = stopStarting
	}
	r.inParallel(starting, len(tests), func(i int) {
		r.play(ctx, &tests[i], onFailure)
		played.add(tests[i])
		r.tellFinished(tests[i])
	})
}
