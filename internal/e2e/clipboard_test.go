package e2e

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/testkit"
)

// The hooks are in the libraries and not in the engine, so one engine version is enough.
func TestAHeadlessGameCopiesAndPastes(t *testing.T) {
	t.Parallel()
	const pasted = "naïve\n鍵"
	g := launchTarget(t, must(filepath.Abs("testdata/clipboard"))(t))
	wantClipboard(t, g, "from init")

	noError(t, g.SetClipboard(pasted))
	noError(t, g.HoldKey("V", 1))
	// Watch looks once in each second of the game's time.
	noError(t, g.Step(70))
	noError(t, g.Checkpoint("pasted"))
	noError(t, g.HoldKey("C", 1))
	wantClipboard(t, g, "copied")

	wantPasted := func() {
		t.Helper()
		wantClipboard(t, g, pasted)
		seen := append(readState[[]string](t, g, "pasted"), readState[[]string](t, g, "watched")...)
		if !slices.Equal(seen, []string{pasted, pasted, pasted}) {
			t.Errorf("ReadAll, Read and Watch gave %q", seen)
		}
	}
	noError(t, g.Rewind("pasted"))
	wantPasted()

	recording := filepath.Join(t.TempDir(), "paste.pilot.json")
	noError(t, g.SaveRecording(recording))
	noError(t, g.Reset())
	wantClipboard(t, g, "from init")
	noError(t, g.RunScript(recording))
	wantPasted()
}

func wantClipboard(t *testing.T, g *testkit.Game, want string) {
	t.Helper()
	if got := must(g.Clipboard())(t); got.Text != want || got.Warning != "" {
		t.Errorf("the clipboard has %+v, want %q", got, want)
	}
}
