package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// stroke is one tick's input, in two forms that the game must not be able to tell apart.
type stroke struct {
	// xdotool has the arguments that give the input to the real devices.
	xdotool []string
	// injected is the request that gives the input to the virtual devices.
	injected catalog.Params
}

// xKeycodes has the X code of each key in the strokes. Given a code, xdotool adds no modifier of its own.
var xKeycodes = map[string]string{
	"1":        "10",
	"Control":  "37",
	"D":        "40",
	"Shift":    "50",
	"Space":    "65",
	"CapsLock": "66",
	"Left":     "113",
}

var xButtons = map[string]string{"left": "1", "middle": "2", "right": "3"}

func keyDown(key string) stroke {
	return stroke{
		xdotool:  []string{"keydown", xKeycodes[key]},
		injected: rpc.Input{Key: key, Action: rpc.Press},
	}
}

func keyUp(key string) stroke {
	return stroke{
		xdotool:  []string{"keyup", xKeycodes[key]},
		injected: rpc.Input{Key: key, Action: rpc.Release},
	}
}

func buttonDown(button string) stroke {
	return stroke{
		xdotool:  []string{"mousedown", xButtons[button]},
		injected: rpc.Mouse{Button: button, Action: rpc.Press},
	}
}

func buttonUp(button string) stroke {
	return stroke{
		xdotool:  []string{"mouseup", xButtons[button]},
		injected: rpc.Mouse{Button: button, Action: rpc.Release},
	}
}

// strokesOn returns input of every kind that xdotool can give. It ends as it must start: with the cursor at 5,5.
func strokesOn(d *desktop) []stroke {
	move := func(x, y int) stroke {
		return stroke{xdotool: d.moveArgs(x, y), injected: rpc.Mouse{X: &x, Y: &y}}
	}
	idle := stroke{xdotool: []string{"getmouselocation"}, injected: rpc.Step{Ticks: 1}}
	scrollDown := stroke{xdotool: []string{"click", "--delay", "0", "5"}, injected: rpc.Wheel{Y: -1}}
	return []stroke{
		// A key is held.
		keyDown("D"), idle, idle, keyUp("D"), idle,
		// Modifiers change or prevent the characters.
		keyDown("Shift"), keyDown("1"), keyDown("D"), keyUp("Shift"), keyUp("1"), keyUp("D"), idle,
		keyDown("Control"), keyDown("D"), keyUp("D"), keyUp("Control"),
		// Two keys overlap.
		keyDown("Left"), keyDown("Space"), keyUp("Left"), keyUp("Space"),
		// Caps Lock goes on for one letter, and off again.
		keyDown("CapsLock"), keyUp("CapsLock"), keyDown("D"), keyUp("D"), keyDown("CapsLock"), keyUp("CapsLock"),
		// The mouse drags, clicks and scrolls.
		move(40, 30), buttonDown("left"), move(0, 0), buttonDown("right"), idle, buttonUp("left"), buttonUp("right"),
		buttonDown("middle"), buttonUp("middle"),
		scrollDown, idle, move(5, 5),
	}
}

func TestInjectedInputIsWhatRealInputGives(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		module := copyDir(t, gamesModule(t, engine))
		run(t, module, nil, "ebipilot", "patch")
		run(t, module, nil, "go", "build", "-o", "game", "./probe")
		d := newDesktop(t)
		d.startByHand(filepath.Join(module, "game"), "-trace")
		if status := call(t, d.game, rpc.Status{}); status.Headless || status.Paused {
			t.Fatalf("the game is not running in a window: %+v", status)
		}
		call(t, d.game, rpc.Pause{})
		d.realMove(5, 5)

		strokes := strokesOn(d)
		actual := traceOf(t, d.game, func() {
			for _, s := range strokes {
				d.realInput(s.xdotool...)
			}
		})
		injected := traceOf(t, d.game, func() {
			for _, s := range strokes {
				must(d.game.Do(t.Context(), s.injected))(t)
			}
		})
		if len(actual) != len(strokes) || !strings.HasPrefix(actual[0], "D:dp:1") {
			t.Fatalf("the real keyboard did not reach the game:\n%s", strings.Join(actual, "\n"))
		}
		for i := range actual {
			if actual[i] != injected[i] {
				t.Errorf("tick %d %v:\n    real %s\ninjected %s", i, strokes[i].xdotool, actual[i], injected[i])
			}
		}
	})
}

