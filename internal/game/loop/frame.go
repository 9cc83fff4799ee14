package loop

import (
	"errors"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// forever stands for "not until a request comes".
	forever = time.Hour
	// maxIdleWithWindow is how long the engine may go without reading its window's events.
	maxIdleWithWindow = time.Second / 60
)

// Frame is called at the top of each of the engine's frames. It starts the
// tasks that are waiting. Then it either leaves the frame to the engine, or
// takes it over, runs at most one tick, and returns true.
//
// It runs one tick at most so that between any two the engine reads the window's size
// and events, and the outcome cannot depend on how ticks were batched.
func (l *Loop) Frame() (handled bool, err error) {
	l.watchdog.NoteGoroutine()
	if l.options.Page != nil {
		l.options.Page.BetweenFrames()
	}
	if l.Quitting() {
		return true, l.options.Engine.Termination
	}
	if l.drawing.everDrawn && l.tasks.Waiting() {
		if err := l.beginTasks(); err != nil {
			return true, err
		}
	}
	if !l.Drives() {
		return false, nil
	}
	if l.resized {
		l.resized = false
		return true, nil
	}
	return true, l.driveFrame()
}

func (l *Loop) beginTasks() error {
	batch := l.tasks.Take()
	l.meter.pause()
	if batch.Looks() {
		if err := l.drawIfSkipped(); err != nil {
			return err
		}
	}
	if err := l.options.Engine.InFrame(func() { l.tasks.Begin(batch) }); err != nil {
		return err
	}
	if f := l.afterTasks; f != nil {
		l.afterTasks = nil
		f()
	}
	return nil
}

// AfterTasks is for a task's first poll. It has f called before the next tick or task, outside the engine's frame.
func (l *Loop) AfterTasks(f func()) { l.afterTasks = f }

// driveFrame runs a tick if one is due, and otherwise waits for one.
func (l *Loop) driveFrame() error {
	due := l.untilTick() <= 0
	if due {
		if err := l.runFollowedTick(); err != nil {
			return err
		}
	}
	if err := l.repaint(); err != nil {
		return err
	}
	if !due {
		l.idle()
	}
	return nil
}

// untilTick returns how long it is until the next tick is due.
func (l *Loop) untilTick() time.Duration {
	paused := l.Paused()
	switch {
	case l.Crash() != nil:
		return forever
	case !l.drawing.everDrawn:
		return 0
	case paused && !l.tasks.Active():
		return forever
	case !l.Paced():
		return 0
	case !paused && l.options.Engine.TPS() == 0:
		return forever
	}
	return l.pacer.untilTick()
}

// AfterEachTick has f called after each tick of a driven game, outside the engine's frame. f may be nil.
func (l *Loop) AfterEachTick(f func(took time.Duration)) { l.afterTick = f }

// Aside runs work of the agent's between two ticks, and charges neither of them for it.
func (l *Loop) Aside(work func()) {
	l.meter.pause()
	l.Hold(work)
}

// runFollowedTick reads the clock only if something follows the ticks.
func (l *Loop) runFollowedTick() error {
	if l.afterTick == nil {
		return l.runTick()
	}
	start := realtime.Elapsed()
	if err := l.runTick(); err != nil || l.Crash() != nil {
		return err
	}
	l.afterTick(realtime.Elapsed() - start)
	return nil
}

func (l *Loop) runTick() error {
	if l.options.Launched {
		defer l.freezeOnPanic()
	}
	period := l.gameTime.tick(l.TicksPerSecond())
	l.meter.startDrivenTick()
	l.meter.clock.part = PartGoroutines
	l.options.Runtime.Tick(period)
	if l.afterPart != nil {
		l.endPart(l.Tick()+1, "another goroutine")
	}
	l.meter.clock.enter(PartEngine)
	if err := l.options.Engine.Tick(); err != nil {
		return err
	}
	if err := l.drawIfOwed(); err != nil {
		return err
	}
	if !l.ready && l.drawing.everDrawn {
		if err := l.becomeReady(); err != nil {
			return err
		}
	}
	l.pacer.newPicture = true
	if l.Paced() {
		l.pacer.ticked(l.TicksPerSecond())
	}
	return nil
}

func (l *Loop) becomeReady() error {
	renderer := l.options.Engine.Describe().Renderer
	if l.options.NeedsGPU && IsSoftware(renderer) {
		return fmt.Errorf("a GPU was asked for, but the display renders with %s", renderer)
	}
	l.ready = true
	l.pacer.restart()
	l.options.Hooks.Ready()
	return nil
}

// repaint paints the window, if there is one and it is time to.
func (l *Loop) repaint() error {
	if l.options.Headless {
		return nil
	}
	timeToSpare := l.untilTick() > 0
	if !l.pacer.claimRepaint(timeToSpare) {
		return nil
	}
	drawErr := l.drawForWindow()
	presentErr := l.options.Engine.Present()
	return errors.Join(drawErr, presentErr)
}

// idle waits for a request or for the next tick. With a window it returns in
// time for the engine to keep that responsive.
func (l *Loop) idle() {
	l.meter.pause()
	wait := l.untilTick()
	if !l.options.Headless {
		wait = min(wait, maxIdleWithWindow)
	}
	timer := realtime.NewTimer(wait)
	defer timer.Stop()
	select {
	case <-l.wake:
	case <-timer.C:
	}
}
