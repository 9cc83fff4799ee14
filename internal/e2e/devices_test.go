package e2e

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// keyLists is the part of a trace that repeats its keys. TestEveryInputFunctionAgrees checks it.
var keyLists = regexp.MustCompile(`\[\[.*\]\] `)

// deviceTests each get a fresh probe, and a function that returns the trace of some play.
var deviceTests = map[string]func(t *testing.T, g *testkit.Game, trace func(play ...func() error) []string){
	"typing": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		wantTrace(t, trace(func() error { return g.TypeText("ll世\n") }),
			`L:dp:1 chars="l" @0,0`, `L:r:0 @0,0`, `L:dp:1 chars="l" @0,0`, `L:r:0 @0,0`, `chars="世" @0,0`, `@0,0`, `Enter:dp:1 @0,0`, `Enter:r:0 @0,0`)
		noError(t, g.TypeText("Héllo, 世界!"))
		call(t, g.Client(), rpc.Type{Text: "日本", AtOnce: true})
		noError(t, g.Expect(`typed == "ll世Héllo, 世界!日本" && updates == 30`))
	},
	"chord": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		noError(t, errors.Join(g.HoldKey("Shift+1", 1), g.PressKey("Ctrl+S"), g.Expect(`typed == "!"`)))
		if got := must(g.InputState())(t).Keys; !slices.Equal(got, []string{"KeyS", "KeyControlLeft"}) {
			t.Errorf("the keys down are %v", got)
		}
	},
	"double click and drag": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		wantTrace(t, trace(
			func() error {
				return do(t, g, rpc.Mouse{Action: rpc.DoubleClick, X: new(3), Y: new(4), DurationTicks: 1})
			},
			func() error { return g.Drag(image.Pt(0, 10), image.Pt(10, 1), 3) },
			func() error { return do(t, g, rpc.Mouse{DX: -15, DY: 2}) },
		), "Mouse0:dp:1 @3,4", "Mouse0:r:0 @3,4", "Mouse0:dp:1 @3,4", "Mouse0:r:0 @3,4",
			"Mouse0:dp:1 @0,10", "Mouse0:d:2 @3,7", "Mouse0:d:3 @7,4", "Mouse0:d:4 @10,1", "Mouse0:r:0 @10,1", "@-5,3")
	},
	"touch": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		wantTrace(t, trace(
			func() error { return g.Touch(rpc.Touch{ID: 7, Action: rpc.Press, X: new(1), Y: new(2)}) },
			func() error { return g.Swipe(image.Pt(10, 10), image.Pt(20, 10), 2) },
			func() error { return g.Touch(rpc.Touch{ID: 7, Action: rpc.Move, From: &rpc.Point{X: 5, Y: 6}}) },
			func() error { return g.Touch(rpc.Touch{ID: 7, Action: rpc.Release}) },
		), "T7:dp:1(1,2) @0,0", "T7:d:2(1,2) T0:dp:1(10,10) @0,0", "T7:d:3(1,2) T0:d:2(15,10) @0,0", "T7:d:4(1,2) T0:d:3(20,10) @0,0",
			"T7:d:5(1,2) T0:r(20,10) @0,0", "T7:d:6(5,6) @0,0", "T7:r(5,6) @0,0")
		wantError(t, g.Touch(rpc.Touch{Action: rpc.Move, From: &rpc.Point{}}), rpc.KindRefused, "finger 0 is not down")
	},
	"standard gamepad": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		wantTrace(t, trace(
			func() error { return g.HoldGamepadButton("RightBottom", 2) },
			func() error { return g.Gamepad(rpc.Gamepad{Stick: "right", X: -1, Y: 0.5}) },
			func() error {
				return g.Gamepad(rpc.Gamepad{Button: "FrontBottomRight", Value: new(0.75), Action: rpc.Press})
			},
			g.ReleaseAll,
		), "+P0(ebipilot gamepad,65626970696c6f740000000000000000,17,4,true) @0,0",
			"P0b0:dp:1 P0B0:dp=1 @0,0", "P0b0:d:2 P0B0:d=1 @0,0", "P0b0:r:0 P0B0:r=0 @0,0",
			"P0a2=-1 P0a3=0.5 P0A2=-1 P0A3=0.5 @0,0",
			"P0b7:dp:1 P0B7:dp=0.75 P0a2=-1 P0a3=0.5 P0A2=-1 P0A3=0.5 @0,0", "P0b7:r:0 P0B7:r=0 @0,0")
		want := []rpc.Vibration{{Tick: 3, DurationMS: 200, Strong: 1, Weak: 0.5}, {Tick: 3, Gamepad: -1, DurationMS: 1000, Strong: 0.25}}
		if got := must(g.InputState())(t).Vibrations; !slices.Equal(got, want) {
			t.Errorf("the vibrations are %+v", got)
		}
	},
	"several gamepads": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		// The engine's database maps this id, an Xbox 360 pad's, in an order of its own.
		const xbox = "030000005e0400008e02000010010000"
		wantTrace(t, trace(
			func() error { return g.Gamepad(rpc.Gamepad{Name: "Mine", SDLID: xbox}) },
			func() error { return g.Gamepad(rpc.Gamepad{Name: "Wheel", Layout: "raw"}) },
			func() error { return g.Gamepad(rpc.Gamepad{Button: "LeftTop", Action: rpc.Press, Async: true}) },
			func() error { return g.Gamepad(rpc.Gamepad{ID: new(1), Axis: "7", Value: new(1.0), Async: true}) },
			func() error { return g.Gamepad(rpc.Gamepad{ID: new(1), Button: "29", Action: rpc.Press}) },
		), "+P0(Mine,"+xbox+",17,4,true) @0,0", "+P1(Wheel,65626970696c6f740000000000000000,32,8,false) @0,0",
			"P0b12:dp:1 P0B12:dp=1 P1b29:dp:1 P1a7=1 @0,0")
		want := rpc.GamepadState{ID: 0, Name: "Mine", SDLID: xbox, Standard: true, Buttons: map[string]float64{"LeftTop": 1}, Axes: map[string]float64{}}
		if got := must(g.InputState())(t).Gamepads; len(got) != 2 || !reflect.DeepEqual(got[0], want) || got[1].Axes["7"] != 1 {
			t.Errorf("the pads are %+v", got)
		}
		wantError(t, g.Gamepad(rpc.Gamepad{ID: new(1), Button: "LeftTop"}), rpc.KindRefused, "numbered 0 to 31")
		wantError(t, g.Gamepad(rpc.Gamepad{ID: new(2), Button: "0"}), rpc.KindRefused, "no gamepad 2")

		noError(t, errors.Join(g.Gamepad(rpc.Gamepad{Action: rpc.Disconnect}), g.Gamepad(rpc.Gamepad{Action: rpc.Disconnect}), g.Gamepad(rpc.Gamepad{SDLID: xbox, Layout: "raw"})))
		if got := trace(func() error { return g.Gamepad(rpc.Gamepad{Button: "28", Action: rpc.Press}) })[0]; !regexp.MustCompile(`P0b28:dp:1 .*P0B12:dp=1`).MatchString(got) {
			t.Errorf("the hat of a raw pad that the database knows gave %s", got)
		}
	},
	"window": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		file := filepath.Join(t.TempDir(), "note.txt")
		noError(t, errors.Join(os.WriteFile(file, []byte("hi"), 0o600), g.HoldKey("F10", 1), g.PressKey("Up")))
		wantTrace(t, trace(
			func() error { return g.SetFocused(false) }, func() error { return g.SetFocused(true) },
			func() error { return g.DropFiles(file) }, g.CloseWindow, func() error { return g.Step(1) },
		), "ArrowUp:r:0 blurred @0,0", "@0,0", "note.txt=hi @0,0", "closing @0,0", "@0,0")
		if s := must(g.InputState())(t); s.CursorMode != "captured" || !s.Focused {
			t.Errorf("got %+v", s)
		}
		wantError(t, g.DropFiles(file+"x"), rpc.KindIO, "note.txtx: no such file")

		noError(t, g.HoldKey("F10", 1))
		if !call(t, g.Client(), rpc.Window{Action: rpc.Close}).Exited {
			t.Error("a game that does not handle closing did not exit")
		}
		wantError(t, g.Ping(), rpc.KindExited, "exit status 0")
	},
	"timeline": func(t *testing.T, g *testkit.Game, trace func(...func() error) []string) {
		wantTrace(t, trace(func() error {
			return g.Timeline(5,
				rpc.Scheduled{At: 2, Input: rpc.Wheel{Y: 1}},
				rpc.Scheduled{At: 0, Input: rpc.Input{Key: "Up", DurationTicks: 3}},
				rpc.Scheduled{At: 1, Input: rpc.Drag{From: &rpc.Point{}, To: &rpc.Point{X: 100}, Ticks: 100}},
				rpc.Scheduled{At: 4, Input: rpc.Input{Key: "Down", DurationTicks: 9}})
		}, func() error { return g.Step(1) }, g.ReleaseAll, func() error { return g.Step(1) }),
			"ArrowUp:dp:1 @0,0", "ArrowUp:d:2 Mouse0:dp:1 @0,0", "ArrowUp:d:3 Mouse0:d:2 wheel=0,1 @1,0", "ArrowUp:r:0 Mouse0:d:3 @2,0",
			"ArrowDown:dp:1 Mouse0:d:4 @3,0", "ArrowDown:d:2 Mouse0:d:5 @4,0", "ArrowDown:r:0 Mouse0:r:0 @4,0", "@4,0")

		// With no length it lasts as long as its inputs, and one that fails stops the rest.
		if got := trace(func() error {
			return g.Timeline(0, rpc.Scheduled{At: 2, Input: rpc.Input{Key: "Up", DurationTicks: 4}})
		}); len(got) != 7 {
			t.Errorf("it ran %d ticks", len(got))
		}
		wantError(t, g.Timeline(50,
			rpc.Scheduled{Input: rpc.Input{Key: "D", DurationTicks: 40}},
			rpc.Scheduled{At: 3, Input: rpc.Touch{Action: rpc.Move, From: &rpc.Point{}}},
		), rpc.KindRefused, "the touch at 3: finger 0 is not down")
		noError(t, errors.Join(g.Step(5), g.Expect("x == 3")))
	},
}

func do[R any](t *testing.T, g *testkit.Game, req rpc.Request[R]) error {
	_, err := rpc.Call(t.Context(), g.Client(), req)
	return err
}

func TestDevices(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		for name, test := range deviceTests {
			t.Run(name, func(t *testing.T) {
				g := launchProbe(t, engine, testkit.WithArgs("-trace"))
				test(t, g, func(play ...func() error) []string {
					lines := traceOf(t, g.Client(), func() {
						for _, move := range play {
							noError(t, move())
						}
					})
					for i := range lines {
						lines[i] = keyLists.ReplaceAllString(lines[i], "")
					}
					return lines
				})
			})
		}
	})
}