// The parts of this test share one game, and each starts from where the one before left it.
func TestModesMergeRealAndInjectedInput(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", gameBinary(t, engine, "probe"), "--", "-trace")
		d.realMove(10, 20)
		checkKeyIsDownWhileEitherSideHoldsIt(t, d)
		checkInjectedCursorWinsUntilReset(t, d)
		checkVirtualPadAndFingerJoinRealDevices(t, d)
		checkModesShutOutOneSide(t, d)
	})
}

func checkKeyIsDownWhileEitherSideHoldsIt(t *testing.T, d *desktop) {
	got := traceOf(t, d.game, func() {
		d.realInput("keydown", "Left")
		call(t, d.game, rpc.Input{Key: "Left", Action: rpc.Press})
		d.realInput("keyup", "Left")
		call(t, d.game, rpc.Input{Key: "Left", Action: rpc.Release})
	})
	// The game sees one press and one release.
	for i, want := range []string{"ArrowLeft:dp:1", "ArrowLeft:d:2", "ArrowLeft:d:3", "ArrowLeft:r:0"} {
		if !strings.HasPrefix(got[i], want) || !strings.HasSuffix(got[i], "@10,20") {
			t.Errorf("tick %d: got %s, want %s at 10,20", i, got[i], want)
		}
	}
}

func checkInjectedCursorWinsUntilReset(t *testing.T, d *desktop) {
	call(t, d.game, rpc.Mouse{X: new(0), Y: new(0)})
	d.realMove(11, 21)
	d.expect("cursor.x == 0 && cursor.y == 0")
	call(t, d.game, rpc.Mouse{Action: rpc.Reset})
	d.expect("cursor.x == 11 && cursor.y == 21")
}

func checkVirtualPadAndFingerJoinRealDevices(t *testing.T, d *desktop) {
	got := traceOf(t, d.game, func() {
		call(t, d.game, rpc.Touch{X: new(1), Y: new(2), DurationTicks: 1, Async: true})
		call(t, d.game, rpc.Gamepad{Action: rpc.Connect, Name: "pad", SDLID: strings.Repeat("0", 32)})
		call(t, d.game, rpc.Gamepad{Action: rpc.Disconnect})
	})
	wantTrace(t, got,
		"T0:dp:1(1,2) +P0(pad,00000000000000000000000000000000,17,4,true) @11,21",
		"T0:r(1,2) -P0 @11,21",
	)
}

func checkModesShutOutOneSide(t *testing.T, d *desktop) {
	call(t, d.game, rpc.Mode{Set: "InjectionOnly"})
	d.realInput("keydown", "d")
	d.expect(`x == 0 && typed == "" && cursor.x == 0`)

	// The real D key is still down.
	call(t, d.game, rpc.Mouse{X: new(99), Y: new(99)})
	call(t, d.game, rpc.Mode{Set: "Passthrough"})
	call(t, d.game, rpc.Step{Ticks: 2})
	d.expect("x == 2 && cursor.x == 11")
	wantError(t, callError(t, d.game, rpc.Input{Key: "A"}), rpc.KindRefused, "Passthrough")
}

func TestPausedWindowShowsThePictureWithoutCallingTheGame(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", gameBinary(t, engine, "probe"))
		call(t, d.game, rpc.Input{Key: "D", DurationTicks: 10})
		eventually(t, "the window shows the red pixel at twice its size", func() bool {
			picture := d.windowPicture()
			isRed := func(x int) bool { return pixelAt(picture, x, 1).R == 0xff }
			return !isRed(19) && isRed(20) && isRed(21) && !isRed(22)
		})
		d.expect("updates == 12 && draws == 12 && layouts == 12")
	})
}

func TestGameStartedByHandKeepsTheEnginesPace(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.startByHand(gameBinary(t, engine, "probe"))
		call(t, d.game, rpc.Input{Key: "D", DurationTicks: 10})
		d.expect("x == 10")
		if call(t, d.game, rpc.Status{}).Paused {
			t.Error("an input verb paused the game")
		}

		updates := call(t, d.game, rpc.Pause{}).Tick
		draws := decodeJSON[int](t, call(t, d.game, rpc.State{Path: "draws"}).Value)
		call(t, d.game, rpc.Step{Ticks: 7})
		d.expect(fmt.Sprintf("updates == %d && draws == %d", updates+7, draws+7))
	})
}
