package e2e

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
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

// afterRecording runs a dumped script, headless and paused, and returns a value at its end.
func afterRecording(t *testing.T, script, path string) json.RawMessage {
	t.Helper()
	whole := decodeJSON[map[string]json.RawMessage](t, must(os.ReadFile(script))(t))
	read := json.RawMessage(fmt.Sprintf(`{"state": {"path": %q, "limit": 1000000}}`, path))
	whole["commands"] = must(json.Marshal(append(decodeJSON[[]json.RawMessage](t, whole["commands"]), read)))(t)
	longer := script + ".json"
	noError(t, os.WriteFile(longer, must(json.Marshal(whole))(t), 0o600))
	out := run(t, t.TempDir(), nil, "ebipilot", "run", "--json", "--timeout", testTimeout.String(), "--deadline", testTimeout.String(), longer)
	steps := decodeJSON[struct {
		Steps []struct{ Result rpc.StateResult }
	}](t, []byte(out)).Steps
	return steps[len(steps)-1].Result.Value
}

func wantSameTrace(t *testing.T, what string, got, want []string) {
	t.Helper()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("%s, tick %d:\n got %s\nwant %s", what, i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%s: %d ticks, want %d", what, len(got), len(want))
	}
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomInput(r *rand.Rand, file string) catalog.Params {
	async, action, ticks := r.IntN(3) > 0, oneOf(r, rpc.Press, rpc.Release, rpc.Hold), 1+r.Int64N(5)
	point := func() *rpc.Point { return &rpc.Point{X: r.IntN(160), Y: r.IntN(120)} }
	key := rpc.Input{Key: oneOf(r, "A", "D", "1", "Shift", "Shift+A", "Ctrl+S", "CapsLock", "Space", "Numpad1"), Action: action, DurationTicks: ticks, Async: async}
	return oneOf[catalog.Params](r, key, key, key, key,
		rpc.Step{Ticks: ticks},
		rpc.Mouse{Button: oneOf(r, "left", "right"), Action: action, DurationTicks: ticks, X: new(r.IntN(3)), Y: new(r.IntN(3)), Async: async},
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
	onEngines(t, func(t *testing.T, engine string) {
		file := filepath.Join(t.TempDir(), "dropped")
		noError(t, os.WriteFile(file, []byte("text"), 0o600))
		for seed := range uint64(3) {
			r := rand.New(rand.NewPCG(seed, 5))
			g := launchProbe(t, engine, testkit.WithArgs("-trace", "-watchful"))
			for range 150 {
				must(g.Client().Do(t.Context(), randomInput(r, file)))(t)
			}
			noError(t, g.Step(1))
			want := readState[[]string](t, g, "trace")
			script := filepath.Join(t.TempDir(), "run.pilot.json")
			noError(t, g.SaveRecording(script))
			wantSameTrace(t, fmt.Sprint("seed ", seed), decodeJSON[[]string](t, afterRecording(t, script, "trace")), want)

			tick := 1 + r.IntN(len(want))
			noError(t, g.RewindToTick(int64(tick)))
			wantSameTrace(t, fmt.Sprint("rewound, seed ", seed), readState[[]string](t, g, "trace"), want[:tick])
		}
	})
}

// randomRealInput is a journal of what no test can do to real devices: another
// keyboard layout, two edges in a tick, a gamepad, a scaled display.
func randomRealInput(r *rand.Rand, ticks int64) journal.Journal {
	j, tracker, s := journal.Journal{Tick: ticks}, journal.NewTracker(), journal.Untouched()
	view := func(tick int64) {
		j.Entries = append(j.Entries, journal.Entry{Tick: tick, View: &virtual.View{
			Width: 200 + 100*r.Float64(), Height: 150.5, Scale: oneOf(r, 1.25, 2), MonitorWidth: 1000 + r.IntN(2), MonitorHeight: 700,
		}})
	}
	view(0)
	for tick := int64(1); tick < ticks; tick++ {
		for c := range virtual.Control(virtual.ControlCount) {
			*s.Switch(c) &= virtual.Down
		}
		s.Chars, s.WheelY = nil, 0
		for range r.IntN(3) {
			k, _ := keys.Parse(oneOf(r, "A", "Q", "ShiftLeft", "CapsLock", "Numpad1"))
			c := s.Switch(oneOf(r, virtual.Key(k), virtual.Key(k), virtual.Button(0)))
			switch r.IntN(12) {
			case 0:
				*c |= virtual.Pressed | virtual.Released
			case 1:
				s.Chars = append(s.Chars, oneOf(r, 'a', 'q', 'ß'))
			case 2:
				s.CursorX, s.CursorY, s.WheelY = 200*r.Float64()-20, 99*r.Float64(), r.Float64()
			case 3:
				s.Focus, s.CapsLock = oneOf(r, virtual.Focused, virtual.Blurred), !s.CapsLock
			case 4:
				view(tick)
			case 5, 6:
				pad := virtual.Pad{ID: 1, Name: "Pad", SDLID: strings.Repeat("1", 32), Standard: true, Copy: true, RawButtons: 15, RawAxes: 6}
				pad.Buttons[r.IntN(15)], pad.Axes[5], pad.StandardButtons[6], pad.StandardAxes[1] = 1, -r.Float64(), r.Float64(), r.Float64()
				s.Pads = oneOf(r, []virtual.Pad{pad}, []virtual.Pad{pad}, nil)
			default:
				*c ^= virtual.Down
			}
		}
		if change := tracker.Note(&s); change != nil {
			j.Entries = append(j.Entries, journal.Entry{Tick: tick, Real: change})
		}
	}
	return j
}

func TestAnyRealInputReplaysExactly(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		const ticks = 1000
		g := launchProbe(t, engine, testkit.WithArgs("-trace", "-watchful"))
		record, _ := must(rundir.Open())(t).Load(g.PID())
		noError(t, g.Shutdown())
		noError(t, os.WriteFile(record.Journal, must(randomRealInput(rand.New(rand.NewPCG(1, 2)), ticks).Encode())(t), 0o600))
		noError(t, g.RewindToTick(ticks))
		want := readState[[]string](t, g, "trace")
		for _, part := range []string{"+P1(Pad,11111111111111111111111111111111,15,6,true)", "P1a5=-", "P1B6:", "P1b14:", "ß", "blurred", "window=", "Q:"} {
			if !strings.Contains(strings.Join(want, "\n"), part) {
				t.Errorf("the game never saw %s", part)
			}
		}
		script := filepath.Join(t.TempDir(), "run.pilot.json")
		noError(t, g.SaveRecording(script))
		wantSameTrace(t, "the script", decodeJSON[[]string](t, afterRecording(t, script, "trace")), want)
	})
}

