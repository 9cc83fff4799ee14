package e2e

import (
	"image"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"syscall"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// Each subtest gets a fresh probe that traces its input.
func TestDevices(t *testing.T) {
	tests := map[string]func(t *testing.T, g *testkit.Game){
		"typing":                testTyping,
		"chord":                 testChord,
		"double click and drag": testDoubleClickAndDrag,
		"touch":                 testTouch,
		"standard gamepad":      testStandardGamepad,
		"several gamepads":      testSeveralGamepads,
		"window":                testWindowEvents,
		"timeline":              testTimeline,
	}
	onPlatforms(t, func(t *testing.T, on platform) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				test(t, on.launch(t, "probe", testkit.WithArgs("-trace")))
			})
		}
	})
}

// keyLists matches the part of a trace that repeats its keys. TestEveryInputFunctionAgrees checks that part.
var keyLists = regexp.MustCompile(`\[\[.*\]\] `)

// shortTraceOf is traceOf without the lists of keys.
func shortTraceOf(t *testing.T, g *testkit.Game, play func()) []string {
	t.Helper()
	lines := traceOf(t, g.Client(), play)
	for i := range lines {
		lines[i] = keyLists.ReplaceAllString(lines[i], "")
	}
	return lines
}

func testTyping(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		noError(t, g.TypeText("ll世\n"))
	})
	wantTrace(t, got,
		`L:dp:1 chars="l" @0,0`,
		`L:r:0 @0,0`,
		`L:dp:1 chars="l" @0,0`,
		`L:r:0 @0,0`,
		`chars="世" @0,0`,
		`@0,0`,
		`Enter:dp:1 @0,0`,
		`Enter:r:0 @0,0`,
	)
	noError(t, g.TypeText("Héllo, 世界!"))
	call(t, g.Client(), rpc.Type{Text: "日本", AtOnce: true})
	noError(t, g.Expect(`typed == "ll世Héllo, 世界!日本" && updates == 30`))
}

func testChord(t *testing.T, g *testkit.Game) {
	noError(t, g.HoldKey("Shift+1", 1))
	noError(t, g.PressKey("Ctrl+S"))
	noError(t, g.Expect(`typed == "!"`))
	down := must(g.InputState())(t).Keys
	if !slices.Equal(down, []string{"KeyS", "KeyControlLeft"}) {
		t.Errorf("the keys down are %v", down)
	}
}

func testDoubleClickAndDrag(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		call(t, g.Client(), rpc.Mouse{Action: rpc.DoubleClick, X: new(3), Y: new(4), DurationTicks: 1})
		noError(t, g.Drag(image.Pt(0, 10), image.Pt(10, 1), 3))
		call(t, g.Client(), rpc.Mouse{DX: -15, DY: 2})
	})
	wantTrace(t, got,
		"Mouse0:dp:1 @3,4",
		"Mouse0:r:0 @3,4",
		"Mouse0:dp:1 @3,4",
		"Mouse0:r:0 @3,4",
		"Mouse0:dp:1 @0,10",
		"Mouse0:d:2 @3,7",
		"Mouse0:d:3 @7,4",
		"Mouse0:d:4 @10,1",
		"Mouse0:r:0 @10,1",
		"@-5,3",
	)
}

func testTouch(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		noError(t, g.Touch(rpc.Touch{ID: 7, Action: rpc.Press, X: new(1), Y: new(2)}))
		noError(t, g.Swipe(image.Pt(10, 10), image.Pt(20, 10), 2))
		noError(t, g.Touch(rpc.Touch{ID: 7, Action: rpc.Move, From: &rpc.Point{X: 5, Y: 6}}))
		noError(t, g.Touch(rpc.Touch{ID: 7, Action: rpc.Release}))
	})
	wantTrace(t, got,
		"T7:dp:1(1,2) @0,0",
		"T7:d:2(1,2) T0:dp:1(10,10) @0,0",
		"T7:d:3(1,2) T0:d:2(15,10) @0,0",
		"T7:d:4(1,2) T0:d:3(20,10) @0,0",
		"T7:d:5(1,2) T0:r(20,10) @0,0",
		"T7:d:6(5,6) @0,0",
		"T7:r(5,6) @0,0",
	)
	err := g.Touch(rpc.Touch{Action: rpc.Move, From: &rpc.Point{}})
	wantError(t, err, rpc.KindRefused, "finger 0 is not down")
}

