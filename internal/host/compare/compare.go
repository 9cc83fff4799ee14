package compare

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// These are the indexes of the two sides in every pair.
const (
	base = iota
	head
)

// Result is a comparison, as every front end shows it.
type Result struct {
	report.Comparison
	// Report, JUnit and Summary are the files that were written.
	Report  string `json:"report"`
	JUnit   string `json:"junit"`
	Summary string `json:"summary"`
	// Error is nil if every run is the same in both builds.
	Error *rpc.Error `json:"error,omitempty"`
}

// String returns the result for people. It has the verdict unless that is Error.
func (r Result) String() string {
	text := r.Text()
	if text != "" {
		text += "\n"
	}
	text += "the report is in " + r.Report
	if r.Error == nil {
		text += "\nOK: " + r.Verdict()
	}
	return text
}

// job is one comparison, under way.
type job struct {
	Options
	// scratch is a folder that lasts as long as the job.
	scratch string
	folders evidence.Folders

	// tree has the base revision's files, and changes what the working tree has changed. Without a
	// base revision, tree is nil.
	repository revision.Repository
	tree       *revision.Tree
	changes    revision.Changes

	// searchFailure says why a search has made no script, if that is so.
	searchFailure string

	runs   []*run
	result report.Comparison
}

// run is a script, with the two builds that it is played in. One goroutine at a time uses it.
type run struct {
	report.ComparedRun
	steps  *script.Script
	builds [2]session.Built
	// compared is what the lockstep has found.
	compared session.BuildsCompared
	// frameCost is how long the picture of its difference took to render, and firstPixel the first that differs there.
	frameCost  time.Duration
	firstPixel rpc.Point
}

// Run compares two builds, and writes the report. It returns an error, always an *rpc.Error,
// only if there is nothing to report.
func Run(ctx context.Context, o Options) (Result, error) {
	o = o.withDefaults()
	if err := o.check(); err != nil {
		return Result{}, rpc.AsError(err, rpc.KindUsage)
	}
	scratch, removeScratch, err := rundir.Scratch()
	if err != nil {
		return Result{}, rpc.AsError(err, rpc.KindIO)
	}
	defer removeScratch()
	j := &job{Options: o, scratch: scratch}
	defer j.close()

	err = j.prepare(ctx)
	if err == nil {
		j.judgeAll(ctx)
		j.findCauses(ctx)
		j.sumUp(ctx)
	}
	if ctx.Err() != nil {
		return Result{}, rpc.Errorf(rpc.KindInterrupted, "interrupted")
	}
	if err != nil {
		return Result{}, rpc.AsError(err, rpc.KindUsage)
	}
	return j.write(), nil
}

func (j *job) close() {
	if j.tree != nil {
		j.tree.Close()
	}
}

// prepare finds or makes the runs, and builds their games. A search comes last, so that a game
// which does not build costs no time.
func (j *job) prepare(ctx context.Context) error {
	files, err := j.findScripts()
	if err != nil {
		return err
	}
	for i, file := range files {
		if !j.Shard.Has(i) {
			continue
		}
		if err := j.addRun(ctx, file); err != nil {
			return err
		}
	}
	explores := len(files) == 0 || j.Explore > 0 || j.ExploreRuns > 0
	if explores {
		if _, err := j.build(ctx, &script.Script{}); err != nil {
			return err
		}
	}
	j.result.Started = time.Now()
	if !explores {
		return nil
	}
	if files, err = j.explore(ctx); err != nil {
		return err
	}
	for _, file := range files {
		if err := j.addRun(ctx, file); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) judgeAll(ctx context.Context) {
	var done atomic.Int64
	ctx, end := progress.BeginSummary(ctx, func(context.Context) string {
		return fmt.Sprintf("%d of %s compared", done.Load(), words.Count(len(j.runs), "run"))
	})
	defer end()
	j.inParallel(ctx, len(j.runs), func(i int) {
		started := time.Now()
		j.judge(ctx, j.runs[i])
		j.runs[i].Seconds = time.Since(started).Seconds()
		done.Add(1)
	})
}

// inParallel calls work with each number below n, until ctx ends.
func (j *job) inParallel(ctx context.Context, n int, work func(i int)) {
	var workers errgroup.Group
	workers.SetLimit(j.Jobs)
	for i := 0; i < n && ctx.Err() == nil; i++ {
		workers.Go(func() error {
			work(i)
			return nil
		})
	}
	_ = workers.Wait()
}

// sumUp adds what holds for all the runs together.
func (j *job) sumUp(ctx context.Context) {
	j.result.Base = j.baseName()
	j.result.Shard = j.Shard.String()
	j.result.Runs = []report.ComparedRun{}
	for _, r := range j.runs {
		j.result.Runs = append(j.result.Runs, r.ComparedRun)
		for _, path := range r.compared.Unshared {
			if !slices.Contains(j.result.Unshared, path) {
				j.result.Unshared = append(j.result.Unshared, path)
			}
		}
	}
	j.result.Growth = growthIn(j.runs)
	if err := j.findUnreached(ctx); err != nil {
		j.result.Notes = append(j.result.Notes, "the changed lines that no run reached are not listed: "+err.Error())
	}
	j.result.Seconds = time.Since(j.result.Started).Seconds()
}
