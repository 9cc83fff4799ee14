package verbs_test

import (
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestTime(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`step {"ticks": 4}`, `"tick":5`)
		f.ok(`delay {"ms": 500}`, `"tick":35`)
		f.ok(`speed {"tps": 10, "factor": 2}`, `"factor":2`, `"tps":10`)
		f.ok(`delay {"ms": 500}`, `"tick":40`)
		f.ok("resume")
		f.ok("status", `"state":"running"`, `"speed":2`)
		fakeengine.Advance(990 * time.Millisecond)
		f.ok("pause", `"tick":60`)
		f.ok("status", `"state":"paused"`)
	})
}

func TestAnInputIsAnsweredOnceTheGameHasSeenIt(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`input {"key": "D", "duration_ticks": 3}`, `"tick":5`)
		f.ok(`state {"path": "X"}`, `"value":3`)

		f.ok(`input {"key": "D", "duration_ticks": 2, "async": true}`, `"tick":5`)
		f.ok("step")
		f.ok("input_state", `"keys":["KeyD"]`)

		f.ok(`mouse {"x": 4, "y": 5}`, `"x":4,"y":5`)
		f.ok("get_mouse_position", `"x":4,"y":5`)
		f.ok(`wheel {"y": -2}`)
		f.ok("get_wheel_position", `"y":-2`)
		f.ok(`gamepad {"stick": "right", "x": 0.5}`, `"id":0`)
		f.ok("input_state", `"axes":{"RightStickHorizontal":0.5}`)
	})
}

func TestComposingWarnsIfNoFieldTakesIt(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`type {"text": "に", "compose": true}`, `"tick":2`, "no field of exp/textinput is taking input")
		f.fails(`type {}`, rpc.KindUsage, "text is required")
		f.fails(`type {"text": "a", "compose": true, "at_once": true}`, rpc.KindUsage, "give only one")
		f.fails(`type {"text": "\n", "compose": true}`, rpc.KindUsage, "U+000A cannot be typed")
	})
}

func TestAutoebitensMouse(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`mouse {"x": 4, "y": 5}`)
		f.ok(`mouse {"button": "left", "x": 0, "y": 0}`, `"x":4,"y":5`)
		f.ok(`mouse {"action": "position"}`, `"x":0,"y":0`)
	})
}

func TestInputIsRefusedInPassthroughAndDuringAReplay(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.past.Tick = 2
		f.start()
		f.fails(`input {"key": "D"}`, rpc.KindRefused, "being replayed to tick 2")
		f.fails("clear_recording", rpc.KindRefused, "being replayed to tick 2")
		f.ok("step")
		f.ok(`mode {"set": "Passthrough"}`, `"mode":"Passthrough"`)
		f.fails(`input {"key": "D"}`, rpc.KindRefused, "Passthrough mode")
	})
}

func TestHangingUpLetsGoOfAHeldKey(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.game.HungUp.Store(true)
		f.fails(`input {"key": "D", "duration_ticks": 100000}`, rpc.KindInterrupted, "hung up")
		f.game.HungUp.Store(false)
		f.ok(`step {"ticks": 2}`)
		f.ok("input_state", `"keys":[]`)
	})
}

func TestAnAsyncTimelineThatFailsFailsTheStepThatRanIt(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`timeline {"async": true, "events": [{"at": 2, "touch": {"action": "move", "x": 1, "y": 1}}]}`)
		f.fails(`step {"ticks": 9}`, rpc.KindRefused, "a timeline that was started earlier failed: the touch at 2")
		f.ok("step", `"tick":5`)
	})
}

func TestAimingWaitsForTheText(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.fails(`touch {"text": "Play", "timeout": "1s"}`, rpc.KindTimeout, `after 60 ticks, no text has "Play"`)
		f.fails(`mouse {"text": "Play", "async": true, "exact": true}`, rpc.KindNotFound, `no text has "Play"`)
	})
}

func TestConditions(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`expect {"condition": "Ticks == 1"}`)
		f.fails(`expect {"condition": "Ticks == 2"}`, rpc.KindExpectation, "expected Ticks == 2; Ticks was 1 at tick 1")
		f.fails(`expect {"condition": "Nothing == 2"}`, rpc.KindNotFound, "Nothing")

		f.ok(`wait {"condition": "Ticks == 31", "path": ["X"]}`, `"ticks":30`, `"elapsed":"500ms"`, `"values":{"X":0}`)
		f.fails(`wait {"condition": "X == 1"}`, rpc.KindTimeout, "X was 0 after 600 ticks")
		f.fails(`wait {"condition": "X == 1", "max_ticks": 700}`, rpc.KindTimeout, "after 700 ticks")
		f.fails(`wait {"condition": "X == 1", "path": ["Nothing"]}`, rpc.KindNotFound, "Nothing")
	})
}