func testStandardGamepad(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		noError(t, g.HoldGamepadButton("RightBottom", 2))
		noError(t, g.Gamepad(rpc.Gamepad{Stick: "right", X: -1, Y: 0.5}))
		noError(t, g.Gamepad(rpc.Gamepad{Button: "FrontBottomRight", Value: new(0.75), Action: rpc.Press}))
		noError(t, g.ReleaseAll())
	})
	wantTrace(t, got,
		"+P0(ebipilot gamepad,65626970696c6f740000000000000000,17,4,true) @0,0",
		"P0b0:dp:1 P0B0:dp=1 @0,0",
		"P0b0:d:2 P0B0:d=1 @0,0",
		"P0b0:r:0 P0B0:r=0 @0,0",
		"P0a2=-1 P0a3=0.5 P0A2=-1 P0A3=0.5 @0,0",
		"P0b7:dp:1 P0B7:dp=0.75 P0a2=-1 P0a3=0.5 P0A2=-1 P0A3=0.5 @0,0",
		"P0b7:r:0 P0B7:r=0 @0,0",
	)

	// The probe vibrates the pad and the device when the pad's first button goes down.
	want := []rpc.Vibration{
		{Tick: 3, DurationMS: 200, Strong: 1, Weak: 0.5},
		{Tick: 3, Gamepad: -1, DurationMS: 1000, Strong: 0.25},
	}
	vibrations := must(g.InputState())(t).Vibrations
	if !slices.Equal(vibrations, want) {
		t.Errorf("the vibrations are %+v", vibrations)
	}
}

// xboxSDLID is an Xbox 360 pad's id. The engine's database maps that pad's buttons in an order of its own.
const xboxSDLID = "030000005e0400008e02000010010000"

func testSeveralGamepads(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		noError(t, g.Gamepad(rpc.Gamepad{Name: "Mine", SDLID: xboxSDLID}))
		noError(t, g.Gamepad(rpc.Gamepad{Name: "Wheel", Layout: "raw"}))
		noError(t, g.Gamepad(rpc.Gamepad{Button: "LeftTop", Action: rpc.Press, Async: true}))
		noError(t, g.Gamepad(rpc.Gamepad{ID: new(1), Axis: "7", Value: new(1.0), Async: true}))
		noError(t, g.Gamepad(rpc.Gamepad{ID: new(1), Button: "29", Action: rpc.Press}))
	})
	wantTrace(t, got,
		"+P0(Mine,"+xboxSDLID+",17,4,true) @0,0",
		"+P1(Wheel,65626970696c6f740000000000000000,32,8,false) @0,0",
		"P0b12:dp:1 P0B12:dp=1 P1b29:dp:1 P1a7=1 @0,0",
	)

	wantFirst := rpc.GamepadState{
		ID:       0,
		Name:     "Mine",
		SDLID:    xboxSDLID,
		Standard: true,
		Buttons:  map[string]float64{"LeftTop": 1},
		Axes:     map[string]float64{},
	}
	pads := must(g.InputState())(t).Gamepads
	if len(pads) != 2 || !reflect.DeepEqual(pads[0], wantFirst) || pads[1].Axes["7"] != 1 {
		t.Errorf("the pads are %+v", pads)
	}
	wantError(t, g.Gamepad(rpc.Gamepad{ID: new(1), Button: "LeftTop"}), rpc.KindRefused, "numbered 0 to 31")
	wantError(t, g.Gamepad(rpc.Gamepad{ID: new(2), Button: "0"}), rpc.KindRefused, "no gamepad 2")

	noError(t, g.Gamepad(rpc.Gamepad{Action: rpc.Disconnect}))
	noError(t, g.Gamepad(rpc.Gamepad{Action: rpc.Disconnect}))
	if !isInBrowser(t, g) {
		// In a browser the engine has no database of pads.
		checkHatOfAKnownRawPad(t, g)
	}
}

// checkHatOfAKnownRawPad checks that the engine's database turns a raw pad's hat into a standard button.
func checkHatOfAKnownRawPad(t *testing.T, g *testkit.Game) {
	id := xboxSDLID
	if runtime.GOOS == "windows" {
		// Each system has its own database.
		id = "030000005e0400008e02000000000000"
	}
	noError(t, g.Gamepad(rpc.Gamepad{SDLID: id, Layout: "raw"}))
	got := shortTraceOf(t, g, func() {
		noError(t, g.Gamepad(rpc.Gamepad{Button: "28", Action: rpc.Press}))
	})
	if !regexp.MustCompile(`P0b28:dp:1 .*P0B12:dp=1`).MatchString(got[0]) {
		t.Errorf("the hat of a raw pad that the database knows gave %s", got[0])
	}
}

