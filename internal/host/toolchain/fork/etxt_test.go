package fork

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"
	"testing/fstest"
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
		etxt := etxtWith(methods)
		changes, err := EtxtChanges(Embedded(), etxt)
		if err != nil {
			t.Fatal(err)
		}
		hooked := changes["renderer.go"]
		lineBreak := []byte("\n")
		sameLines := bytes.Count(hooked, lineBreak) == bytes.Count(etxt["renderer.go"].Data, lineBreak)
		if !sameLines || bytes.Count(hooked, []byte("{ defer ")) != hooks {
			t.Errorf("want %d hooks on the same lines, got\n%s", hooks, hooked)
		}

		positions := token.NewFileSet()
		var files []*ast.File
		for _, name := range []string{"renderer.go", "pilot_off.go"} {
			file, err := parser.ParseFile(positions, name, changes[name], 0)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		if _, err := new(types.Config).Check("etxt", positions, files, nil); err != nil {
			t.Errorf("%v in\n%s", err, hooked)
		}
	}
}

func TestAnEtxtOfAnotherShapeIsRefused(t *testing.T) {
	for methods, want := range map[string]string{
		"": "no method Renderer.getGlyphIndex",
		strings.ReplaceAll(olderEtxt, "origin", "dot"): "Renderer.loadGlyphMask has no parameter origin",
	} {
		_, err := EtxtChanges(Embedded(), etxtWith(methods))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
