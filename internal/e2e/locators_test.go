package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestLocatorsPressWhatTheyName(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		g := on.launch(t, "buttons")
		noError(t, g.ClickText("Play"))
		err := callError(t, g.Client(), rpc.Mouse{Text: "Resume", Timeout: new(time.Duration(0))})
		wantError(t, err, rpc.KindTimeout, "is covered by a shape", `with the text "Shop"`)

		draws := call(t, g.Client(), rpc.Scene{Source: "gear"}).Draws
		wantBox := rpc.Box{X: 240, Y: 80, Width: 16, Height: 16}
		if len(draws) != 1 || draws[0].File != "icons/sheet.png" || draws[0].Screen == nil || *draws[0].Screen != wantBox {
			t.Errorf("the draws of the gear are %+v", draws)
		}
		noError(t, g.ClickSprite("gear"))
		file := call(t, g.Client(), rpc.Image{Path: "gear", Output: t.TempDir() + "/"}).Path
		call(t, g.Client(), rpc.Mouse{Image: file})

		if pressed := readState[[]string](t, g, "pressed"); !slices.Equal(pressed, []string{"Play", "gear", "gear"}) {
			t.Errorf("the buttons %q were pressed", pressed)
		}
	})
}

func TestAPersonsClicksSurviveMovedButtons(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		d := newDesktop(t)
		d.launch("--paused", gameBinary(t, engine, "buttons"), "--", "-shift=0")
		call(t, d.game, rpc.Step{Ticks: 10})
		d.realMove(32, 30)
		d.realInput("mousedown", "1")
		d.realInput("mouseup", "1")
		d.realInput(append(d.moveArgs(243, 90), "click", "1")...)
		d.expect(`len(pressed) == 2`)

		script := filepath.Join(t.TempDir(), "clicks.pilot.json")
		run(t, "", d.env, "ebipilot", "replay", "--dump", script)
		recorded := must(os.ReadFile(script))(t)
		noError(t, os.WriteFile(script, bytes.Replace(recorded, []byte("-shift=0"), []byte("-shift=30"), 1), 0o600))
		pressed := decodeJSON[[]string](t, stateAfterScript(t, script, "pressed"))
		if !bytes.Contains(recorded, []byte("-shift=0")) || !slices.Equal(pressed, []string{"Play", "gear"}) {
			t.Errorf("the buttons %q were pressed by\n%s", pressed, recorded)
		}
	})
}
