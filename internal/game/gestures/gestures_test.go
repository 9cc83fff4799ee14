package gestures

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// fixture is a player whose ticks the test runs itself. It is the player's Recording.
type fixture struct {
	t      *testing.T
	player *Player
	mode   inputmode.Mode
	screen []scene.Line

	unrecorded bool
	// unrecordedOps has, for each thing done to the devices, whether it was left out.
	unrecordedOps []bool
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t}
	devices := &virtual.Devices{Log: func(virtual.Op) { f.unrecordedOps = append(f.unrecordedOps, f.unrecorded) }}
	f.player = NewPlayer(devices, f, &Screen{Lines: func() []scene.Line { return f.screen }})
	return f
}

func (f *fixture) SetUnrecorded(unrecorded bool) bool {
	former := f.unrecorded
	f.unrecorded = unrecorded
	return former
}

func (f *fixture) AddAim(journal.Aim) {}

func (f *fixture) schedule(events string) rpc.Schedule {
	f.t.Helper()
	var schedule rpc.Schedule
	if err := json.Unmarshal([]byte("["+events+"]"), &schedule); err != nil {
		f.t.Fatal(err)
	}
	return schedule
}

// build returns the gesture for a verb and its parameters, such as `"input": {"key": "A"}`.
func (f *fixture) build(input string) *Gesture {
	f.t.Helper()
	return Build(f.player, f.schedule(`{"at": 0, ` + input + "}")[0].Input)
}

func (f *fixture) start(g *Gesture) *Gesture {
	f.t.Helper()
	if err := f.player.Start(g); err != nil {
		f.t.Fatal(err)
	}
	return g
}

// tick runs one tick, and describes what is down in it, or returns "-".
func (f *fixture) tick() string {
	var s virtual.Snapshot
	f.player.Input(&s, f.mode)
	var down []string
	for key, state := range s.Keys {
		if state&virtual.Down != 0 {
			down = append(down, strings.TrimPrefix(keys.Key(key).String(), "Key"))
		}
	}
	if s.Buttons[0]&virtual.Down != 0 {
		down = append(down, fmt.Sprintf("click@%v,%v", s.CursorX, s.CursorY))
	}
	for _, touch := range s.Touches {
		down = append(down, fmt.Sprintf("touch@%d,%d", touch.X, touch.Y))
	}
	for _, pad := range s.Pads {
		down = append(down, fmt.Sprintf("pad%d=%v", pad.ID, pad.Buttons[0]))
	}
	if len(s.Chars) > 0 {
		down = append(down, "'"+string(s.Chars)+"'")
	}
	if len(down) == 0 {
		return "-"
	}
	return strings.Join(down, "+")
}

// wantTicks runs a tick for each word of want.
func (f *fixture) wantTicks(want string) {
	f.t.Helper()
	var got []string
	for range strings.Fields(want) {
		got = append(got, f.tick())
	}
	if joined := strings.Join(got, " "); joined != want {
		f.t.Errorf("the game saw\n%s, want\n%s", joined, want)
	}
}

