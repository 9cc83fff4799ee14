package verbs

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxChanges is how many sprites and lines a golden's failure names.
	maxChanges = 8
	// maxChangeLength is where it cuts each.
	maxChangeLength = 60
)

// thing is a line or a named sprite on the screen.
type thing struct {
	name string
	box  image.Rectangle
}

// withChanges adds to a golden's mismatch the text and the sprites that are drawn where the
// pictures differ. It returns any other error, or nil, as it is.
func withChanges(g *Game, r request, p rpc.Golden, screen capture, err error) error {
	var failure *rpc.Error
	mismatch := errors.As(err, &failure) && failure.Difference != nil && failure.Difference.Pixels > 0
	// The boxes of draws are not those of the final screen.
	if !mismatch || p.Stage == "final" {
		return err
	}
	// The mismatch is what matters, so whatever keeps it from being explained is passed over.
	things, _ := readPicture(g, r, func() ([]thing, error) {
		if g.Loop.Tick() != screen.reply.Tick {
			return nil, nil
		}
		return thingsOnScreen(g), nil
	})
	changed := thingsAt(things, g.Process.Files.DifferingPixels(p, failure.Difference.Golden, screen.pixels))
	if len(changed) > 0 {
		first, rest, _ := strings.Cut(failure.Message, "\n")
		failure.Message = first + "\nDrawn where they differ: " + listThings(changed) + "\n" + rest
	}
	return failure
}

func thingsOnScreen(g *Game) []thing {
	var things []thing
	for _, line := range scene.Lines() {
		things = append(things, thing{name: fmt.Sprintf("text %q", words.Clip(line.Text, maxChangeLength)), box: line.Box})
	}
	g.Screen.Sprites.Refresh()
	view := scene.Look()
	for i := len(view) - 1; i >= 0; i-- {
		for _, source := range view[i].Sources() {
			if name := g.Screen.Sprites.Label(source); name != "" {
				things = append(things, thing{name: "sprite " + name, box: view[i].Screen})
			}
		}
	}
	return things
}

// thingsAt returns the smallest thing at each marked pixel, each once and the smallest first.
// That leaves out a background, unless it shows a change of its own. It unmarks those pixels.
func thingsAt(things []thing, marked *image.RGBA) []thing {
	area := func(t thing) int { return t.box.Dx() * t.box.Dy() }
	slices.SortStableFunc(things, func(a, b thing) int { return area(a) - area(b) })
	return slices.DeleteFunc(things, func(t thing) bool { return !unmark(marked, t.box) })
}

// unmark clears the marked pixels in a box, and reports whether there were any.
func unmark(marked *image.RGBA, box image.Rectangle) (found bool) {
	box = box.Intersect(marked.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			if marked.RGBAAt(x, y) == picture.MarkedColor {
				marked.SetRGBA(x, y, picture.MaskedColor)
				found = true
			}
		}
	}
	return found
}

func listThings(things []thing) string {
	var parts []string
	for _, t := range things[:min(len(things), maxChanges)] {
		parts = append(parts, fmt.Sprintf("%s %v", t.name, golden.BoxOf(t.box)))
	}
	if len(things) > maxChanges {
		parts = append(parts, fmt.Sprintf("and %d more", len(things)-maxChanges))
	}
	return strings.Join(parts, "; ")
}
