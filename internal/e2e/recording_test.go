package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// stateAfterScript runs a saved recording in a new game, headless and paused, and returns the value at a path at
// its end.
func stateAfterScript(t *testing.T, file, path string) json.RawMessage {
	t.Helper()
	script := decodeJSON[map[string]json.RawMessage](t, must(os.ReadFile(file))(t))
	commands := decodeJSON[[]json.RawMessage](t, script["commands"])
	commands = append(commands, fmt.Appendf(nil, `{"state": {"path": %q, "limit": 1000000}}`, path))
	script["commands"] = must(json.Marshal(commands))(t)
	// The longer script stays in the same folder, which the paths in its launch block start from.
	longer := file + ".json"
	noError(t, os.WriteFile(longer, must(json.Marshal(script))(t), 0o600))

	timeout := testTimeout.String()
	out := run(t, t.TempDir(), nil, "ebipilot", "run", "--json", "--timeout", timeout, "--deadline", timeout, longer)
	type runResult struct {
		Steps []struct{ Result rpc.StateResult }
	}
	steps := decodeJSON[runResult](t, []byte(out)).Steps
	return steps[len(steps)-1].Result.Value
}

// traceOfRecording saves a probe's recording, runs it in a new game, and returns that game's trace.
func traceOfRecording(t *testing.T, g *testkit.Game) []string {
	t.Helper()
	script := filepath.Join(t.TempDir(), "run.pilot.json")
	noError(t, g.SaveRecording(script))
	return decodeJSON[[]string](t, stateAfterScript(t, script, "trace"))
}

// randomCommand returns a command of any kind that is recorded. A drop drops file.
func randomCommand(r *rand.Rand, file string) catalog.Params {
	async := r.IntN(3) > 0
	action := oneOf(r, rpc.Press, rpc.Release, rpc.Hold)
	ticks := 1 + r.Int64N(5)
	point := func() *rpc.Point { return &rpc.Point{X: r.IntN(160), Y: r.IntN(120)} }
	key := rpc.Input{
		Key:           oneOf(r, "A", "D", "1", "Shift", "Shift+A", "Ctrl+S", "CapsLock", "Space", "Numpad1"),
		Action:        action,
		DurationTicks: ticks,
		Async:         async,
	}
	return oneOf[catalog.Params](r,
		key, key, key, key,
		rpc.Step{Ticks: ticks},
		rpc.Mouse{
			Button:        oneOf(r, "left", "right"),
			Action:        action,
			DurationTicks: ticks,
			X:             new(r.IntN(3)),
			Y:             new(r.IntN(3)),
			Async:         async,
		},
		rpc.Mouse{DX: 1 + r.IntN(9), Async: async},
		rpc.Mouse{Action: rpc.Reset, Async: async},
		rpc.Wheel{Y: r.Float64(), Async: async},
		rpc.Drag{From: point(), To: point(), Ticks: ticks, Async: async},
		rpc.Type{Text: oneOf(r, "Hi!", "é世"), AtOnce: r.IntN(2) == 0, Async: async},
		rpc.Touch{ID: r.IntN(3), From: point(), To: point(), Ticks: ticks, Async: async},
		rpc.Touch{ID: r.IntN(3), Action: oneOf(r, rpc.Press, rpc.Release), From: point(), Async: async},
		rpc.Gamepad{Button: oneOf(r, "RightBottom", "3"), Action: action, DurationTicks: ticks, Async: async},
		rpc.Gamepad{Stick: "left", X: r.Float64(), Async: async},
		rpc.Window{Action: oneOf(r, rpc.Focus, rpc.Blur, rpc.Reset), Async: async},
		rpc.Drop{Path: []string{file}, Async: async},
		rpc.ReleaseAll{Async: async},
		rpc.Resize{Width: 100 + r.IntN(99), Height: 100},
		rpc.Set{Path: "x", Value: json.RawMessage(strconv.Itoa(r.IntN(99)))},
		rpc.Timeline{Events: rpc.Schedule{{At: 1, Input: key}, {At: 2, Input: rpc.Wheel{X: 1}}}, Async: async},
	)
}

func TestAnyCommandsReplayAndRewindExactly(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		file := filepath.Join(t.TempDir(), "dropped")
		writeFile(t, file, "text")
		for seed := range uint64(3) {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				r := rand.New(rand.NewPCG(seed, 5))
				g := on.launch(t, "probe", testkit.WithArgs("-trace", "-watchful"))
				for range 150 {
					must(g.Client().Do(t.Context(), randomCommand(r, file)))(t)
				}
				noError(t, g.Step(1))
				want := readState[[]string](t, g, "trace")
				wantSameTrace(t, "the recording", traceOfRecording(t, g), want)

				tick := 1 + r.IntN(len(want))
				noError(t, g.RewindToTick(int64(tick)))
				wantSameTrace(t, "the rewound game", readState[[]string](t, g, "trace"), want[:tick])
			})
		}
	})
}

// randomJournal returns a journal of real input that no test can give to real devices: another keyboard layout,
// two edges in a tick, a gamepad, a scaled display.
func randomJournal(r *rand.Rand, ticks int64) journal.Journal {
	j := journal.Journal{Tick: ticks}
	j.Entries = append(j.Entries, journal.Entry{Tick: 0, View: randomView(r)})
	tracker := journal.NewTracker()
	devices := journal.Untouched()
	for tick := int64(1); tick < ticks; tick++ {
		// Edges, characters and the wheel last for one tick.
		for control := range virtual.Control(virtual.ControlCount) {
			*devices.Switch(control) &= virtual.Down
		}
		devices.Chars = nil
		devices.WheelY = 0

		for range r.IntN(3) {
			if view := changeAtRandom(r, &devices); view != nil {
				j.Entries = append(j.Entries, journal.Entry{Tick: tick, View: view})
			}
		}
		if change := tracker.Note(&devices); change != nil {
			j.Entries = append(j.Entries, journal.Entry{Tick: tick, Real: change})
		}
	}
	return j
}

