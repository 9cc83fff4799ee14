package build

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/ebipilot/ebipilot/rpc"
)

// Background runs each package's first build, which is the slow one, so that it can outlast the
// callers that wait for it. Any goroutine may use it. It must be closed.
type Background struct {
	ctx    context.Context
	cancel context.CancelFunc
	// slots keeps a suite of many games from building them all at once.
	slots   *semaphore.Weighted
	running sync.WaitGroup
	// resolve does the building. Tests replace it.
	resolve func(context.Context, string, Options) (Program, error)

	mu sync.Mutex
	// builds has, by onceKey, the builds that are under way, have succeeded, or have failed unnoticed.
	builds map[string]*firstBuild
}

// firstBuild is one build in the background.
type firstBuild struct {
	cancel context.CancelFunc
	// done is closed once program and err are set.
	done    chan struct{}
	program Program
	err     error
}

// NewBackground returns a Background with no builds.
func NewBackground() *Background {
	ctx, cancel := context.WithCancel(context.Background())
	return &Background{
		ctx:     ctx,
		cancel:  cancel,
		slots:   semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
		resolve: Resolve,
		builds:  map[string]*firstBuild{},
	}
}

// Close stops the builds, and returns once they have ended.
func (b *Background) Close() {
	// The lock keeps a build from starting after the wait has begun.
	b.mu.Lock()
	b.cancel()
	b.mu.Unlock()
	b.running.Wait()
}

// join returns the first build for a key, and whether it has just started it.
func (b *Background) join(key, name string, opts Options) (build *firstBuild, started bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if build := b.builds[key]; build != nil {
		return build, false
	}
	ctx, cancel := context.WithCancel(b.ctx)
	build = &firstBuild{cancel: cancel, done: make(chan struct{}), err: interrupted(name)}
	if ctx.Err() != nil {
		close(build.done)
		return build, true
	}
	b.builds[key] = build
	b.running.Go(func() {
		defer cancel()
		defer close(build.done)
		if b.slots.Acquire(ctx, 1) == nil {
			defer b.slots.Release(1)
			build.program, build.err = b.resolve(ctx, name, opts)
		}
	})
	return build, true
}

// forget lets the next caller start a build afresh.
func (b *Background) forget(key string, build *firstBuild) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.builds[key] == build {
		delete(b.builds, key)
	}
}

// Waiter is a caller that can wait for first builds only until some time.
type Waiter struct {
	background *Background
	deadline   time.Time
	// unfinished is the error for a build that the waiter has left running, or nil.
	unfinished atomic.Pointer[rpc.Error]
}

// Until returns a Waiter for [Options].
func (b *Background) Until(deadline time.Time) *Waiter {
	return &Waiter{background: b, deadline: deadline}
}

// Unfinished returns the error that the waiter got for a build that is still going on, or nil.
func (w *Waiter) Unfinished() *rpc.Error { return w.unfinished.Load() }

// resolve is [Resolve] for a package. The end of ctx stops the build, and the deadline does not.
func (w *Waiter) resolve(ctx context.Context, t target, name string, opts Options) (Program, error) {
	opts.Waiter = nil
	key := onceKey(t, opts)
	build, started := w.background.join(key, name, opts)
	if !w.wait(ctx, build) {
		if ctx.Err() != nil {
			w.background.forget(key, build)
			build.cancel()
			return Program{}, interrupted(name)
		}
		err := rpc.Errorf(rpc.KindBuild, "still building %s, as a first build can take minutes; "+
			"the build goes on, so make the same call again", name)
		w.unfinished.Store(err)
		return Program{}, err
	}
	if build.err != nil {
		w.background.forget(key, build)
	}
	switch {
	case started:
		return build.program, build.err
	case build.err != nil:
		failure := *rpc.AsError(build.err, rpc.KindBuild)
		failure.Message = fmt.Sprintf("%s\n(an earlier call began this build; call again if the source has changed since)",
			failure.Message)
		return Program{}, &failure
	default:
		// The source may have changed since that build began. The go command's cache makes this one quick.
		return w.background.resolve(ctx, name, opts)
	}
}

// wait reports whether a build has ended in time. One that has ended already always has.
func (w *Waiter) wait(ctx context.Context, build *firstBuild) bool {
	ctx, cancel := context.WithDeadline(ctx, w.deadline)
	defer cancel()
	select {
	case <-build.done:
	case <-ctx.Done():
	}
	select {
	case <-build.done:
		return true
	default:
		return false
	}
}
