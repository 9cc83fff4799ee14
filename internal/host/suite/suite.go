// Package suite finds scripts, and plays each as a test in a game of its own.
package suite

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Options say how to run tests.
type Options struct {
	// Given applies to every script, but its Target only to those that name none.
	Given            scripted.Given
	Headed, Realtime bool

	Jobs     int
	FailFast bool
	// Limit is the wall time that a test may take, and Deadline that in which no tick passes.
	Limit, Deadline time.Duration

	Update bool
	// Results is the folder for what failures leave.
	Results string
	// Film gives each failure a filmstrip.
	Film bool
	// CoverProfile, if set, is the file for the games' coverage.
	CoverProfile string
	// Reproduce returns the command that runs a test again.
	Reproduce func(report.Test) string

	// Started and Finished are told of each test, by one goroutine at a time.
	Started, Finished func(report.Test)
}

// subject is a script that is ready to be played.
type subject struct {
	script  *script.Script
	options launch.Options
	err     error
}

type runner struct {
	Options
	subjects map[string]*subject
	folders  evidence.Folders
	filmed   atomic.Int64

	mu      sync.Mutex // For Started, Finished and goldens.
	goldens map[string]string
}

// Run checks every script and builds every game. If any of that fails, those
// tests are broken and none is played. The error is about the coverage profile.
func Run(ctx context.Context, tests []report.Test, o Options) (covered *Coverage, err error) {
	r := &runner{Options: o, subjects: map[string]*subject{}, goldens: map[string]string{}}
	if r.Given.Build.Cover = o.CoverProfile != "" && len(tests) > 0; r.Given.Build.Cover {
		var remove func()
		if r.Given.Start.CoverDir, remove, err = rundir.Scratch(); err != nil {
			return nil, rpc.AsError(err, rpc.KindIO)
		}
		defer remove()
	}
	if !r.prepare(ctx, tests) {
		return nil, nil
	}
	r.playAll(ctx, tests)
	if !r.Given.Build.Cover || ctx.Err() != nil {
		return nil, nil
	}
	return saveCoverage(ctx, r.subjects[tests[0].File].options.Program, r.Given.Start.CoverDir, o.CoverProfile)
}

// inParallel calls work with each number below n, in order, until ctx ends.
func (r *runner) inParallel(ctx context.Context, n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(r.Jobs, n) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

func (r *runner) prepare(ctx context.Context, tests []report.Test) (sound bool) {
	var list []*subject
	sound = true
	for _, t := range tests {
		if r.subjects[t.File] == nil {
			s := r.load(t.File)
			r.subjects[t.File], list, sound = s, append(list, s), sound && s.err == nil
		}
	}
	if builds := new(build.Once); sound {
		r.inParallel(ctx, len(list), func(i int) {
			s, given := list[i], r.Given
			if s.script.Launch != nil {
				given.Target = ""
			}
			s.options, s.err = given.Options(ctx, s.script, builds)
		})
	}
	for i := range tests {
		if t, err := &tests[i], r.subjects[tests[i].File].err; err != nil && ctx.Err() == nil {
			t.Status, t.Error, sound = report.Broken, rpc.AsError(err, rpc.KindBuild), false
			t.Line, t.Reproduce = lineOfFault(t.File, t.Error.Message), r.Reproduce(*t)
			r.Finished(*t)
		}
	}
	return sound
}

func (r *runner) load(file string) *subject {
	s, err := script.Load(file)
	if err == nil && s.Launch == nil && r.Given.Target == "" {
		err = rpc.Errorf(rpc.KindScript, `%s has no launch block to name its game; add "launch": {"target": "."}, or give --launch`, file)
	}
	return &subject{script: s, err: err}
}

var faultPlace = regexp.MustCompile(`^:(\d+):\d+: `)

// lineOfFault returns the line of the first fault that a script was refused for, or 0.
func lineOfFault(file, message string) (line int) {
	if m := faultPlace.FindStringSubmatch(strings.TrimPrefix(message, file)); m != nil {
		line, _ = strconv.Atoi(m[1])
	}
	return line
}

func (r *runner) playAll(ctx context.Context, tests []report.Test) {
	// Failing fast starts no more tests, and lets those under way finish.
	starting, stop := context.WithCancel(ctx)
	defer stop()
	tell := func(listener func(report.Test), t report.Test) {
		r.mu.Lock()
		defer r.mu.Unlock()
		listener(t)
	}
	r.inParallel(starting, len(tests), func(i int) {
		t := &tests[i]
		tell(r.Started, *t)
		r.play(ctx, t, func() {
			if r.FailFast {
				stop()
			}
		})
		tell(r.Finished, *t)
	})
}
