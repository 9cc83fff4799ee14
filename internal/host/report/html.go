package report

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed" // For the page.
	"encoding/base64"
	"fmt"
	"html/template"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string
	//go:embed page.js
	pageJS string
)

// pictureBudget bounds the pictures of a page, so that a browser can open it however many tests fail.
const pictureBudget = 100 << 20

type page struct {
	Run
	Failures []failure
	Others   []Test

	Style template.CSS
	// The page runs the script with this hash, and nothing else.
	Script     template.JS
	ScriptHash string
}

type failure struct {
	Test
	ID       int
	Mismatch *mismatch
	Film     []frame
	// Cut is set if its pictures were left out.
	Cut bool
}

// frame has no Source if it looks like the one before.
type frame struct {
	Tick   int64
	Source template.URL
}

func dataURL(png []byte) template.URL {
	return template.URL("data:image/png;base64," + base64.StdEncoding.EncodeToString(png))
}

// WriteHTML writes index.html in a folder, and returns its absolute path. The
// page has all that it needs in it.
func (r Run) WriteHTML(dir string) (string, error) {
	hash := sha256.Sum256([]byte(pageJS))
	p := page{Run: r, Style: template.CSS(pageCSS), Script: template.JS(pageJS), ScriptHash: base64.StdEncoding.EncodeToString(hash[:])}
	size := 0
	for _, t := range r.Tests {
		if t.Error == nil {
			p.Others = append(p.Others, t)
			continue
		}
		f := failure{Test: t, ID: len(p.Failures) + 1, Cut: size > pictureBudget}
		if f.Evidence = cmp.Or(t.Evidence, &evidence.Evidence{}); !f.Cut {
			size += f.illustrate()
		}
		p.Failures = append(p.Failures, f)
	}

	layout, err := template.New("page").Funcs(template.FuncMap{
		"plain": words.Printable, "count": words.Count[int],
		"seconds": func(s float64) string { return fmt.Sprintf("%.1f s", s) },
	}).Parse(pageHTML)
	if err != nil {
		return "", err
	}
	var b bytes.Buffer
	if err := layout.Execute(&b, p); err != nil {
		return "", err
	}
	path, err := filepath.Abs(filepath.Join(dir, "index.html"))
	if err != nil {
		return "", err
	}
	return path, disk.WriteAtomic(path, b.Bytes(), 0o644)
}

// illustrate adds the pictures, and returns their size.
func (f *failure) illustrate() (size int) {
	frames := f.Evidence.Frames
	if frames == nil && f.Evidence.Screen != nil {
		frames = []evidence.Frame{{Tick: f.Evidence.Tick, PNG: f.Evidence.Screen}}
	}
	for i, shot := range frames {
		shown := frame{Tick: shot.Tick}
		if i == 0 || !slices.Equal(shot.PNG, frames[i-1].PNG) {
			shown.Source = dataURL(shot.PNG)
		}
		f.Film, size = append(f.Film, shown), size+len(shown.Source)
	}
	if f.Mismatch = mismatchOf(f.Error.Difference); f.Mismatch != nil {
		size += len(f.Mismatch.Expected) + len(f.Mismatch.Actual) + len(f.Mismatch.Diff)
	}
	return size
}