func TestState(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok(`set {"path": "Items", "value": ["key", "map"]}`, `"value":["key","map"]`)
		f.ok(`set {"path": "Items", "value": "rope", "append": true}`)
		f.ok(`set {"path": "Items[0]", "delete": true}`, `"value":["map","rope"]`)
		f.ok(`state {"path": "Items", "offset": 1}`, `"value":["rope"]`, `"total":2`)
		f.ok(`state {"path": "Items", "find": "no such thing"}`, `"value":[]`)
		f.ok(`watch {"path": ["Ticks"], "ticks": 4, "every": 2}`,
			`[{"tick":1,"values":{"Ticks":1}},{"tick":3,"values":{"Ticks":3}},{"tick":5,"values":{"Ticks":5}}]`)

		f.fails(`set {"path": "Nothing", "value": 1}`, rpc.KindNotFound, "Nothing")
		if calls := journalledCalls(f.journal()); len(calls) != 3 {
			t.Errorf("the journal has %d calls, though three sets worked", len(calls))
		}
	})
}

func TestCustomCommands(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.register("echo", func(c registry.CommandContext) { c.Respond(c.Request()) })
		f.register("slow", func(c registry.CommandContext) { time.AfterFunc(time.Second/10, func() { c.Respond("late") }) })
		f.register("mute", func(registry.CommandContext) {})
		f.ok("list_custom", `["echo","mute","slow"]`)
		f.ok("list_custom_commands", `["echo","mute","slow"]`)
		f.ok(`custom {"name": "echo", "request": "hi"}`, `"response":"hi"`, `"tick":1`)
		f.ok(`custom {"name": "mute", "async": true}`, `"tick":1`)
		f.ok(`custom {"name": "slow"}`, `"response":"late"`)
		f.fails(`custom {"name": "mute", "deadline": "100ms"}`, rpc.KindTimeout, "has not answered after 100ms")
		f.fails(`custom {"name": "ecko"}`, rpc.KindNotFound, `unknown custom command "ecko"`)
		if calls := journalledCalls(f.journal()); len(calls) != 4 {
			t.Errorf("the journal has %d calls, though four handlers ran", len(calls))
		}
	})
}

func TestACommandThatPanicsIsJournalledAndIsNoFailureOfAReplay(t *testing.T) {
	withGame(t, func(f *fixture) {
		calls := 0
		f.register("bomb", func(registry.CommandContext) {
			calls++
			panic("boom")
		})
		f.fails(`custom {"name": "bomb"}`, rpc.KindHandler, `the custom command "bomb" panicked: boom`)
		f.ok("step")

		again := newFixture(f.t)
		again.past = f.journal()
		again.start()
		result, _ := again.call("ebipilot.mark")
		if calls != 2 || strings.Contains(string(result), "failures") {
			t.Errorf("after %d calls, the replay says %s", calls, result)
		}
	})
}

func TestPicturesMakeUpForASkippedDraw(t *testing.T) {
	t.Chdir(t.TempDir())
	withFixture(t, func(f *fixture) {
		f.process.Config.SkipDraw = true
		f.start()
		f.ok(`step {"ticks": 9}`)
		// The fake's picture has the count of Draws as its red.
		f.ok("pixels", `"color":"#020000`, `"count":768`)
		f.ok(`pixels {"region": "0,0,2,2", "format": "grid"}`, `"grid":["..",".."]`)
		f.ok(`screenshot {"base64": true, "scale": 2}`, `"width":64`, `"data":"iVBOR`)
		f.ok("screenshot", `.png"`)
		f.ok("screenshot", `_2.png"`)
		f.fails(`image {"path": "X"}`, rpc.KindRefused, "X is of type int, not an image")
	})
}

func TestFilms(t *testing.T) {
	t.Chdir(t.TempDir())
	withFixture(t, func(f *fixture) {
		f.process.Config.SkipDraw = true
		f.start()
		f.fails(`frames {"action": "save", "output": "a.gif"}`, rpc.KindRefused, "no frames are kept")
		f.ok(`frames {"action": "start", "every": 2}`, `"keeping":true`)
		f.ok(`step {"ticks": 5}`)
		f.ok(`frames {"action": "save", "output": "a.gif"}`, `"frames":3`, `a.gif"`)
		if f.engine.Draws != 3 {
			t.Errorf("three frames took %d Draws", f.engine.Draws)
		}
		f.ok(`frames {"action": "stop"}`, `"frames":0`)
		f.ok(`video {"output": "b.gif", "ticks": 6, "every": 3}`, `"frames":2`, `"tick":12`)
	})
}