// changeAtRandom makes one change to the devices and returns nil, or else returns a new view.
func changeAtRandom(r *rand.Rand, devices *virtual.Snapshot) *virtual.View {
	key, _ := keys.Parse(oneOf(r, "A", "Q", "ShiftLeft", "CapsLock", "Numpad1"))
	control := oneOf(r, virtual.Key(key), virtual.Key(key), virtual.Button(0))
	switch r.IntN(12) {
	case 0:
		*devices.Switch(control) |= virtual.Pressed | virtual.Released
	case 1:
		devices.Chars = append(devices.Chars, oneOf(r, 'a', 'q', 'ß'))
	case 2:
		devices.CursorX = 200*r.Float64() - 20
		devices.CursorY = 99 * r.Float64()
		devices.WheelY = r.Float64()
	case 3:
		devices.Focus = oneOf(r, virtual.Focused, virtual.Blurred)
		devices.CapsLock = !devices.CapsLock
	case 4:
		return randomView(r)
	case 5, 6:
		connected := []virtual.Pad{randomPad(r)}
		devices.Pads = oneOf(r, connected, connected, nil)
	default:
		*devices.Switch(control) ^= virtual.Down
	}
	return nil
}

func randomView(r *rand.Rand) *virtual.View {
	return &virtual.View{
		Width:         200 + 100*r.Float64(),
		Height:        150.5,
		Scale:         oneOf(r, 1.25, 2),
		MonitorWidth:  1000 + r.IntN(2),
		MonitorHeight: 700,
	}
}

func randomPad(r *rand.Rand) virtual.Pad {
	pad := virtual.Pad{
		ID:         1,
		Name:       "Pad",
		SDLID:      strings.Repeat("1", 32),
		Standard:   true,
		Copy:       true,
		RawButtons: 15,
		RawAxes:    6,
	}
	pad.Buttons[r.IntN(15)] = 1
	pad.Axes[5] = -r.Float64()
	pad.StandardButtons[6] = r.Float64()
	pad.StandardAxes[1] = r.Float64()
	return pad
}

func TestAnyRealInputReplaysExactly(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const ticks = 1000
		// The game's journal is swapped for a made-up one, which a rewind then plays as real input.
		g := launchProbe(t, engine, testkit.WithArgs("-trace", "-watchful"))
		runtimeDir := must(rundir.Open())(t)
		record, _ := runtimeDir.Load(g.PID())
		noError(t, g.Shutdown())
		madeUp := randomJournal(rand.New(rand.NewPCG(1, 2)), ticks)
		noError(t, os.WriteFile(record.Journal, must(madeUp.Encode())(t), 0o600))
		noError(t, g.RewindToTick(ticks))

		want := readState[[]string](t, g, "trace")
		wantContains(t, "what the game saw", strings.Join(want, "\n"),
			"+P1(Pad,11111111111111111111111111111111,15,6,true)",
			"P1a5=-",
			"P1B6:",
			"P1b14:",
			"ß",
			"blurred",
			"window=",
			"Q:",
		)
		wantSameTrace(t, "the recording", traceOfRecording(t, g), want)
	})
}

// playByHand uses the real keyboard and mouse at random for some time, with some resizes, hiccups and injected keys.
func playByHand(t *testing.T, d *desktop, length time.Duration) {
	t.Helper()
	pid := call(t, d.game, rpc.Status{}).PID
	r := rand.New(rand.NewPCG(3, 4))
	between := func(from, to int) string { return strconv.Itoa(from + r.IntN(to-from)) }
	start := time.Now()
	for time.Since(start) < length {
		d.xdotool(
			"keydown", "d",
			"mousemove", "--window", d.window, between(0, 300), between(0, 200),
			"click", "--delay", "5", oneOf(r, "1", "4"), // Button 4 is the wheel.
		)
		d.xdotool("type", "--delay", between(1, 30), "aB ")
		switch r.IntN(4) {
		case 0:
			d.xdotool("windowsize", d.window, between(300, 400), between(200, 300))
		case 1:
			// The game misses frames while its input piles up, and then hurries.
			noError(t, suspendProcess(pid))
			d.xdotool("key", "--delay", "60", "Left", "Left")
			noError(t, resumeProcess(pid))
		case 2:
			call(t, d.game, rpc.Input{Key: "D", DurationTicks: 3})
		}
		d.xdotool("keyup", "d")
	}
}

func TestPlayInAWindowReplaysHeadless(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		length := 3 * time.Second
		if everyRelease {
			length = time.Minute
		}
		d := newDesktop(t)
		d.launch(gameBinary(t, engine, "chance"), "--", "-watchful")
		playByHand(t, d, length)
		tick := call(t, d.game, rpc.Pause{}).Tick
		d.expect("x > 0 && presses > 3")
		played := outcomeOf(t, d.game)

		script := filepath.Join(t.TempDir(), "run.pilot.json")
		run(t, "", d.env, "ebipilot", "replay", "--dump", script)
		gotSum := stateAfterScript(t, script, "sum")
		wantSum := call(t, d.game, rpc.State{Path: "sum"}).Value
		if !bytes.Equal(gotSum, wantSum) {
			t.Errorf("the sum is %s, want %s, after\n%s", gotSum, wantSum, readFile(t, script))
		}

		call(t, d.game, rpc.Rewind{To: strconv.FormatInt(tick, 10)})
		played.wantSame(t, "rewound in the window", outcomeOf(t, d.game))
	})
}
