package agent

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Frame is called at the top of each of the engine's frames. It answers the
// requests that are waiting. Then it either leaves the frame to the engine, or
// takes it over, runs at most one tick, and returns true.
//
// One tick at most, so that between any two the engine reads the window's size
// and events, and the outcome cannot depend on how ticks were batched.
func (a *Agent) Frame() (handled bool, err error) {
	a.watch.noteGoroutine()
	if a.quit.Load() {
		return true, a.engine.Termination
	}
	if a.drawn && a.waiting.Load() {
		if err := a.admit(); err != nil {
			return true, err
		}
	}
	if !a.driven.Load() {
		return false, nil
	}
	if a.resized {
		a.resized = false
		return true, nil
	}

	ticked := a.untilTick() <= 0
	if ticked {
		if err := a.runTick(); err != nil {
			return true, err
		}
	}
	if !a.config.Headless && a.pace.shouldPresent(a.untilTick() > 0) {
		if err := errors.Join(a.drawIfStale(), a.engine.Present()); err != nil {
			return true, err
		}
	}
	if !ticked {
		a.idle()
	}
	return true, nil
}

// Drives reports whether the agent paces the game. Any goroutine may call it.
func (a *Agent) Drives() bool { return a.driven.Load() }

// Busy reports whether the agent needs frames to keep coming, also when the
// game has asked to stand still while unfocused or between events. It is
// called while the game loop waits.
func (a *Agent) Busy() bool {
	return a.driven.Load() || a.waiting.Load() || a.quit.Load() || len(a.active) > 0 || len(a.gestures) > 0
}

// Run calls one of the game's methods, whoever paces it.
func (a *Agent) Run(callback Callback, method func() error) error {
	// When the engine sets the pace, an Update need not lead to a frame.
	if driven := a.driven.Load(); driven && callback == Update || !driven && callback == Draw {
		scene.BeginFrame()
	}
	if callback == Update {
		a.markLog()
		tick := a.tick.Add(1)
		if a.journal != nil {
			a.journal.SetTick(tick)
		}
		if !a.driven.Load() {
			a.age.tick(a.ticksPerSecond())
		}
		a.meter.startTick(tick, a.engine.DrawCounts)
	}
	started := a.watch.enter(string(callback))
	determinism.Enter()
	probe.Listen(true)
	err := method()
	probe.Listen(false)
	a.watch.leave()
	if callback != Layout {
		a.meter.after(callback, span{started, realtime.Elapsed() - started}, a.engine.DrawCounts)
	}
	determinism.Leave()
	if err != nil {
		return err
	}
	a.drawn = a.drawn || callback == Draw
	// When the engine sets the pace, a Draw may follow several Updates or none.
	if driven := a.driven.Load(); driven && callback == Draw && !a.late || !driven && callback == Update {
		return a.endTick()
	}
	return nil
}

// markLog puts what has been printed down to the last tick. That takes a system
// call, so among ticks that run back to back it is skipped if Go code has printed
// nothing. What C code or another process prints may then be a few ticks late.
func (a *Agent) markLog() {
	const blindTicks = 16
	tick := a.tick.Load()
	prints, known := determinism.Prints()
	if a.log != nil && (!known || prints != a.prints || tick%blindTicks == 0 || !a.meter.inRun()) {
		a.prints = prints
		a.log.Mark(tick)
	}
}

func (a *Agent) endTick() error {
	a.playSound()
	a.closeIfAsked()
	if err := a.traceTick(); err != nil {
		return err
	}
	if a.rolling.due(a.tick.Load()) {
		a.shoot(a.rolling.Reel, a.engine.Screen(false))
	}
	a.catchUp()
	a.advance()
	return nil
}

// untilTick returns how long it is until the next tick is due.
func (a *Agent) untilTick() time.Duration {
	switch paused := a.paused.Load(); {
	case a.crash.Load() != nil:
		return forever
	case !a.drawn, paused && len(a.active) > 0:
		return 0
	case paused, a.engine.TPS() == 0:
		return forever
	}
	return a.pace.nextTick - realtime.Elapsed()
}

func (a *Agent) runTick() error {
	if a.launched() {
		defer a.freezeOnPanic()
	}
	determinism.Tick(a.age.tick(a.ticksPerSecond()))
	if err := a.engine.Tick(); err != nil {
		return err
	}
	if !a.ready && a.drawn {
		if renderer := a.engine.Describe().Renderer; a.config.GPU && IsSoftware(renderer) {
			return fmt.Errorf("a GPU was asked for, but the display renders with %s", renderer)
		}
		a.ready = true
		a.pace.restart()
		a.report(handoff.Event{Stage: handoff.Ready, Socket: a.socket})
	}
	a.pace.ticked(a.ticksPerSecond(), a.paused.Load())
	return nil
}

// freezeOnPanic keeps the process of a game that has panicked, for a post-mortem.
func (a *Agent) freezeOnPanic() {
	value := recover()
	if value == nil {
		return
	}
	where, _ := a.watch.current()
	a.watch.leave()
	determinism.Leave()
	if where == "" {
		where = "the engine"
	}
	said := words.Clip(fmt.Sprint(value), words.MaxMessage)
	crash := &rpc.Error{
		Kind:    rpc.KindCrashed,
		Message: fmt.Sprintf("the game panicked in %s at tick %d: %s", where, a.tick.Load(), said),
		Stack:   gameFrames(string(debug.Stack())),
	}
	fmt.Fprintf(os.Stderr, "panic: %s\n\n%s\n", said, crash.Stack)
	a.crash.Store(crash)
	a.paused.Store(true)
	if !a.ready {
		a.report(handoff.Event{Stage: handoff.Failed, Message: crash.Message, Stack: crash.Stack})
	}
	for _, t := range a.active {
		a.finish(t, crash)
	}
	a.active = nil
}

// idle waits for a request or for the next tick. With a window it returns in
// time for the engine to keep that responsive.
func (a *Agent) idle() {
	a.meter.endRun()
	wait := a.untilTick()
	if !a.config.Headless {
		wait = min(wait, time.Second/60)
	}
	timer := realtime.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-a.wake:
	case <-timer.C:
	}
}

// nudge gets the game loop to look at its inbox. Any goroutine may call it.
func (a *Agent) nudge() {
	select {
	case a.wake <- struct{}{}:
	default:
	}
	if !a.driven.Load() {
		a.engine.Wake()
	}
}

// ticksPerSecond is the rate at which ticks count as game time.
func (a *Agent) ticksPerSecond() int {
	if tps := a.engine.TPS(); tps > 0 {
		return tps
	}
	return 60
}