func TestResize(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.engine.MaxWidth = 100
		f.start()
		f.ok(`desktop {"size": "50x50"}`)
		f.ok(`resize {"size": "80x60"}`, `"window":{"width":80,"height":60}`)
		if pinned := f.game.Instance.View(virtual.View{}); pinned.Width != 0 {
			t.Errorf("the desktop's size is still pinned: %v", pinned)
		}
		f.fails(`resize {"size": "200x60"}`, rpc.KindRefused, "the window is 100x60, not 200x60")
	})
}

func TestPerf(t *testing.T) {
	t.Chdir(t.TempDir())
	withFixture(t, func(f *fixture) {
		f.engine.Draw = func() { fakeengine.Advance(time.Duration(f.engine.Draws-1) * time.Millisecond) }
		f.start()
		f.ok(`perf {"ticks": 4}`,
			`"ticks":4,"from_tick":2`,
			`"draw_ms":{"mean":2.5,"p50":2,"p95":4,"p99":4,"max":4}`,
			`"slowest":[{"tick":5,`,
			`"parts_ms":{"total":2.6,"update":0,"draw":2.5,"layout":0,"goroutines":0,"sound":0,"engine":0.1,`)
		f.ok(`profile {"kind": "trace", "output": "trace.json"}`, `trace.json"`)
	})
}

func TestProbe(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.engine.Draw = func() { f.process.Questions.Ask(probe.Key, f.world.Ticks/10) }
		f.start()
		f.ok(`ebipilot.probe {"ticks": 50, "goal": "X == 2", "events": [{"at": 1, "input": {"key": "D"}}]}`,
			`"tick":4,"reached":true`, `"asked":[{"device":"key"}]`)
		f.ok(`ebipilot.probe {"ticks": 50, "curious": true}`, `"tick":10`)
		f.process.Questions.SetUnhooked()
		f.ok(`ebipilot.probe {"ticks": 50, "invariants": ["Ticks < 12"]}`, `"tick":12,"broken":"Ticks`, `"unhooked":true`)
	})
}

func TestAGameStartedByHand(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.process.Owner = nil
		f.process.Config = handoff.Config{}
		f.start()
		f.ok("status", `"state":"running"`, `"render":"all"`, `"controlled":[]`)
		f.ok(`input {"key": "D", "duration_ticks": 3}`)
		f.ok(`state {"path": "X"}`, `"value":3`)
		for _, request := range []string{"reset", "clear_recording", "ebipilot.mark", "audio", "logs"} {
			f.fails(request, rpc.KindRefused, `start it with "ebipilot launch"`)
		}
		f.fails(`desktop {"scale": 2}`, rpc.KindRefused, "pause it first")
		f.ok("pause")
		f.ok(`desktop {"scale": 2}`)
	})
}

func TestAFrozenGameSaysWhyAndCanBeRead(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.engine.Draw = func() {
			if f.world.X == 2 {
				panic("boom")
			}
		}
		f.start()
		cause := f.fails(`input {"key": "D"}`, rpc.KindCrashed, "the game panicked in Draw at tick 3: boom")
		if cause == nil || cause.Kind != rpc.CausePanic {
			t.Errorf("its cause is %+v", cause)
		}
		f.ok("status", `"state":"crashed"`, `"cause":{"kind":"panic","message":"boom","callback":"Draw"`)
		f.ok(`state {"path": "X"}`, `"value":2`)
		f.ok("input_state", `"keys":["KeyD"]`)
		for _, request := range []string{"ping", "step", "resume", `resize {"size": "9x9"}`, `wheel {"async": true}`} {
			f.fails(request, rpc.KindCrashed, "panicked")
		}
	})
}

func TestAStuckGameSaysWhere(t *testing.T) {
	withGame(t, func(f *fixture) {
		release := make(chan struct{})
		defer close(release)
		f.register("hang", func(registry.CommandContext) { <-release })
		f.fails(`custom {"name": "hang", "deadline": "1s"}`, rpc.KindStalled, "the handler of hang has not returned for 1s")
		f.fails("ping", rpc.KindStalled, "the handler of hang")
		f.ok("status", `"state":"stalled"`, `"cause":{"kind":"stall","callback":"the handler of hang"`)
	})
}
