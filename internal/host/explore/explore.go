// Package explore plays a game unaided to find what makes it fail, and shrinks
// each finding to a short script.
//
// A run is a fresh process. It replays a plan that once reached something new,
// which is code, input that the game asked about, text on the screen or a value,
// and goes on with input that it makes up.
package explore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// These are the command's defaults.
const (
	DefaultStall      = 5 * time.Second
	DefaultShrinkTime = 3 * time.Minute
)

// Options say what to explore, and for what.
type Options struct {
	Given scripted.Given
	// From, if set, is played at the start of every run.
	From   *script.Script
	Bounds Bounds

	Invariants []string
	Goal       string
	// Maximize has paths, or calls such as len(items).
	Maximize []string

	// The search ends after Time or Runs. Either may be 0.
	Time time.Duration
	Runs int64
	Jobs int
	// Stall is how long a tick may take, and ShrinkTime the shrinking of one finding.
	Stall, ShrinkTime time.Duration
	Out               string
	// Blind gives plain random input, to compare the search with.
	Blind bool

	// Found is told of each new finding, by one goroutine at a time.
	Found func(Finding)
	// Enough, if set, is told too, and may end the search.
	Enough func(Finding) bool
	// Progress is called a few times a second, by one goroutine.
	Progress func(Status)
}

// Watching returns the condition that makes the game look at something to maximize.
func Watching(path string) string { return path + " != nil" }

// Status is how far a search has got.
type Status struct {
	Seconds float64 `json:"seconds"`
	Runs    int64   `json:"runs"`
	Ticks   int64   `json:"ticks"`
	// Covered counts the blocks of the game's code that have run. Blocks is 0 if it has no counters.
	Covered  int `json:"covered"`
	Blocks   int `json:"blocks"`
	Findings int `json:"-"`
	// Shrinking counts the findings that are left to shrink, once the search is over.
	Shrinking int `json:"-"`
}

// Result is what came of a search.
type Result struct {
	Status
	Findings []Finding
	// Fixed has the scripts of earlier findings that no longer end as they did.
	Fixed []string
}

type explorer struct {
	Options
	dir     string // Out, in full.
	builds  build.Once
	counted launch.Options
	prelude *recording.Recording
	watched []string
	scores  scores
	blocks  int
	stored  store
	fixed   []string

	archive *archive
	lore    *lore
	started time.Time
	stop    context.CancelFunc

	runs, ticks, shrinking atomic.Int64
	// slow is set once a tick has outlasted a glimpse and then ended.
	slow atomic.Bool

	mu       sync.Mutex
	findings []*Finding
}

// Explore searches until it is told to stop or ctx ends, and writes what it has
// found. Every error is an *rpc.Error, and may come with findings.
func Explore(ctx context.Context, o Options) (Result, error) {
	e := &explorer{Options: o, archive: newArchive(), lore: newLore(o.Bounds), scores: scoresIn(o.Goal)}
	counters, remove, err := rundir.Scratch()
	if err != nil {
		return Result{}, rpc.AsError(err, rpc.KindIO)
	}
	defer remove()
	if err := e.prepare(ctx, counters); err != nil {
		return Result{}, rpc.AsError(err, rpc.KindUsage)
	}

	e.started = time.Now()
	var searched atomic.Pointer[Status]
	defer e.report(&searched)()
	failure := e.search(ctx)
	searched.Store(new(e.status()))
	failure = errors.Join(failure, e.finishAll(ctx))

	r := Result{Status: *searched.Load(), Fixed: e.fixed}
	e.mu.Lock()
	defer e.mu.Unlock()
	// A tick that was slow once is the machine's doing.
	e.findings = slices.DeleteFunc(e.findings, func(f *Finding) bool {
		return f.Kind == Stall && f.Script != "" && !f.Repeats && os.Remove(f.Script) == nil
	})
	for _, f := range e.findings {
		r.Findings = append(r.Findings, *f)
	}
	if failure = errors.Join(failure, e.save()); failure != nil {
		return r, rpc.AsError(failure, rpc.KindIO)
	}
	return r, nil
}