// wantLastTicks is wantTicks for the ticks with which every gesture ends.
func (f *fixture) wantLastTicks(want string) {
	f.t.Helper()
	f.wantTicks(want)
	if f.player.Busy() {
		f.t.Error("a gesture is still under way")
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestHoverShowsTheCursorBeforeThePress(t *testing.T) {
	for _, input := range []string{
		`"mouse": {"button": "left", "x": 4, "y": 5, "hover": true}`,
		`"drag": {"from": "4,5", "to": "9,9", "hover": true}`,
	} {
		f := newFixture(t)
		f.start(f.build(input))
		var first virtual.Snapshot
		f.player.Input(&first, f.mode)
		if first.CursorX != 4 || first.CursorY != 5 || first.Buttons[0] != 0 {
			t.Errorf("%s: first the cursor is at %v,%v, with the button %v",
				input, first.CursorX, first.CursorY, first.Buttons[0])
		}
	}
}

func TestEachGestureTickByTick(t *testing.T) {
	cases := []struct{ input, want string }{
		{`"input": {"key": "A", "duration_ticks": 3}`, "A+'a' A A -"},
		{`"input": {"key": "A", "duration_ticks": 1, "silent": true}`, "A -"},
		{`"input": {"key": "Space", "action": "press", "silent": true}`, "Space"},
		{`"type": {"text": "aBé"}`, "A+'a' - B+ShiftLeft+'B' - 'é' -"},
		{`"type": {"text": "hi", "at_once": true}`, "'hi'"},
		{`"mouse": {"button": "left", "x": 4, "y": 5, "duration_ticks": 2}`, "click@4,5 click@4,5 -"},
		{`"mouse": {"button": "left", "dx": 3, "duration_ticks": 1}`, "click@3,0 -"},
		{`"mouse": {"action": "double_click", "button": "left", "duration_ticks": 1}`, "click@0,0 - click@0,0 -"},
		{`"mouse": {"text": "Play", "duration_ticks": 1}`, "- click@15,25 -"},
		{`"drag": {"from": "0,0", "to": "10,5", "ticks": 2}`, "click@0,0 click@5,3 click@10,5 -"},
		{`"drag": {"from": "2,0", "to": "10,0", "ticks": 2, "hover": true}`, "- click@2,0 click@6,0 click@10,0 -"},
		{`"mouse": {"button": "left", "dx": 3, "duration_ticks": 1, "hover": true}`, "- click@3,0 -"},
		{`"mouse": {"action": "double_click", "x": 4, "duration_ticks": 1, "hover": true}`, "- click@4,0 - click@4,0 -"},
		{`"mouse": {"text": "Play", "duration_ticks": 1, "hover": true}`, "- click@15,25 -"},
		{`"touch": {"x": 1, "y": 2, "duration_ticks": 2}`, "touch@1,2 touch@1,2 -"},
		{`"touch": {"text": "Play", "duration_ticks": 1}`, "touch@15,25 -"},
		{`"touch": {"from": "0,0", "to": "8,0", "ticks": 2}`, "touch@0,0 touch@4,0 touch@8,0 -"},
		{`"gamepad": {"button": "0", "duration_ticks": 2}`, "pad0=1 pad0=1 pad0=0"},
	}
	for _, c := range cases {
		t.Run(c.input, func(t *testing.T) {
			f := newFixture(t)
			f.screen = []scene.Line{{Text: "Play", Box: image.Rect(10, 20, 20, 30)}}
			g := f.start(f.build(c.input))
			if want := len(strings.Fields(c.want)); g.Ticks != int64(want) {
				t.Errorf("it takes %d ticks, want %d", g.Ticks, want)
			}
			f.wantLastTicks(c.want)
		})
	}
}

func TestGesturesThatCannotBegin(t *testing.T) {
	cases := []struct{ input, want string }{
		{`"touch": {"action": "move", "x": 1, "y": 1}`, "finger 0 is not down"},
		{`"gamepad": {"action": "disconnect"}`, "no gamepad is connected"},
		{`"gamepad": {"action": "disconnect", "id": 2}`, "there is no gamepad 2"},
		{`"gamepad": {"button": "31"}`, "gamepad 0 has no 31; its buttons are numbered 0 to"},
		{`"drop": {"path": ["/no/such/file"]}`, "cannot drop /no/such/file: "},
		{`"mouse": {"text": "Quit"}`, `no text has "Quit"; the screen shows "Play 1", "Play 2"`},
		{`"mouse": {"text": "Play"}`, `"Play" is ambiguous`},
		{`"mouse": {"text": "Play", "nth": 3}`, `nth is 3, but "Play" matches only:`},
	}
	for _, c := range cases {
		t.Run(c.input, func(t *testing.T) {
			f := newFixture(t)
			f.screen = []scene.Line{{Text: "Play 1"}, {Text: "Play 2"}}
			wantError(t, f.player.Start(f.build(c.input)), c.want)
			f.wantLastTicks("-")
		})
	}
}

func TestANewPadIsSeenForATickBeforeItsButton(t *testing.T) {
	f := newFixture(t)
	f.player.LastInput().RealPads = []int{0}
	var id int
	f.start(Gamepad(f.player, rpc.Gamepad{Action: rpc.Hold, Button: "0", DurationTicks: 1}, &id))
	f.wantLastTicks("pad1=0 pad1=1 pad1=0")
	if id != 1 {
		t.Errorf("its id is %d, though a real pad has 0", id)
	}
}

const (
	holdF1 = `"input": {"key": "F1", "duration_ticks": 4}`
	holdF2 = `"input": {"key": "F2", "duration_ticks": 2}`
	// badMove fails as it begins.
	badMove = `"touch": {"action": "move", "x": 1, "y": 1}`
)

func at(offset int, input string) string { return fmt.Sprintf(`{"at": %d, %s}`, offset, input) }

func (f *fixture) timeline(ticks int64, events ...string) *Gesture {
	return Timeline(f.player, ticks, f.schedule(strings.Join(events, ",")))
}

func TestGesturesOverlapAndAreCutOneByOne(t *testing.T) {
	f := newFixture(t)
	first := f.start(f.build(holdF1))
	f.wantTicks("F1")
	f.start(f.build(holdF2))
	f.wantTicks("F1+F2")
	f.player.Cut(first)
	f.wantLastTicks("F2 -")
}

func TestATimelineLastsUntilItsLastInputIsOver(t *testing.T) {
	f := newFixture(t)
	line := f.start(f.timeline(0, at(2, holdF2), at(1, holdF1)))
	f.wantLastTicks("- F1 F1+F2 F1+F2 F1 -")
	if line.Ticks != 6 {
		t.Errorf("it took %d ticks", line.Ticks)
	}
}

func TestAnInputOutlastsItsTimeline(t *testing.T) {
	f := newFixture(t)
	line := f.start(f.timeline(2, at(1, holdF1)))
	f.wantTicks("- F1")
	if !line.isOver() {
		t.Error("the timeline was made longer")
	}
	f.wantLastTicks("F1 F1 F1 -")
}

func TestStoppingATimelineDropsOnlyWhatHasNotStarted(t *testing.T) {
	f := newFixture(t)
	line := f.start(f.timeline(9, at(0, holdF1), at(2, holdF2)))
	f.wantTicks("F1")
	line.Stop()
	f.wantLastTicks("F1 F1 F1 -")
}

func TestAFailedTimelineLetsGo(t *testing.T) {
	for _, awaited := range []bool{true, false} {
		f := newFixture(t)
		line := f.timeline(9, at(0, holdF1), at(2, badMove))
		line.Awaited = awaited
		f.start(line)
		f.wantLastTicks("F1 F1 -")
		wantError(t, line.Err(), "the touch at 2: finger 0 is not down")
		if !awaited {
			wantError(t, f.player.TakeUnawaitedFailure(), "a timeline that was started earlier failed: the touch at 2")
		}
		if failure := f.player.TakeUnawaitedFailure(); failure != nil {
			t.Errorf("it is reported again: %v", failure)
		}
	}
}

func TestATimelineThatCannotBeginLeavesNothingDown(t *testing.T) {
	f := newFixture(t)
	wantError(t, f.player.Start(f.timeline(9, at(0, holdF1), at(0, badMove))), "the touch at 0")
	f.wantLastTicks("-")
}

func TestReleaseAllCutsInputsAndLeavesTimelines(t *testing.T) {
	f := newFixture(t)
	awaited := f.build(holdF1)
	awaited.Awaited = true
	f.start(awaited)
	lettingGo := f.build(holdF2)
	lettingGo.Awaited = true
	f.start(lettingGo)
	line := f.start(f.timeline(0, at(3, holdF2)))
	f.wantTicks("F1+F2 F1+F2")

	f.start(f.build(`"release_all": {}`))
	f.wantLastTicks("- F2 F2 -")
	wantError(t, awaited.Err(), "release_all cut this input short")
	if lettingGo.Err() != nil || line.Err() != nil {
		t.Errorf("the others failed: %v, %v", lettingGo.Err(), line.Err())
	}
}

func TestPassthroughEndsEveryGesture(t *testing.T) {
	f := newFixture(t)
	line := f.start(f.timeline(0, at(0, holdF1)))
	f.wantTicks("F1")
	f.mode = inputmode.Passthrough
	f.wantLastTicks("-")
	wantError(t, line.Err(), "Passthrough mode")
	if failure := f.player.TakeUnawaitedFailure(); failure != nil {
		t.Errorf("a change of mode is reported as %v", failure)
	}
}

func TestEachGestureKeepsItsOwnNoRecord(t *testing.T) {
	f := newFixture(t)
	line := f.timeline(0, at(1, holdF1))
	line.Unrecorded = true
	f.start(line)
	f.start(f.build(holdF2))
	f.wantTicks("F2 F1+F2")
	f.player.Cut(line)
	if got := fmt.Sprint(f.unrecordedOps); got != "[false true true]" || f.unrecorded {
		t.Errorf("F2's hold, F1's hold and F1's release were left out: %s", got)
	}
}

func TestATimelineLooksIfAnInputAimsAtText(t *testing.T) {
	f := newFixture(t)
	f.start(f.timeline(0, at(5, holdF1)))
	if f.player.Looks() {
		t.Error("a key looks")
	}
	f.start(f.timeline(0, at(5, `"touch": {"text": "Play"}`)))
	if !f.player.Looks() {
		t.Error("a touch on text does not look")
	}
}
