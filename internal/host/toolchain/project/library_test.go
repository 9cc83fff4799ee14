package project

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

const etxtRenderer = `package etxt

func (r *Renderer) fractDraw(target any, text string) {}
func (r *Renderer) getGlyphIndex(codePoint rune) int { return 1 }
func (r *Renderer) loadGlyphMask(index int, origin point) any { return nil }
`

const gameWithEtxt = "module game\ngo 1.22\nrequire " + protocol.EtxtModule + " v0.0.9\n"

func TestAnEtxtInTheProjectIsHookedByAnOverlay(t *testing.T) {
	const vendored = "vendor/" + protocol.EtxtModule + "/renderer.go"
	for source, files := range map[string]map[string]string{
		"etxt/renderer.go": {"go.mod": gameWithEtxt + "replace " + protocol.EtxtModule + " => ./etxt\n"},
		vendored:           {"go.mod": gameWithEtxt, "vendor/modules.txt": "# " + protocol.EtxtModule + " v0.0.9\n"},
	} {
		files[source] = etxtRenderer
		p := inspect(t, newFolder(t, files), "")
		var changes plan
		check(t, p.planLibraries(t.Context(), &changes, func(said string) { t.Error(said) }))

		hooked, err := os.ReadFile(changes.overlay[filepath.Join(p.Root, source)])
		check(t, err)
		if !strings.Contains(string(hooked), "pilotBegin") || len(changes.redirects) > 0 {
			t.Errorf("%s has the redirects %v, and becomes\n%s", source, changes.redirects, hooked)
		}
	}
}

func TestAnEtxtThatTheHooksDoNotFitIsBuiltAsItIs(t *testing.T) {
	dir := newFolder(t, map[string]string{
		"go.mod":           gameWithEtxt + "replace " + protocol.EtxtModule + " => ./etxt\n",
		"etxt/renderer.go": strings.ReplaceAll(etxtRenderer, "fractDraw", "DrawFract"),
	})
	var changes plan
	var said string
	check(t, inspect(t, dir, "").planLibraries(t.Context(), &changes, func(text string) { said = text }))
	const want = "text drawn with etxt v0.0.9 cannot be read: it has no method Renderer.fractDraw"
	if said != want || len(changes.overlay) > 0 {
		t.Errorf("it said %q, and made the overlay %v", said, changes.overlay)
	}
}
