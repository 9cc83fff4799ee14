package sprites

import (
	"errors"
	"image"
	"image/color"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/scene"
)

// tolerance is how far a channel may be off. It allows for rounding and for renderers.
const tolerance = 4

// Pattern is a picture to look for.
type Pattern struct {
	picture *image.RGBA
	// solid has the opaque pixels. The first of each colour come first, as those rule out most places.
	solid []image.Point
	// isSource remembers which sources have the picture, since reading one makes the engine render.
	isSource map[scene.Source]bool
}

// NewPattern takes a picture whose top left is 0,0.
func NewPattern(picture *image.RGBA) (*Pattern, error) {
	var firsts, others []image.Point
	seen := map[color.RGBA]bool{}
	visible := false
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			pixel := picture.RGBAAt(x, y)
			visible = visible || pixel.A > 0
			switch {
			case pixel.A < 0xff:
			case seen[pixel]:
				others = append(others, image.Pt(x, y))
			default:
				seen[pixel] = true
				firsts = append(firsts, image.Pt(x, y))
			}
		}
	}
	if !visible {
		return nil, errors.New("the picture is wholly transparent")
	}
	return &Pattern{picture: picture, solid: append(firsts, others...), isSource: map[scene.Source]bool{}}, nil
}

// Draws returns the indexes of the draws of an image or a sub-image that is the picture, in
// reading order. They may have scaled, turned or tinted it.
func (p *Pattern) Draws(view scene.View, pixels scene.Reader) []int {
	return drawsOf(view, func(source scene.Source) bool {
		if source.Region.Size() != p.picture.Rect.Size() || !source.Region.In(wholeOf(source.Layer).Region) {
			return false
		}
		same, known := p.isSource[source]
		if !known {
			same = slices.EqualFunc(pixels.Source(source).Pix, p.picture.Pix, isNear)
			p.isSource[source] = same
		}
		return same
	})
}

// Places returns where a screen has the picture's opaque pixels, in reading order and without overlaps.
func (p *Pattern) Places(screen *image.RGBA) []image.Rectangle {
	if len(p.solid) == 0 {
		return nil
	}
	var found []image.Rectangle
	size := p.picture.Rect.Size()
	for y := 0; y+size.Y <= screen.Rect.Dy(); y++ {
		for x := 0; x+size.X <= screen.Rect.Dx() && len(found) < maxMatches; x++ {
			place := p.picture.Rect.Add(image.Pt(x, y))
			if earlier := slices.IndexFunc(found, place.Overlaps); earlier >= 0 {
				x = found[earlier].Max.X - 1
			} else if p.isAt(screen, place.Min) {
				found = append(found, place)
			}
		}
	}
	return found
}

func (p *Pattern) isAt(screen *image.RGBA, corner image.Point) bool {
	for _, at := range p.solid {
		want := p.picture.Pix[p.picture.PixOffset(at.X, at.Y):]
		got := screen.Pix[screen.PixOffset(corner.X+at.X, corner.Y+at.Y):]
		if !isNear(got[0], want[0]) || !isNear(got[1], want[1]) || !isNear(got[2], want[2]) {
			return false
		}
	}
	return true
}

func isNear(a, b uint8) bool { return max(a, b)-min(a, b) <= tolerance }
