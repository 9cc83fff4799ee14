package e2e

import (
	"bufio"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// desktop is an X server of the test's own, with one game's window on it.
type desktop struct {
	t      *testing.T
	env    []string
	window string
	game   *rpc.Client
}

func newDesktop(t *testing.T) *desktop {
	t.Helper()
	// A long delay keeps a held key from repeating its character.
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "800x600x24", "-nolisten", "tcp", "-noreset", "-ardelay", "60000")
	out := must(xvfb.StdoutPipe())(t)
	noError(t, xvfb.Start())
	t.Cleanup(func() {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	})
	number := must(bufio.NewReader(out).ReadString('\n'))(t)
	d := &desktop{t: t, env: []string{"DISPLAY=:" + strings.TrimSpace(number), rundir.EnvDir + "=" + shortTempDir(t)}}
	d.env = append(d.env, rundir.EnvSocket+"="+filepath.Join(shortTempDir(t), "game.sock"))
	return d
}

// startByHand runs a program as a person would.
func (d *desktop) startByHand(program string, args ...string) {
	cmd := exec.Command(program, args...)
	cmd.Env = append(cmd.Environ(), d.env...)
	noError(d.t, cmd.Start())
	d.t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	d.attach()
}

func (d *desktop) launch(args ...string) {
	run(d.t, "", d.env, append([]string{"ebipilot", "launch", "--timeout", testTimeout.String()}, args...)...)
	d.t.Cleanup(func() {
		cmd := exec.Command("ebipilot", "exit")
		cmd.Env = append(cmd.Environ(), d.env...)
		_ = cmd.Run() // The game may have ended by itself.
	})
	d.attach()
}

func (d *desktop) attach() {
	_, socket, _ := strings.Cut(d.env[2], "=")
	eventually(d.t, "the game listens", func() bool { return rundir.Listening(socket) })
	d.game = must(rpc.Dial(socket))(d.t)
	d.game.Deadline = testTimeout
	d.window = strings.TrimSpace(d.xdotool("search", "--sync", "--onlyvisible", "--name", "^probe$"))
	d.xdotool("windowfocus", "--sync", d.window)
}

func (d *desktop) xdotool(args ...string) string {
	d.t.Helper()
	return run(d.t, "", d.env, append([]string{"timeout", "120", "xdotool"}, args...)...)
}

// real does something to the real devices and runs one tick. Each request is
// served in a frame of its own, and every frame reads the X server's events, so
// a few requests make sure that the game has them.
func (d *desktop) real(args ...string) {
	d.t.Helper()
	d.xdotool(args...)
	for range 3 {
		call(d.t, d.game, rpc.GetMousePosition{})
	}
	call(d.t, d.game, rpc.Step{Ticks: 1})
}

// realMove puts the real cursor at a logical position; the window is twice the screen.
func (d *desktop) realMove(x, y int) {
	d.t.Helper()
	d.real("mousemove", "--window", d.window, strconv.Itoa(2*x), strconv.Itoa(2*y))
}

func (d *desktop) expect(condition string) {
	d.t.Helper()
	call(d.t, d.game, rpc.Expect{Condition: condition})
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

		// Each stroke is a tick: xdotool's words for it, and ours.
		type stroke struct {
			real     string
			injected func()
		}
		key := func(action rpc.Action, keycode, name string) stroke {
			verb := map[rpc.Action]string{rpc.Press: "keydown", rpc.Release: "keyup"}[action]
			return stroke{verb + " " + keycode, func() { call(t, d.game, rpc.Input{Key: name, Action: action}) }}
		}
		button := func(action rpc.Action, number, name string) stroke {
			verb := map[rpc.Action]string{rpc.Press: "mousedown", rpc.Release: "mouseup"}[action]
			return stroke{verb + " " + number, func() { call(t, d.game, rpc.Mouse{Button: name, Action: action}) }}
		}
		move := func(x, y int) stroke {
			return stroke{"mousemove --window " + d.window + " " + strconv.Itoa(2*x) + " " + strconv.Itoa(2*y),
				func() { call(t, d.game, rpc.Mouse{X: &x, Y: &y}) }}
		}
		idle := stroke{"getmouselocation", func() { call(t, d.game, rpc.Step{Ticks: 1}) }}
		// X key codes, so that xdotool adds no modifier of its own.
		const keyD, key1, shift, control, left, space, capsLock = "40", "10", "50", "37", "113", "65", "66"
		strokes := []stroke{
			key(rpc.Press, keyD, "D"), idle, idle, key(rpc.Release, keyD, "D"), idle,
			key(rpc.Press, shift, "Shift"), key(rpc.Press, key1, "1"), key(rpc.Press, keyD, "D"),
			key(rpc.Release, shift, "Shift"), key(rpc.Release, key1, "1"), key(rpc.Release, keyD, "D"), idle,
			key(rpc.Press, control, "Control"), key(rpc.Press, keyD, "D"), key(rpc.Release, keyD, "D"), key(rpc.Release, control, "Control"),
			key(rpc.Press, left, "Left"), key(rpc.Press, space, "Space"), key(rpc.Release, left, "Left"), key(rpc.Release, space, "Space"),
			key(rpc.Press, capsLock, "CapsLock"), key(rpc.Release, capsLock, "CapsLock"), key(rpc.Press, keyD, "D"), key(rpc.Release, keyD, "D"),
			key(rpc.Press, capsLock, "CapsLock"), key(rpc.Release, capsLock, "CapsLock"),
			move(40, 30), button(rpc.Press, "1", "left"), move(0, 0), button(rpc.Press, "3", "right"), idle,
			button(rpc.Release, "1", "left"), button(rpc.Release, "3", "right"), button(rpc.Press, "2", "middle"), button(rpc.Release, "2", "middle"),
			{"click --delay 0 5", func() { call(t, d.game, rpc.Wheel{Y: -1}) }}, idle, move(5, 5),
		}

		call(t, d.game, rpc.Pause{})
		d.realMove(5, 5)
		actual := traceOf(t, d.game, func() {
			for _, s := range strokes {
				d.real(strings.Fields(s.real)...)
			}
		})
		injected := traceOf(t, d.game, func() {
			for _, s := range strokes {
				s.injected()
			}
		})
		if !strings.HasPrefix(actual[0], "D:dp:1") || len(actual) != len(strokes) {
			t.Fatalf("the real keyboard did not reach the game:\n%s", strings.Join(actual, "\n"))
		}
		for i := range actual {
			if actual[i] != injected[i] {
				t.Errorf("tick %d (%s):\n    real %s\ninjected %s", i, strokes[i].real, actual[i], injected[i])
			}
		}
	})
}

