package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // The page's parts are embedded.
	"encoding/base64"
	"html/template"
	"image"
	"image/png"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

var (
	//go:embed comparison.html
	comparisonHTML string
	//go:embed comparison.css
	comparisonCSS string
	//go:embed comparison.js
	comparisonJS string
)

// comparisonPage is the data for comparison.html.
type comparisonPage struct {
	Comparison
	Style  template.CSS
	Script template.JS
	// ScriptHash goes in the page's content security policy, so that no script but Script can run.
	ScriptHash string
}

// shownFilm is a run's two films as the page shows them.
type shownFilm struct {
	Frames []shownPair
	// Start is the index of the frame at which the builds first differ.
	Start int
	// Outline is the CSS that places an outline around the pixels that differ in that frame. It may be empty.
	Outline template.CSS
}

// shownPair has the pictures of one tick. One is empty if that build did not get so far.
type shownPair struct {
	Tick int64
	Sides[template.URL]
	Differs bool
}

// WriteHTML writes the comparison's page to a file. The page needs no other.
func (c Comparison) WriteHTML(path string) error {
	room := maxPictureBytes
	funcs := template.FuncMap{
		"film":  func(d *Difference) *shownFilm { return showFilm(d, &room) },
		"label": func(o Outcome) string { return strings.ReplaceAll(string(o), "_", " ") },
	}
	layout, err := template.New("comparison").Funcs(pageFuncs).Funcs(funcs).Parse(comparisonHTML)
	if err != nil {
		return err
	}
	hash := sha256.Sum256([]byte(comparisonJS))
	var html bytes.Buffer
	err = layout.Execute(&html, comparisonPage{
		Comparison: c,
		Style:      template.CSS(pageCSS + comparisonCSS),
		Script:     template.JS(comparisonJS),
		ScriptHash: base64.StdEncoding.EncodeToString(hash[:]),
	})
	if err != nil {
		return err
	}
	return disk.Report.Write(path, html.Bytes())
}

// showFilm takes the pictures' size from room. It returns nil if there is no picture, or no room.
func showFilm(d *Difference, room *int) *shownFilm {
	if d == nil || len(d.Film) == 0 || *room <= 0 {
		return nil
	}
	show := func(picture []byte) template.URL {
		if picture == nil {
			return ""
		}
		source := dataURL(picture)
		*room -= len(source)
		return source
	}
	film := &shownFilm{}
	for i, pair := range d.Film {
		shown := shownPair{Tick: pair.Tick, Differs: !bytes.Equal(pair.Base, pair.Head)}
		shown.Base = show(pair.Base)
		shown.Head = show(pair.Head)
		film.Frames = append(film.Frames, shown)
		if pair.Tick <= d.Tick {
			film.Start = i
		}
	}
	film.Outline = outlineIn(d.Film[film.Start].Head, d.Pixels)
	return film
}

// outlineIn returns the outline of a change in a PNG.
func outlineIn(picture []byte, change *PixelChange) template.CSS {
	size, err := png.DecodeConfig(bytes.NewReader(picture))
	if change == nil || err != nil {
		return ""
	}
	return outline(change.Box, image.Pt(size.Width, size.Height))
}