// prepare builds the game with counters and without, and fails now on whatever every run would.
func (e *explorer) prepare(ctx context.Context, counters string) (err error) {
	if e.dir, err = filepath.Abs(e.Out); err != nil {
		return err
	}
	for _, path := range e.Maximize {
		e.watched = append(e.watched, Watching(path))
	}
	from := cmp.Or(e.From, &script.Script{})
	if e.counted, err = e.Given.Options(ctx, from, &e.builds); err != nil {
		return err
	}
	if e.counted.Program.Built {
		given := e.Given
		given.Build.Cover, given.Start.CoverDir = true, counters
		if e.counted, err = given.Options(ctx, from, &e.builds); err != nil {
			return err
		}
	} else {
		e.Given.Build.Say(e.counted.Program.Target + " is already built, so it has no coverage counters to guide the search; give its package")
	}
	e.counted.PrivateHome, e.counted.Seed = true, cmp.Or(e.counted.Seed, new(int64(1)))
	if e.counted.NoSeed || e.counted.RealClock {
		return errors.New("explore needs runs that repeat, so the game must have a seed and game time")
	}

	t, err := e.open(ctx, e.counted, max(e.Stall, rpc.DefaultDeadline))
	if err != nil {
		return err
	}
	defer t.close()
	if _, err := from.Run(ctx, t.client, nil); err != nil {
		return err
	}
	if e.prelude, err = recording.Of(ctx, t.game.Record(), t.client); err != nil {
		return err
	}
	if !e.prelude.Repeats() {
		e.Given.Build.Say("the game's randomness and clock are not under control, so what is found may not repeat")
	}
	if _, _, err := t.play(plan{}, 0, false); err != nil {
		return err
	}
	t.game.Kill()
	if e.counted.Program.Built {
		c, err := e.counted.Program.Coverage(ctx, counters)
		if e.blocks = c.Blocks; err != nil {
			return err
		}
	}
	if err := os.MkdirAll(e.Out, 0o777); err != nil {
		return rpc.Errorf(rpc.KindIO, "cannot make %s: %v", e.Out, cmp.Or(errors.Unwrap(err), err))
	}
	e.ticks.Store(0)
	return e.resume(ctx)
}

func (e *explorer) search(ctx context.Context) error {
	if ctx, e.stop = context.WithCancel(ctx); e.Time > 0 {
		defer time.AfterFunc(e.Time, e.stop).Stop()
	}
	defer e.stop()
	workers, ctx := errgroup.WithContext(ctx)
	for range e.Jobs {
		workers.Go(func() error { return e.work(ctx) })
	}
	if err := workers.Wait(); err != nil {
		failure := *rpc.AsError(err, rpc.KindRefused)
		failure.Message = fmt.Sprint("the search cannot go on: ", failure.Message)
		return &failure
	}
	return nil
}

// finishAll finishes the findings that are new, side by side.
func (e *explorer) finishAll(ctx context.Context) error {
	var workers errgroup.Group
	workers.SetLimit(e.Jobs)
	fresh := slices.DeleteFunc(slices.Clone(e.findings), func(f *Finding) bool { return f.Shrunk })
	e.shrinking.Store(int64(len(fresh)))
	for _, f := range fresh {
		workers.Go(func() error {
			defer e.shrinking.Add(-1)
			return e.finish(ctx, f)
		})
	}
	return workers.Wait()
}

func (e *explorer) status() Status {
	e.mu.Lock()
	defer e.mu.Unlock()
	return Status{time.Since(e.started).Seconds(), e.runs.Load(), e.ticks.Load(), e.archive.covered(), e.blocks, len(e.findings), 0}
}

// report calls Progress until stop is called. searched is set once the search is over.
func (e *explorer) report(searched *atomic.Pointer[Status]) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var reporter sync.WaitGroup
	reporter.Go(func() {
		every := time.NewTicker(250 * time.Millisecond)
		defer every.Stop()
		for {
			select {
			case <-ctx.Done():
				return
			case <-every.C:
			}
			status := *cmp.Or(searched.Load(), new(e.status()))
			status.Shrinking = int(e.shrinking.Load())
			e.Progress(status)
		}
	})
	return func() {
		cancel()
		reporter.Wait()
	}
}