func testWindowEvents(t *testing.T, g *testkit.Game) {
	file := filepath.Join(t.TempDir(), "note.txt")
	writeFile(t, file, "hi")
	// F10 makes the probe handle closing itself, and capture the cursor.
	noError(t, g.HoldKey("F10", 1))
	noError(t, g.PressKey("Up"))
	got := shortTraceOf(t, g, func() {
		noError(t, g.SetFocused(false))
		noError(t, g.SetFocused(true))
		noError(t, g.DropFiles(file))
		noError(t, g.Step(1))
	})
	wantTrace(t, got,
		"ArrowUp:r:0 blurred @0,0",
		"@0,0",
		"note.txt=hi @0,0",
		"@0,0",
	)
	state := must(g.InputState())(t)
	if state.CursorMode != "captured" || !state.Focused {
		t.Errorf("got %+v", state)
	}
	wantError(t, g.DropFiles(file+"x"), rpc.KindIO, "note.txtx: "+syscall.ENOENT.Error())

	if !isInBrowser(t, g) {
		// A browser lets no game handle the closing of its page.
		checkClosingIsHandled(t, g)
	}
	if !call(t, g.Client(), rpc.Window{Action: rpc.Close}).Exited {
		t.Error("a game that does not handle closing did not exit")
	}
	wantError(t, g.Ping(), rpc.KindExited, "exit status 0")
}

// checkClosingIsHandled ends by leaving closing to the engine again.
func checkClosingIsHandled(t *testing.T, g *testkit.Game) {
	got := shortTraceOf(t, g, func() {
		noError(t, g.CloseWindow())
		noError(t, g.Step(1))
	})
	wantTrace(t, got, "closing @0,0", "@0,0")
	noError(t, g.HoldKey("F10", 1))
}

func testTimeline(t *testing.T, g *testkit.Game) {
	checkTimelineInputsOverlap(t, g)
	checkTimelineWithoutALengthLastsAsLongAsItsInputs(t, g)
	checkFailedTimelineInputStopsTheRest(t, g)
}

func checkTimelineInputsOverlap(t *testing.T, g *testkit.Game) {
	events := []rpc.Scheduled{
		{At: 2, Input: rpc.Wheel{Y: 1}},
		{At: 0, Input: rpc.Input{Key: "Up", DurationTicks: 3}},
		{At: 1, Input: rpc.Drag{From: &rpc.Point{}, To: &rpc.Point{X: 100}, Ticks: 100}},
		{At: 4, Input: rpc.Input{Key: "Down", DurationTicks: 9}},
	}
	got := shortTraceOf(t, g, func() {
		noError(t, g.Timeline(5, events...))
		noError(t, g.Step(1))
		noError(t, g.ReleaseAll())
		noError(t, g.Step(1))
	})
	wantTrace(t, got,
		"ArrowUp:dp:1 @0,0",
		"ArrowUp:d:2 Mouse0:dp:1 @0,0",
		"ArrowUp:d:3 Mouse0:d:2 wheel=0,1 @1,0",
		"ArrowUp:r:0 Mouse0:d:3 @2,0",
		"ArrowDown:dp:1 Mouse0:d:4 @3,0",
		"ArrowDown:d:2 Mouse0:d:5 @4,0",
		"ArrowDown:r:0 Mouse0:r:0 @4,0",
		"@4,0",
	)
}

func checkTimelineWithoutALengthLastsAsLongAsItsInputs(t *testing.T, g *testkit.Game) {
	hold := rpc.Scheduled{At: 2, Input: rpc.Input{Key: "Up", DurationTicks: 4}}
	got := shortTraceOf(t, g, func() {
		noError(t, g.Timeline(0, hold))
	})
	if len(got) != 7 {
		t.Errorf("the timeline ran %d ticks, want 7", len(got))
	}
}

func checkFailedTimelineInputStopsTheRest(t *testing.T, g *testkit.Game) {
	hold := rpc.Scheduled{Input: rpc.Input{Key: "D", DurationTicks: 40}}
	badTouch := rpc.Scheduled{At: 3, Input: rpc.Touch{Action: rpc.Move, From: &rpc.Point{}}}
	wantError(t, g.Timeline(50, hold, badTouch), rpc.KindRefused, "the touch at 3: finger 0 is not down")
	noError(t, g.Step(5))
	noError(t, g.Expect("x == 3"))
}
