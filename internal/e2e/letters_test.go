package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
	"github.com/ebipilot/ebipilot/testkit"
)

// lettersModule returns the game in testdata/letters as a tidy module on an engine version.
func lettersModule(t *testing.T, engine string) string {
	t.Helper()
	files := must(fork.Read(os.DirFS("testdata/letters")))(t)
	files["go.mod"] = fmt.Appendf(nil, gamesGoMod+"require %s v0.0.9-alpha.5\n",
		protocol.EngineModule, engine, protocol.EtxtModule)
	delete(files, "go.sum")
	return tidyModule(t, files)
}

func TestTextDrawnLetterByLetter(t *testing.T) {
	onPlatforms(t, func(t *testing.T, on platform) {
		dir := lettersModule(t, on.engine)
		g := launchTarget(t, dir, testkit.WithLaunch(script.Launch{Browser: on.browser, Fonts: []script.Font{
			{Image: "sheet", Letters: "EILSV3", Cell: "8x8"},
			{Image: filepath.Join(dir, "font.png"), Letters: "1UP", Cell: "8x8"},
			{Image: "shet", Letters: "A", Cell: "8x8"},
		}}))

		result := call(t, g.Client(), rpc.Text{})
		var texts []string
		for _, line := range result.Texts {
			texts = append(texts, line.Text)
		}
		want := []string{
			"Hello, little world!", "Press Start to play", "Old glyphs", "LIVES 3", "1UP",
			"You found the", "silver key", "Don’t save…",
		}
		if !slices.Equal(texts, want) {
			t.Errorf("got %q", texts)
		}
		if !strings.HasPrefix(result.Warning, "the font shet is not read: ") || strings.Contains(result.Warning, "font.png") {
			t.Errorf("the warning is %q", result.Warning)
		}

		noError(t, g.Expect(`text("found the silver key") && text("Don't save...") && !text("LIVES 2")`))
		noError(t, g.ClickText("LIVES"))
		if clicked := readState[image.Point](t, g, "clicked"); clicked != image.Pt(30, 114) {
			t.Errorf("the click was at %v", clicked)
		}
		checkRecordedFonts(t, g, filepath.Join(dir, "font.png"))
	})
}

// checkRecordedFonts checks that a recording of the letters game has its fonts, and can find the one that is a file.
func checkRecordedFonts(t *testing.T, g *testkit.Game, file string) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "letters.pilot.json")
	noError(t, g.SaveRecording(path))
	fonts := must(script.Parse(path, must(os.ReadFile(path))(t)))(t).Launch.Fonts
	if len(fonts) != 3 || fonts[0].Image != "sheet" || gocmd.AbsPath(dir, fonts[1].Image) != file {
		t.Errorf("the recording has the fonts %+v", fonts)
	}
}
