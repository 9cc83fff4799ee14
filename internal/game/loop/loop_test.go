package loop_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestAPausedGameRunsOneTickAndThenOnlyThoseOfTasks(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.start(t)
		f.wantTicksIn(t, time.Minute, 0)
		wantEqual(t, "the first tick", f.loop.Tick(), 1)

		start := time.Now()
		f.mustPerform(t, runTicks(600))
		wantEqual(t, "the time for 600 ticks", time.Since(start), 600*f.engine.TickCost)
		f.wantTicksIn(t, time.Minute, 0)
		wantEqual(t, "Updates", f.engine.Updates, 601)
		wantEqual(t, "Draws", f.engine.Draws, 601)
		wantEqual(t, "ended ticks", f.endedTicks, 601)
		wantEqual(t, "calls of Ready", f.readyCalls, 1)
		wantEqual(t, "repaints", f.engine.Presents, 0)
	})
}

func TestPacing(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.start(t)
		advance(time.Minute)
		f.onLoop(t, func() { _ = f.loop.Resume() })
		f.wantTicksIn(t, time.Second, 60)

		f.onLoop(t, func() {
			f.loop.SetSpeed(4)
			f.loop.RestartPace()
		})
		f.wantTicksIn(t, time.Second, 240)

		f.onLoop(t, func() {
			f.engine.SetTPS(10)
			f.loop.RestartPace()
		})
		f.wantTicksIn(t, time.Second, 40)

		f.onLoop(t, func() { f.engine.SetTPS(0) })
		f.wantTicksIn(t, time.Second, 0)
	})
}

func TestARunningGameMakesUpOnlyALittleLostTime(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options.Paused = false
		f.engine.Update = func(*virtual.Snapshot) error {
			if f.engine.Updates == 2 {
				fakeengine.Advance(time.Second)
			}
			return nil
		}
		f.start(t)
		advance(time.Second)
		// A tenth of a second is six ticks.
		f.wantTicksIn(t, time.Second, 66)
	})
}

func TestAGameStartedByHandKeepsTheEnginesPaceUntilPaused(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options = loop.Options{}
		f.start(t)
		f.wantTicksIn(t, time.Second, 60)
		wantEqual(t, "Drives", f.loop.Drives(), false)
		wantEqual(t, "Busy", f.loop.Busy(), false)
		wantEqual(t, "ended ticks", f.endedTicks, f.engine.Updates)

		f.onLoop(t, f.loop.Pause)
		f.wantTicksIn(t, time.Second, 0)
		wantEqual(t, "Drives", f.loop.Drives(), true)
	})
}

func TestAPausedWindowIsRepaintedWithoutCallingTheGame(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options.Headless = false
		f.start(t)
		advance(time.Second)
		if f.engine.Presents < 8 || f.engine.Presents > 11 {
			t.Errorf("it was repainted %d times in a second", f.engine.Presents)
		}
		wantEqual(t, "Draws", f.engine.Draws, 1)
	})
}

func TestSkipDrawDrawsOnlyForWhoLooks(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options.SkipDraw = true
		f.start(t)
		f.mustPerform(t, runTicks(10))
		wantEqual(t, "Draws when nobody looked", f.engine.Draws, 1)

		for range 2 {
			look := runTicks(0)
			look.Looks = true
			f.mustPerform(t, look)
		}
		wantEqual(t, "Draws after two looks at one tick", f.engine.Draws, 2)

		film := runTicks(3)
		film.Looks = true
		f.mustPerform(t, film)
		wantEqual(t, "Draws after a task that looks", f.engine.Draws, 5)

		f.wantsPicture = true
		f.mustPerform(t, runTicks(2))
		wantEqual(t, "Draws after the hooks wanted them", f.engine.Draws, 7)
		wantEqual(t, "ended ticks", f.endedTicks, 16)
	})
}

func TestAWindowIsNoReasonToDrawInAReplay(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options.SkipDraw = true
		f.options.Headless = false
		f.replaying = true
		f.start(t)
		f.mustPerform(t, runTicks(10))
		advance(time.Second)
		wantEqual(t, "Draws in the replay", f.engine.Draws, 1)

		f.onLoop(t, func() { f.replaying = false })
		advance(time.Second)
		wantEqual(t, "Draws after it", f.engine.Draws, 2)
	})
}

func TestSkippingMakesAGameDriven(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.options = loop.Options{}
		f.start(t)
		f.onLoop(t, func() { f.loop.SetSkipping(true) })
		wantEqual(t, "Drives", f.loop.Drives(), true)
		f.wantTicksIn(t, time.Second, 60)
		wantEqual(t, "ended ticks", int64(f.endedTicks), f.loop.Tick())
	})
}

// Seeds give the runs that they gave in earlier releases only while this order holds.
func TestTheOrderOfCallsIntoTheRuntime(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		var calls []string
		note := func(call string) { calls = append(calls, call) }
		f.runtime.Trace = note
		f.engine.Draw = func() { note("draw") }
		f.engine.Update = func(*virtual.Snapshot) error {
			note("update")
			if f.engine.Updates == 2 {
				panic("boom")
			}
			return nil
		}
		f.start(t)
		f.onLoop(t, func() {
			f.loop.CallGame("a handler", func() { note("handler") })
			f.loop.Pause()
			_ = f.loop.Resume()
		})
		advance(time.Second)

		const want = "Tick Enter Leave Enter update Leave Enter draw Leave " +
			"Enter handler Leave Unpaced Paced " +
			"Tick Enter Leave Enter update Leave"
		wantEqual(t, "the calls", strings.Join(calls, " "), want)
	})
}

