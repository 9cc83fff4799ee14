package watchdog

import (
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// stackOf returns frames of these functions. Each is at line 7 of a file named for it.
func stackOf(functions ...string) string {
	var lines []string
	for _, function := range functions {
		name := function[strings.LastIndex(function, ".")+1:]
		lines = append(lines, function+"(0xc000010000, {0x1, 0x2})", "\t/home/a b/"+name+".go:7 +0x1d")
	}
	return strings.Join(lines, "\n")
}

func TestGameFramesAndPlace(t *testing.T) {
	const (
		gameForUI = protocol.EngineModule + ".(*gameForUI).Update"
		drawImage = protocol.EngineModule + ".(*Image).DrawImage"
		uiTick    = protocol.EngineModule + "/internal/ui.(*piloted).tick"
		example   = protocol.EngineModule + "/examples/2048/2048.(*Board).Move"
		frame     = protocol.Module + "/rpc/agent.(*Agent).Frame"
		ask       = protocol.Module + "/rpc/agent.Ask"
		run       = protocol.GameSide + "/loop.(*Loop).Run"
		idle      = protocol.GameSide + "/loop.(*Loop).idle"
		command   = protocol.GameSide + "/verbs.callCommand"
		layerDraw = protocol.GameSide + "/scene.(*Layer).Draw"
	)
	cases := []struct {
		name string
		// above and below are cut off, and kept stays.
		above, kept, below []string
		place              string
	}{
		{
			name:  "a panic in Update",
			above: []string{"runtime/debug.Stack", run, "panic"},
			kept:  []string{"strings.Repeat", "mygame/field.explode", "main.(*Game).Update"},
			below: []string{gameForUI, run, uiTick, frame, "main.main"},
			place: "explode.go:7",
		},
		{
			name:  "a panic while panicking",
			above: []string{"panic", "main.cleanUp", "panic"},
			kept:  []string{example},
			below: []string{gameForUI, frame},
			place: "Move.go:7",
		},
		{
			name:  "a custom command",
			kept:  []string{"main.heal"},
			below: []string{command, run, uiTick, frame, "main.main"},
			place: "heal.go:7",
		},
		{
			name:  "the game calling into the agent",
			kept:  []string{layerDraw, ask, drawImage, "main.paint"},
			below: []string{command, run, frame, "main.main"},
			place: "paint.go:7",
		},
		{
			name:  "the engine alone",
			kept:  []string{"runtime.cgocall", uiTick},
			below: []string{run, frame, "main.main"},
		},
		{
			name:  "the agent alone",
			kept:  []string{idle},
			below: []string{run, frame, "main.main"},
		},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			all := append(append(c.above, c.kept...), c.below...)
			got := GameFrames("goroutine 1 [running]:\n" + stackOf(all...) + "\n")
			if want := stackOf(c.kept...); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
			if place := placeOf(got); place != c.place {
				t.Errorf("the place is %q, want %q", place, c.place)
			}
		})
	}
}

func TestLinesThatAreNoCallsHaveNoPlace(t *testing.T) {
	stack := stackOf("time.Sleep") + "\n...12 frames elided...\ncreated by main.(*Game).run in goroutine 1\n\t/a/run.go:3"
	if got := GameFrames("goroutine 9 [sleep]:\n" + stack); got != stack {
		t.Errorf("got\n%s", got)
	}
	if place := placeOf(stack); place != "" {
		t.Errorf("the place is %q", place)
	}
}

func TestNoTracebackGivesNoFrames(t *testing.T) {
	if got := GameFrames(tracebackOf("")); got != "" {
		t.Errorf("got %q", got)
	}
}
