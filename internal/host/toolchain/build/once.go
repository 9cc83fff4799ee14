package build

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/ebipilot/ebipilot/rpc"
)

// Once builds each program once, however it is named. The zero value is ready
// for use by any number of goroutines.
type Once struct {
	// Built, if set, is called with each program before anyone gets it.
	Built func(Program)

	mu     sync.Mutex
	builds map[string]*sharedBuild
}

// sharedBuild is the build of one program.
type sharedBuild struct {
	// turn is held while the build runs, and guards the other fields. Unlike a mutex, it can be
	// waited for with a context.
	turn    *semaphore.Weighted
	done    bool
	program Program
	err     error
}

// Resolve is like the function [Resolve], but gives the first result again for a target that it has seen.
// A build that was interrupted does not count, so the next caller builds again.
func (o *Once) Resolve(ctx context.Context, name string, opts Options) (Program, error) {
	t, err := classify(name, opts.Dir)
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	build := o.buildFor(onceKey(t, opts))
	if build.turn.Acquire(ctx, 1) != nil {
		return Program{}, interrupted(name)
	}
	defer build.turn.Release(1)
	if !build.done {
		build.program, build.err = Resolve(ctx, name, opts)
		build.done = build.err == nil || ctx.Err() == nil
		if build.err == nil && o.Built != nil {
			o.Built(build.program)
		}
	}
	program := build.program
	program.Target = name
	return program, build.err
}

func (o *Once) buildFor(key string) *sharedBuild {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.builds == nil {
		o.builds = map[string]*sharedBuild{}
	}
	if o.builds[key] == nil {
		o.builds[key] = &sharedBuild{turn: semaphore.NewWeighted(1)}
	}
	return o.builds[key]
}

// onceKey is the same for targets and options that give the same program.
func onceKey(t target, opts Options) string {
	dir := t.dir
	if t.byImportPath() && t.version == "" {
		// An import path means the same in every folder of a module.
		dir = moduleRoot(dir)
	}
	return fmt.Sprintf("%q %q %q %q %q %q %t %t %t",
		t.executable, dir, t.pkg, t.version, opts.Engine, opts.Tags, opts.Race, opts.Cover, opts.Browser)
}