func TestAPanicFreezesALaunchedGame(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.engine.Draw = func() {
			if f.engine.Updates == 3 {
				panic("boom")
			}
		}
		f.start(t)
		crash := rpc.AsError(f.perform(runTicks(10)), rpc.KindRefused)
		wantEqual(t, "the kind", crash.Kind, rpc.KindCrashed)
		wantEqual(t, "the message", crash.Message, "the game panicked in Draw at tick 3: boom")
		wantEqual(t, "the cause", *crash.Cause, rpc.Cause{
			Kind:     rpc.CausePanic,
			Message:  "boom",
			Callback: "Draw",
			Stack:    crash.Stack,
			Tick:     3,
		})
		if !strings.Contains(crash.Stack, "TestAPanicFreezesALaunchedGame") {
			t.Errorf("the stack is\n%s", crash.Stack)
		}
		wantEqual(t, "stderr", f.stderr.String(), "panic: boom\n\n"+crash.Stack+"\n")
		wantEqual(t, "the failure to start", f.startFailure, nil)

		f.onLoop(t, func() { wantEqual[error](t, "Resume", f.loop.Resume(), crash) })
		wantEqual[error](t, "a later step", f.perform(runTicks(1)), crash)
		f.wantTicksIn(t, time.Minute, 0)
	})
}

func TestAPanicOutsideTheGamesMethodsBeforeTheFirstFrame(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.engine.RealInput = func(*virtual.Snapshot) { panic("boom") }
		f.start(t)
		wantEqual(t, "the message", f.startFailure.Message, "the game panicked in the engine at tick 0: boom")
		wantEqual(t, "the callback", f.startFailure.Cause.Callback, "")
		wantEqual(t, "calls of Ready", f.readyCalls, 0)
	})
}

func TestAPanicEndsAGameStartedByHand(t *testing.T) {
	f := newFixture()
	f.options.Launched = false
	f.engine.Draw = func() { panic("boom") }
	f.build()
	defer func() { wantEqual(t, "the panic", recover(), "boom") }()
	_, _ = f.loop.Frame()
}

func TestAStallIsReportedAndCanEnd(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		release := make(chan struct{})
		f.engine.Update = func(*virtual.Snapshot) error {
			if f.engine.Updates == 2 {
				<-release
			}
			return nil
		}
		f.start(t)
		stall := rpc.AsError(f.perform(runTicks(100)), rpc.KindRefused)
		close(release)
		wantEqual(t, "the kind", stall.Kind, rpc.KindStalled)
		wantEqual(t, "the message", stall.Message, "the game is stalled: Update has not returned for 5s at tick 2")
		wantEqual(t, "the cause", *stall.Cause, rpc.Cause{
			Kind:     rpc.CauseStall,
			Callback: "Update",
			Stack:    stall.Stack,
			Tick:     2,
		})
		if !strings.Contains(stall.Stack, "TestAStallIsReportedAndCanEnd") {
			t.Errorf("the stack is\n%s", stall.Stack)
		}

		f.wantTicksIn(t, time.Second, 0)
		f.mustPerform(t, runTicks(1))
	})
}

func TestWhatEndsRunGame(t *testing.T) {
	t.Run("Quit", func(t *testing.T) {
		withFixture(t, func(t *testing.T, f *fixture) {
			f.start(t)
			wantEqual(t, "the first Quit", f.loop.Quit(), true)
			wantEqual(t, "the second Quit", f.loop.Quit(), false)
			wantEqual(t, "the error", <-f.ended, fakeengine.ErrTermination)
		})
	})
	t.Run("an error from Update", func(t *testing.T) {
		withFixture(t, func(t *testing.T, f *fixture) {
			failure := errors.New("no lives left")
			f.engine.Update = func(*virtual.Snapshot) error { return failure }
			f.start(t)
			wantEqual(t, "the error", <-f.ended, failure)
		})
	})
	t.Run("no GPU", func(t *testing.T) {
		withFixture(t, func(t *testing.T, f *fixture) {
			f.options.NeedsGPU = true
			f.start(t)
			err := <-f.ended
			wantEqual(t, "the error", err.Error(), "a GPU was asked for, but the display renders with llvmpipe")
			wantEqual(t, "calls of Ready", f.readyCalls, 0)
		})
	})
}

func TestNoTickRunsInTheFrameOfAResize(t *testing.T) {
	f := newFixture()
	f.build()
	f.loop.NoteResize()
	for wantUpdates := range 2 {
		handled, err := f.loop.Frame()
		if !handled || err != nil {
			t.Fatal(handled, err)
		}
		wantEqual(t, "Updates", f.engine.Updates, wantUpdates)
	}
}

func TestMeasures(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.engine.Draw = func() { fakeengine.Advance(3 * time.Millisecond) }
		f.start(t)
		f.mustPerform(t, runTicks(4))
		var measures []loop.Measure
		f.mustPerform(t, &tasks.Task{Poll: func(int64) (bool, error) {
			measures = f.loop.Measures(4)
			return true, nil
		}})
		wantEqual(t, "the count", len(measures), 2)
		for i, m := range measures {
			wantEqual(t, "the tick", m.Tick, int64(4+i))
			wantEqual(t, "Draw's length", m.Draw.Length, 3*time.Millisecond)
			wantEqual(t, "draws and calls", [2]int64{m.Draws, m.DrawCalls}, [2]int64{3, 1})
		}
	})
}

func TestStopwatchKeepsExactTimeThroughChangesOfTPS(t *testing.T) {
	var watch loop.Stopwatch
	for range 60 {
		watch.Observe(60)
	}
	for range 31 {
		watch.Observe(30)
	}
	wantEqual(t, "60 ticks at 60 and 30 at 30", watch.Elapsed(), 2*time.Second)
}
