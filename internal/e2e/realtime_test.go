package e2e

import (
	"slices"
	"strings"
	"testing"
)

// The screenshots take long enough for a game that ran freely to move on between the inputs. The mouse
// moves first in each process, as a window's real cursor would otherwise show in the trace.
const pacedScript = `{"commands": [
	{"mouse": {"x": 1, "y": 1}},
	{"repeat": {"times": 4, "commands": [
		{"input": {"key": "D", "duration_ticks": 2}},
		{"screenshot": {"output": "shot.png", "scale": 4}},
		{"mouse": {"x": 5, "y": 6, "button": "left"}}
	]}},
	{"state": {"path": "trace", "limit": 1000}},
	{"reset": {}},
	{"mouse": {"x": 1, "y": 1}},
	{"input": {"key": "A", "duration_ticks": 2}},
	{"delay": {"ticks": 3}},
	{"state": {"path": "trace", "limit": 1000}}
]}`

func TestAScriptInRealTimeKeepsItsTicks(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	sh.env = append(sh.env, "DISPLAY="+startXvfb(t, "800x600"))
	probe := gameBinary(t, newestEngine(t), "probe")

	type played struct {
		Steps []struct {
			Verb   string
			Result struct {
				Tick  int64
				Value []string
			}
		}
	}
	play := func(flags ...string) (ticks []int64, trace []string) {
		args := []string{"run", "--json", "--seed", "1", "--launch", probe, "--inline", pacedScript}
		out := sh.start(slices.Concat(args, flags, []string{"--", "-trace"})...).wantExit(0)
		for _, step := range decodeJSON[played](t, []byte(out)).Steps {
			ticks = append(ticks, step.Result.Tick)
			trace = append(trace, step.Result.Value...)
		}
		return ticks, trace
	}

	wantTicks, want := play()
	if len(want) == 0 {
		t.Fatal("the game kept no trace")
	}
	for _, flags := range [][]string{{"--realtime"}, {"--realtime", "--headed"}} {
		ticks, trace := play(flags...)
		if !slices.Equal(ticks, wantTicks) {
			t.Errorf("with %v the steps ended at %v, want %v", flags, ticks, wantTicks)
		}
		wantSameTrace(t, strings.Join(flags, " "), trace, want)
	}
}

func TestASuiteInRealTimeKeepsItsTicks(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	// Each input takes three ticks, and the first frame one. A running game would get ahead in the screenshots.
	sh.write("paced.pilot.json", `{"commands": [
		{"repeat": {"times": 4, "commands": [
			{"input": {"key": "D", "duration_ticks": 2}},
			{"screenshot": {"output": "shot.png", "scale": 4}}
		]}},
		{"expect": {"condition": "x == 8 && updates == 13"}}
	]}`)
	probe := gameBinary(t, newestEngine(t), "probe")
	out := sh.start("test", "--json", "--realtime", "--launch", probe).wantExit(0)
	result := decodeJSON[struct{ Tests []struct{ Seed int64 } }](t, []byte(out))
	// A game that is not in real time gets the seed 1.
	if len(result.Tests) != 1 || result.Tests[0].Seed <= 1 {
		t.Errorf("no seed was picked: %s", out)
	}
}
