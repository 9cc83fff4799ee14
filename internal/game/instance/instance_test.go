package instance_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/instance"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func pausedProcess() *fakeengine.Process {
	return fakeengine.NewProcess(handoff.Config{Headless: true, Paused: true})
}

// engineThat returns one whose Update calls do in one tick.
func engineThat(tick int, do func() error) *fakeengine.Engine {
	engine := fakeengine.New()
	engine.Update = func(*virtual.Snapshot) error {
		if engine.Updates == tick {
			return do()
		}
		return nil
	}
	return engine
}

func TestTheOwnerAndCallersLearnWhyRunGameEnded(t *testing.T) {
	cases := []struct {
		err     error
		message string
		cause   rpc.Cause
	}{
		{
			err:     fmt.Errorf("bye: %w", fakeengine.ErrTermination),
			message: "the game exited at tick 3",
			cause:   rpc.Cause{Kind: rpc.CauseQuit, Tick: 3},
		},
		{
			err:     errors.New("no lives left"),
			message: "RunGame failed at tick 3: no lives left",
			cause:   rpc.Cause{Kind: rpc.CauseError, Message: "no lives left", Tick: 3},
		},
		{
			err:     errors.New("no assets"),
			message: "no assets",
			cause:   rpc.Cause{Kind: rpc.CauseError, Message: "no assets", Tick: 1},
		},
	}
	for _, c := range cases {
		synctest.Test(t, func(t *testing.T) {
			process := pausedProcess()
			game := fakeengine.Start(engineThat(int(c.cause.Tick), func() error { return c.err }), process)
			defer game.Stop()
			for _, request := range []string{`step {"ticks": 9}`, "ping {}"} {
				method, params, _ := strings.Cut(request, " ")
				_, failure := game.Call(method, params)
				if failure.Kind != rpc.KindExited || failure.Message != c.message || *failure.Cause != c.cause {
					t.Errorf("%s failed with %q and %+v", method, failure.Message, failure.Cause)
				}
			}
			report := process.LastReport()
			if report.Stage != handoff.Ended || report.Message != c.message || *report.Cause != c.cause {
				t.Errorf("the owner was told %+v and %+v", report, report.Cause)
			}
		})
	}
}

func TestTheOwnerLearnsOfAPanicBeforeTheFirstFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		process := pausedProcess()
		game := fakeengine.Start(engineThat(1, func() error { panic("boom") }), process)
		defer game.Stop()
		fakeengine.Advance(time.Second)
		report := process.LastReport()
		want := rpc.Cause{Kind: rpc.CausePanic, Message: "boom", Callback: "Update", Stack: report.Stack, Tick: 1}
		if report.Stage != handoff.Failed || report.Stack == "" || *report.Cause != want {
			t.Errorf("the owner was told %+v and %+v", report, report.Cause)
		}
	})
}

func TestExitEndsAStuckGameSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		release := make(chan error)
		process := pausedProcess()
		game := fakeengine.Start(engineThat(1, func() error { return <-release }), process)
		defer game.Stop()
		defer close(release)
		fakeengine.Advance(time.Millisecond)

		start := time.Now()
		if _, failure := game.Call("exit", "{}"); failure != nil {
			t.Fatal(failure)
		}
		<-process.Aborted
		if took := time.Since(start); took > watchdog.StallTimeout {
			t.Errorf("it took %v", took)
		}
		const want = "ebipilot: the game did not exit when asked at tick 1, and has been ended\n"
		if got := process.Output.String(); got != want || process.LastReport().Stage != handoff.Exiting {
			t.Errorf("it printed %q, and told the owner %+v", got, process.LastReport())
		}
	})
}

func TestClosingTheWindowEndsAGameThatDoesNotHandleIt(t *testing.T) {
	for _, handles := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			engine := fakeengine.New()
			engine.HandlesClosing = handles
			process := pausedProcess()
			game := fakeengine.Start(engine, process)
			defer game.Stop()
			result, failure := game.Call("window", `{"action": "close"}`)
			exited := strings.Contains(string(result), `"exited":true`)
			if failure != nil || exited == handles {
				t.Errorf("with HandlesClosing %v: %s, %v", handles, result, failure)
			}
			if exited {
				// A fake process never ends by itself, so the agent is left waiting to end it.
				<-process.Aborted
			}
		})
	}
}

func TestATimelineThatFailsWithNobodyWaitingIsLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		process := fakeengine.NewProcess(handoff.Config{Headless: true})
		game := fakeengine.Start(fakeengine.New(), process)
		defer game.Stop()
		const params = `{"async": true, "events": [{"at": 2, "gamepad": {"action": "disconnect"}}]}`
		if _, failure := game.Call("timeline", params); failure != nil {
			t.Fatal(failure)
		}
		fakeengine.Advance(time.Second)
		const want = "ebipilot: a timeline that was started earlier failed: the gamepad at 2: no gamepad is connected\n"
		if got := process.Output.String(); got != want {
			t.Errorf("it printed %q", got)
		}
	})
}

func TestOnlyALaunchedGameNeedsItsSocket(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	config := handoff.Config{RuntimeDir: missing, Socket: filepath.Join(missing, strings.Repeat("long", 50))}

	launched := fakeengine.NewProcess(config)
	var calls []string
	launched.Runtime = &fakeengine.Runtime{Trace: func(call string) { calls = append(calls, call) }}
	_, err := instance.Start(fakeengine.New().Adapter(), launched.Process)
	if err == nil || launched.LastReport().Stage != handoff.Failed || strings.Join(calls, " ") != "Begin Enter" {
		t.Errorf("a launched game gave %v, told its owner %+v and called %v", err, launched.LastReport(), calls)
	}

	byHand := fakeengine.NewProcess(config)
	byHand.Owner = nil
	started, err := instance.Start(fakeengine.New().Adapter(), byHand.Process)
	if err != nil {
		t.Fatal(err)
	}
	started.Stop(nil)
	if got := byHand.Output.String(); !strings.HasPrefix(got, "ebipilot: this game cannot be controlled: ") {
		t.Errorf("a game started by hand printed %q", got)
	}
}

// The verb perf reports a game's allocations, so the agent must add none to a tick.
func TestATickAllocatesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	empty, err := journal.Journal{}.Encode()
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, empty, 0o600); err != nil {
		t.Fatal(err)
	}
	process := fakeengine.NewProcess(handoff.Config{Headless: true, Journal: path})
	if err := process.OpenFiles(); err != nil {
		t.Fatal(err)
	}
	defer process.CloseFiles()
	engine := fakeengine.New()
	engine.TickCost = 0
	agent := instance.New(engine.Adapter(), process.Process)
	engine.FilterInput = agent.Input
	engine.Attach(agent.Loop())

	const runs = 1000
	allocations := testing.AllocsPerRun(runs, func() {
		agent.Loop().RestartPace()
		agent.View(virtual.View{Width: 32, Height: 24})
		if _, err := agent.Loop().Frame(); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 || engine.Updates < runs {
		t.Errorf("%d ticks made %v allocations each", engine.Updates, allocations)
	}
}