func TestPlayInAWindowReplaysHeadless(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		length := 3 * time.Second
		if everyRelease {
			length = time.Minute
		}
		d := newDesktop(t)
		d.launch(gameBinary(t, engine, "chance"), "--", "-watchful")
		pid, r := call(t, d.game, rpc.Status{}).PID, rand.New(rand.NewPCG(3, 4))
		number := func(from, to int) string { return strconv.Itoa(from + r.IntN(to-from)) }
		for start := time.Now(); time.Since(start) < length; {
			d.xdotool("keydown", "d", "mousemove", "--window", d.window, number(0, 300), number(0, 200), "click", "--delay", "5", oneOf(r, "1", "4"))
			d.xdotool("type", "--delay", number(1, 30), "aB ")
			switch r.IntN(4) {
			case 0:
				d.xdotool("windowsize", d.window, number(300, 400), number(200, 300))
			case 1: // The game misses frames while its input piles up, and then hurries.
				noError(t, syscall.Kill(pid, syscall.SIGSTOP))
				d.xdotool("key", "--delay", "60", "Left", "Left")
				noError(t, syscall.Kill(pid, syscall.SIGCONT))
			case 2:
				call(t, d.game, rpc.Input{Key: "D", DurationTicks: 3})
			}
			d.xdotool("keyup", "d")
		}
		tick := call(t, d.game, rpc.Pause{}).Tick
		d.expect("x > 0 && presses > 3")
		want := outcomeOf(t, d.game)
		script := filepath.Join(t.TempDir(), "run.pilot.json")
		run(t, "", d.env, "ebipilot", "replay", "--dump", script)
		if got, want := afterRecording(t, script, "sum"), call(t, d.game, rpc.State{Path: "sum"}).Value; string(got) != string(want) {
			t.Errorf("the sum is %s, want %s, after\n%s", got, want, must(os.ReadFile(script))(t))
		}
		call(t, d.game, rpc.Rewind{To: strconv.FormatInt(tick, 10)})
		want.wantSame(t, "rewound in the window", outcomeOf(t, d.game))
	})
}
