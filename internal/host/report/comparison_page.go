package report

import (
	"bytes"
	"html/template"
	"image"
	"image/png"
)

// shownRun is a run that differs, as the page shows it. Film is nil if it has no picture.
type shownRun struct {
	ComparedRun
	Film *shownFilm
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
	results, err := c.results()
	if err != nil {
		return err
	}
	page := resultsPage{Results: results, Document: newDocument(c.heading()).withScript()}
	for _, cause := range c.Causes {
		page.Links = append(page.Links, cause.Title())
	}
	return writePage(path, "results", page)
}

func (c Comparison) heading() heading {
	facts := runFacts("ebipilot compare", c.Started, c.Seconds, c.Shard)
	return heading{Verdict: c.Verdict(), Facts: facts, Failed: len(c.Causes) > 0}
}

// results begins with a section for each cause.
func (c Comparison) results() (Results, error) {
	var pieces renderer
	results := Results{Heading: pieces.render("heading", c.heading())}
	room := maxPictureBytes
	for _, cause := range c.Causes {
		var cases []Case
		for i, run := range c.RunsOf(cause) {
			html := pieces.render("run", shownRun{ComparedRun: run, Film: showFilm(run.Difference, &room)})
			shown := Case{Title: run.Where(), HTML: html, StartsOpen: i == 0}
			if d := run.Difference; d != nil {
				shown.Script = d.Recording
				shown.tick = d.Tick
			}
			cases = append(cases, shown)
		}
		results.add(pieces.render("cause", cause), cases...)
	}
	results.add(pieces.render("remarks", c))
	results.add(pieces.render("runs", c.Runs))
	return results, pieces.err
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
