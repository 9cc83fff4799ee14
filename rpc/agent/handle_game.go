package agent

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// These verbs are answered outside the game loop, so they work when it is stuck.
func init() {
	on((*Agent).ping)
	on((*Agent).status)
	on((*Agent).exit)
	on(func(a *Agent, _ caller, _ rpc.Version) (rpc.VersionResult, error) {
		return rpc.VersionResult{Reply: a.now(), Version: protocol.Release, Protocol: protocol.Version, Engine: engineVersion()}, nil
	})
}

var engineVersion = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		// The engine counts as the main module of one of its own examples.
		for _, dep := range append(info.Deps, &info.Main) {
			if dep.Path == protocol.EngineModule {
				return dep.Version
			}
		}
	}
	return "unknown"
})

func (a *Agent) ping(c caller, _ rpc.Ping) (rpc.PingResult, error) {
	if !a.watch.await(min(c.deadline, stallAfter)) {
		return rpc.PingResult{}, a.stall(0)
	}
	select {
	case <-a.closing:
		return rpc.PingResult{}, a.ended
	default:
		return rpc.PingResult{Reply: a.now(), OK: true, Version: protocol.Release}, a.canTick()
	}
}

func (a *Agent) status(c caller, _ rpc.Status) (rpc.StatusResult, error) {
	engine := a.engine.Describe()
	s := rpc.StatusResult{
		Reply: a.now(), PID: os.Getpid(), Name: a.config.Name, Socket: a.socket,
		Phase: rpc.Running, Paused: a.paused.Load(), TPS: a.engine.TPS(), Mode: inputmode.Get().String(),
		Headless: a.config.Headless, Renderer: engine.Renderer,
		Screen: sizeOf(engine.Screen), Window: sizeOf(engine.Window),
		Engine: engineVersion(), Version: protocol.Release, OS: runtime.GOOS, Arch: runtime.GOARCH, Go: runtime.Version(),
		Speed: a.pace.factor(), Render: map[bool]string{true: "observed", false: "all"}[DefersRendering()], SkipDraw: a.config.SkipDraw,
		FreeGoroutines: determinism.Freed(), OwnerSocket: a.config.Control,
	}
	s.Seed, s.Controlled, s.Uncontrolled = a.control()
	switch crash := a.crash.Load(); {
	case crash != nil:
		s.Phase, s.Problem, s.Stack = rpc.Crashed, crash.Message, crash.Stack
	case a.watch.stuck(min(c.deadline, stallAfter)):
		stall := a.stall(0)
		s.Phase, s.Problem, s.Stack = rpc.Stalled, stall.Message, stall.Stack
	case s.Paused:
		s.Phase = rpc.Paused
	}
	return s, nil
}

// control sorts what could differ from run to run by whether it can.
func (a *Agent) control() (seed *int64, controlled, uncontrolled []string) {
	s := determinism.Current()
	if s.Random {
		seed = &s.Seed
	}
	controlled, uncontrolled = []string{}, []string{}
	for _, source := range []struct {
		name    string
		repeats bool
	}{
		{"math/rand", s.Random}, {"crypto/rand", s.Crypto}, {"map order", s.Random}, {"time", s.Clock},
		{"ActualFPS", a.driven.Load()}, {"sound", HasSoundDevice()},
	} {
		if source.repeats {
			controlled = append(controlled, source.name)
		} else {
			uncontrolled = append(uncontrolled, source.name)
		}
	}
	return seed, controlled, uncontrolled
}

func (a *Agent) exit(c caller, _ rpc.Exit) (rpc.ExitResult, error) {
	a.beginExit(c.deadline)
	return rpc.ExitResult{Ack: rpc.Ack{Reply: a.now(), Success: true}, PID: os.Getpid()}, nil
}

func (a *Agent) beginExit(deadline time.Duration) {
	a.report(handoff.Event{Stage: handoff.Exiting})
	if !a.quit.Swap(true) {
		a.nudge()
		go a.forceExit(deadline)
	}
}

// forceExit ends the process if it does not end by itself: soon if the game
// loop is stuck, and at the deadline if anything else holds it up.
func (a *Agent) forceExit(deadline time.Duration) {
	realtime.Poll(deadline, 5*time.Millisecond, func() bool { return a.watch.stuck(stallAfter) })
	why := fmt.Sprintf("the game did not exit when asked at tick %d, and has been ended", a.tick.Load())
	fmt.Fprintln(os.Stderr, "ebipilot:", why)
	a.end(why)
	disk.StopWrites()
	os.Exit(1)
}
