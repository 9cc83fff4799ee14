package loop

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// Run calls one of the game's methods, whoever paces the game.
func (l *Loop) Run(callback Callback, method func() error) error {
	former := l.meter.clock.enter(PartAgent)
	err := l.run(callback, method)
	l.meter.clock.enter(former)
	return err
}

func (l *Loop) run(callback Callback, method func() error) error {
	// This comes first, as its hook may look at the last picture.
	if callback == Update {
		l.startTick()
	}
	if l.startsPicture(callback) {
		scene.BeginFrame()
	}
	if callback != Layout && l.options.BeforeDrawing != nil {
		l.Watch("the reading of the state", l.options.BeforeDrawing)
	}
	if callback == Update {
		l.startUsage()
	}
	if err := l.call(callback, method); err != nil {
		return err
	}
	if callback == Draw && l.endsTick(callback) {
		l.finishUsage()
	}
	if l.afterPart != nil {
		l.endPart(l.tickOf(callback), string(callback))
	}
	if callback == Draw {
		l.drawing.everDrawn = true
	}
	if l.endsTick(callback) {
		return l.endTick()
	}
	return nil
}

// AfterEachPart has f called after each of the game's methods, and after a tick's timers have fired. f may be nil.
func (l *Loop) AfterEachPart(f func(tick int64, part string)) { l.afterPart = f }

func (l *Loop) endPart(tick int64, part string) {
	l.Watch("the reading of the state", func() { l.afterPart(tick, part) })
}

// tickOf returns the tick that a callback is part of. A tick's Layout comes before the tick is counted.
func (l *Loop) tickOf(callback Callback) int64 {
	if callback == Layout && !l.drawing.late {
		return l.Tick() + 1
	}
	return l.Tick()
}

// startsPicture reports whether the draws of a new picture begin with this callback.
// When the engine sets the pace, an Update need not lead to a picture.
func (l *Loop) startsPicture(callback Callback) bool {
	if l.Drives() {
		return callback == Update
	}
	return callback == Draw
}

// endsTick reports whether a tick ends with this callback. When the engine sets the
// pace, a Draw may follow several Updates or none.
func (l *Loop) endsTick(callback Callback) bool {
	if l.Drives() {
		return callback == Draw && !l.drawing.late
	}
	return callback == Update
}

func (l *Loop) startTick() {
	tick := l.Tick() + 1
	l.options.Hooks.StartTick(tick, l.meter.inRun())
	l.tick.Store(tick)
	if !l.Drives() {
		l.gameTime.tick(l.TicksPerSecond())
		l.meter.chargeLatest()
	}
	l.meter.startTick(tick, l.options.Engine.DrawCounts)
}

// call defers nothing, so that freezeOnPanic still finds which callback it was.
func (l *Loop) call(callback Callback, method func() error) error {
	start := l.watchdog.Enter(string(callback))
	l.meter.clock.enterAt(callback.part(), start)
	l.options.Runtime.Enter()
	l.options.Questions.Listen(true)
	err := method()
	l.options.Questions.Listen(false)
	l.watchdog.Leave()
	if callback == Layout {
		l.meter.clock.enter(PartGoroutines)
	} else {
		end := realtime.Elapsed()
		l.meter.clock.enterAt(PartGoroutines, end)
		l.meter.record(callback, Span{Start: start, Length: end - start}, l.options.Engine.DrawCounts)
	}
	l.options.Runtime.Leave()
	l.meter.clock.enter(PartAgent)
	return err
}

func (l *Loop) endTick() error {
	// A tick whose Draw is skipped ends outside Run.
	former := l.meter.clock.enter(PartAgent)
	defer l.meter.clock.enter(former)
	l.usage.latest.AddTo(&l.usage.total)
	if err := l.options.Hooks.EndTick(); err != nil {
		return err
	}
	l.tasks.Advance()
	// The engine would notice only in another tick, which a paused game may never run.
	return l.options.Engine.Failure()
}

// CallGame runs game code that is none of the engine's callbacks, such as the handler
// of a custom command. name is what a stall in it is called. A panic is left to the caller.
func (l *Loop) CallGame(name string, f func()) {
	l.Watch(name, func() {
		l.options.Runtime.Enter()
		defer l.options.Runtime.Leave()
		f()
	})
}

// Hold runs work of the agent's that is no stall, however long it takes.
func (l *Loop) Hold(work func()) {
	l.options.Page.Work(func() {
		l.tasks.Hold(func() { l.watchdog.Watch("", work) })
	})
}

// Drawn reports whether the last tick has had its Draw.
func (l *Loop) Drawn() bool { return !l.drawing.skipped }

// Watch runs work of the agent's that can block in the game's code, as reading state does
// in an exporter. name is what a stall in it is called.
func (l *Loop) Watch(name string, work func()) { l.watchdog.Watch(name, work) }

// freezeOnPanic keeps the process of a game that has panicked, for a post-mortem. It
// must itself be the deferred function, as it recovers.
func (l *Loop) freezeOnPanic() {
	value := recover()
	if value == nil {
		return
	}
	callback, _ := l.watchdog.Current()
	l.watchdog.Leave()
	l.options.Runtime.Leave()

	crash := watchdog.Panic(value, callback, l.Tick())
	_, _ = fmt.Fprintf(l.options.Stderr, "panic: %s\n\n%s\n", crash.Cause.Message, crash.Stack)
	l.crash.Store(crash)
	l.paused.Store(true)
	if !l.ready {
		l.options.Hooks.FailedToStart(crash)
	}
	l.tasks.Fail(crash)
}
