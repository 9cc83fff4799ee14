package loop_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/rpc"
)

const deadline = 5 * time.Second

// fixture is a loop on a fake engine, with none of the agent's other parts. It is the
// loop's Hooks.
type fixture struct {
	options loop.Options
	engine  *fakeengine.Engine
	runtime fakeengine.Runtime
	stderr  fakeengine.Buffer
	loop    *loop.Loop
	// ended gets what the engine's Run returns.
	ended chan error

	wantsPicture bool
	replaying    bool
	endedTicks   int
	readyCalls   int
	startFailure *rpc.Error
}

func (f *fixture) StartTick(int64, bool)          {}
func (f *fixture) WantsPicture() bool             { return f.wantsPicture }
func (f *fixture) DrawsForLook(bool)              {}
func (f *fixture) Replaying() bool                { return f.replaying }
func (f *fixture) Ready()                         { f.readyCalls++ }
func (f *fixture) FailedToStart(crash *rpc.Error) { f.startFailure = crash }

func (f *fixture) EndTick() error {
	f.endedTicks++
	return nil
}

// newFixture is for a game that is launched, headless and paused.
func newFixture() *fixture {
	return &fixture{
		options: loop.Options{Launched: true, Headless: true, Paused: true},
		engine:  fakeengine.New(),
		ended:   make(chan error, 1),
	}
}

func withFixture(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) { test(t, newFixture()) })
}

func (f *fixture) build() {
	f.options.Engine = f.engine.Adapter()
	f.options.Hooks = f
	f.options.Runtime = &f.runtime
	f.options.Questions = &feedback.Questions{}
	f.options.Images = &images.Counter{}
	f.options.Stderr = &f.stderr
	f.loop = loop.New(f.options)
	f.engine.Attach(f.loop)
}

// start runs the loop until the test ends, and returns after its first tick.
func (f *fixture) start(t *testing.T) {
	f.build()
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		f.ended <- f.engine.Run()
	}()
	t.Cleanup(func() {
		f.loop.Quit()
		<-stopped
	})
	advance(f.engine.TickCost)
}

// advance lets time pass, and returns when the loop is waiting.
func advance(d time.Duration) {
	fakeengine.Advance(d)
	synctest.Wait()
}

func (f *fixture) perform(task *tasks.Task) error {
	defer synctest.Wait()
	caller := tasks.Caller{Deadline: deadline, Gone: func() bool { return false }}
	return f.loop.Tasks().Perform(caller, task)
}

func runTicks(count int64) *tasks.Task {
	return &tasks.Task{Poll: func(ticks int64) (bool, error) { return ticks == count, nil }}
}

func (f *fixture) mustPerform(t *testing.T, task *tasks.Task) {
	t.Helper()
	if err := f.perform(task); err != nil {
		t.Fatal(err)
	}
}

// onLoop calls do between two ticks.
func (f *fixture) onLoop(t *testing.T, do func()) {
	t.Helper()
	f.mustPerform(t, &tasks.Task{Poll: func(int64) (bool, error) {
		do()
		return true, nil
	}})
}

// wantTicksIn lets time pass, and checks how many ticks start in it. The ends of that
// time may cut one tick off or add one.
func (f *fixture) wantTicksIn(t *testing.T, d time.Duration, want int64) {
	t.Helper()
	before := f.loop.Tick()
	advance(d)
	got := f.loop.Tick() - before
	slack := min(want, 1)
	if got < want-slack || got > want+slack {
		t.Errorf("%d ticks ran in %v, want %d", got, d, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
