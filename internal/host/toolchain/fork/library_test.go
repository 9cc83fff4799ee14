package fork

import (
	"bytes"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// etxtShape has the methods that the hooks go in. The placeholder is for those that differ between releases.
const etxtShape = `package etxt

type Renderer struct{}
type GlyphMask = *int
type point struct{ Y int32 }

func (r *Renderer) fractDraw(target *int, text string, x, y int32) {
	r.getGlyphIndex('a')
}

VARYING
`

const olderEtxt = `
func (r *Renderer) getGlyphIndex(codePoint rune) uint16 { return 1 }
func (r *Renderer) loadGlyphMask(font *int, index uint16, origin point) GlyphMask { return nil }`

const newerEtxt = `
func (r *Renderer) fractDrawWithWrap(target *int, text string, x, y, limit int32) {}
func (r *Renderer) getGlyphIndex(codePoint rune) (index uint16, skip bool) { return 1, false }
func (r *Renderer) loadGlyphMask(index uint16, origin point) GlyphMask {
	return nil
}`

func etxtWith(methods string) fstest.MapFS {
	return fstest.MapFS{"renderer.go": {Data: []byte(strings.Replace(etxtShape, "VARYING", methods, 1))}}
}

func TestEtxtsHooksCompileAndMoveNoLine(t *testing.T) {
	for methods, hooks := range map[string]int{olderEtxt: 3, newerEtxt: 4} {
		library := etxtWith(methods)
		changes, err := etxt.Changes(Embedded(), library)
		if err != nil {
			t.Fatal(err)
		}
		hooked := changes["renderer.go"]
		lineBreak := []byte("\n")
		sameLines := bytes.Count(hooked, lineBreak) == bytes.Count(library["renderer.go"].Data, lineBreak)
		if !sameLines || bytes.Count(hooked, []byte("{ defer ")) != hooks {
			t.Errorf("want %d hooks on the same lines, got\n%s", hooks, hooked)
		}

		checkReleaseCompiles(t, changes, "renderer.go")
	}
}

// checkReleaseCompiles type-checks a hooked file with the hooks of a release build.
func checkReleaseCompiles(t *testing.T, changes Files, hooked string) {
	t.Helper()
	positions := token.NewFileSet()
	var files []*ast.File
	for _, name := range []string{hooked, "pilot_off.go"} {
		file, err := parser.ParseFile(positions, name, changes[name], 0)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	config := types.Config{Importer: importer.Default()}
	if _, err := config.Check("library", positions, files, nil); err != nil {
		t.Errorf("%v in\n%s", err, changes[hooked])
	}
}

func TestAnEtxtOfAnotherShapeIsRefused(t *testing.T) {
	for methods, want := range map[string]string{
		"": "no method Renderer.getGlyphIndex",
		strings.ReplaceAll(olderEtxt, "origin", "dot"): "Renderer.loadGlyphMask has no parameter origin",
	} {
		_, err := etxt.Changes(Embedded(), etxtWith(methods))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

const designClipboardShape = `package clipboard

import "context"

type Format int
type other struct{}

func (*other) Read() {}

func Init() error { return nil }
func Read(t Format) []byte { return nil }
func Write(t Format, buf []byte) <-chan struct{} { return nil }
func Watch(ctx context.Context, t Format) <-chan []byte { return nil }
`

const atottoClipboardShape = `package clipboard

func ReadAll() (string, error) { return "", nil }
func WriteAll(text string) error { return nil }
`

func clipboardWith(source string) fstest.MapFS {
	return fstest.MapFS{"clipboard.go": {Data: []byte(source)}}
}

func TestTheClipboardsHooksCompileInAReleaseBuild(t *testing.T) {
	for shape, library := range map[string]Library{
		designClipboardShape: designClipboard,
		atottoClipboardShape: atottoClipboard,
	} {
		changes, err := library.Changes(Embedded(), clipboardWith(shape))
		if err != nil {
			t.Fatal(err)
		}
		if hooked := changes["clipboard.go"]; bytes.Count(hooked, []byte("{ if ")) != len(library.hooks) {
			t.Errorf("want %d hooks, got\n%s", len(library.hooks), hooked)
		}
		checkReleaseCompiles(t, changes, "clipboard.go")
	}
}

func TestAClipboardOfAnotherShapeIsRefused(t *testing.T) {
	for shape, want := range map[string]string{
		strings.Replace(designClipboardShape, "Init", "Open", 1):                   "it has no function Init",
		strings.Replace(designClipboardShape, "<-chan []byte", "<-chan string", 1): "its function Watch is a func(",
	} {
		_, err := designClipboard.Changes(Embedded(), clipboardWith(shape))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheAgentKnowsWhichLibrariesAreHooked(t *testing.T) {
	var modules []string
	for _, library := range Libraries {
		modules = append(modules, library.Module)
	}
	if !slices.Equal(modules, protocol.HookedModules) {
		t.Errorf("%v have hooks, but the agent is told of %v", modules, protocol.HookedModules)
	}
}