func TestModesMergeRealAndInjectedInput(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", gameBinary(t, engine, "probe"), "--", "-trace")
		d.realMove(10, 20)

		// By default a key is down while either side holds it, with one pair of edges.
		got := traceOf(t, d.game, func() {
			d.real("keydown", "Left")
			call(t, d.game, rpc.Input{Key: "Left", Action: rpc.Press})
			d.real("keyup", "Left")
			call(t, d.game, rpc.Input{Key: "Left", Action: rpc.Release})
		})
		for i, want := range []string{"ArrowLeft:dp:1", "ArrowLeft:d:2", "ArrowLeft:d:3", "ArrowLeft:r:0"} {
			if !strings.HasPrefix(got[i], want) || !strings.HasSuffix(got[i], "@10,20") {
				t.Errorf("tick %d: got %s, want %s at 10,20", i, got[i], want)
			}
		}
		call(t, d.game, rpc.Mouse{X: new(0), Y: new(0)})
		d.realMove(11, 21)
		d.expect("cursor.x == 0 && cursor.y == 0")
		call(t, d.game, rpc.Mouse{Action: rpc.Reset})
		d.expect("cursor.x == 11 && cursor.y == 21")

		// Virtual pads and fingers sit beside the window's real devices.
		wantTrace(t, traceOf(t, d.game, func() {
			call(t, d.game, rpc.Touch{X: new(1), Y: new(2), DurationTicks: 1, Async: true})
			call(t, d.game, rpc.Gamepad{Action: rpc.Connect, Name: "pad", SDLID: strings.Repeat("0", 32)})
			call(t, d.game, rpc.Gamepad{Action: rpc.Disconnect})
		}), "T0:dp:1(1,2) +P0(pad,00000000000000000000000000000000,17,4,true) @11,21", "T0:r(1,2) -P0 @11,21")

		call(t, d.game, rpc.Mode{Set: "InjectionOnly"})
		d.real("keydown", "d")
		d.expect(`x == 0 && typed == "" && cursor.x == 0`)

		call(t, d.game, rpc.Mouse{X: new(99), Y: new(99)})
		call(t, d.game, rpc.Mode{Set: "Passthrough"})
		call(t, d.game, rpc.Step{Ticks: 2})
		d.expect("x == 2 && cursor.x == 11")
		_, err := rpc.Call(t.Context(), d.game, rpc.Input{Key: "A"})
		wantError(t, err, rpc.KindRefused, "Passthrough")
	})
}

func TestPausedWindowShowsThePictureWithoutCallingTheGame(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", gameBinary(t, engine, "probe"))
		call(t, d.game, rpc.Input{Key: "D", DurationTicks: 10})
		eventually(t, "the window shows the red pixel at twice its size", func() bool {
			picture := must(png.Decode(strings.NewReader(run(t, "", d.env, "import", "-silent", "-window", d.window, "png24:-"))))(t)
			reds := make([]bool, 4)
			for i := range reds {
				r, _, _, _ := picture.At(19+i, 1).RGBA()
				reds[i] = r == 0xffff
			}
			return slices.Equal(reds, []bool{false, true, true, false})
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
		before := call(t, d.game, rpc.Pause{}).Tick
		draws := decodeJSON[int](t, call(t, d.game, rpc.State{Path: "draws"}).Value)
		call(t, d.game, rpc.Step{Ticks: 7})
		d.expect("updates == " + strconv.FormatInt(before+7, 10) + " && draws == " + strconv.Itoa(draws+7))
	})
}
