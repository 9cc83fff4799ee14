package report

import (
	"fmt"
	"html/template"
	"image"
	"image/draw"

	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// A close-up shows a square of up to closeUpSide pixels a side, enlarged closeUpScale times.
	closeUpSide  = 21
	closeUpScale = 9
	// maxListedPixels is how many of the differing pixels are listed with their colours.
	maxListedPixels = 5
)

// mismatch is a golden's failure as the page shows it.
type mismatch struct {
	// Lines is all that is set for a golden of text or state.
	Lines []changedLine

	// Pixels counts the pixels that differ, and Box holds them all.
	Pixels int
	Box    rpc.Box
	// Actual is the only picture if there is no golden to compare it with.
	Expected, Actual, Diff template.URL
	// Outline is the CSS that places an outline around Box.
	Outline template.CSS

	// Changes has the first pixels that differ.
	Changes []pixelChange
	// CloseUps show CloseUpBox, which is the part of the screen around the first of Changes.
	CloseUps   []closeUp
	CloseUpBox rpc.Box
}

// changedLine is a line of a difference. Its Class is "gone", "new" or empty.
type changedLine struct{ Class, Text string }

// lineClasses has the class of a line of a difference, by how that starts.
var lineClasses = map[byte]string{'-': "gone", '+': "new"}

type closeUp struct {
	Caption string
	Source  template.URL
}

// pixelChange is a pixel of the screen, with the colour that it should have and the one that it has.
type pixelChange struct {
	image.Point
	Expected, Actual string
}

// comparison has the pictures of a golden's failure, all with the same bounds.
type comparison struct {
	expected, actual, diff *image.RGBA
	// origin is where the pictures' corner is on the screen, since a golden may be of a region.
	origin image.Point
}

// mismatchOf reads the pictures that a difference names. It returns nil if there are none.
func mismatchOf(d *rpc.Difference) *mismatch {
	if d == nil {
		return nil
	}
	if len(d.Lines) > 0 {
		return mismatchOfLines(d.Lines)
	}
	actual, err := golden.Read(d.Actual)
	if err != nil {
		return nil
	}
	expected, expectedErr := golden.Read(d.Expected)
	diff, diffErr := golden.Read(d.Diff)
	if expectedErr != nil || diffErr != nil {
		return &mismatch{Actual: pictureURL(actual)}
	}

	// The two pictures may differ in size. The diff is large enough for both.
	c := comparison{
		expected: padded(expected, diff.Rect),
		actual:   padded(actual, diff.Rect),
		diff:     diff,
		origin:   image.Pt(d.Region.X, d.Region.Y),
	}
	inPicture := d.Box
	inPicture.X -= c.origin.X
	inPicture.Y -= c.origin.Y
	m := &mismatch{
		Pixels:   d.Pixels,
		Box:      d.Box,
		Expected: pictureURL(c.expected),
		Actual:   pictureURL(c.actual),
		Diff:     pictureURL(c.diff),
		Outline:  outline(inPicture, diff.Rect.Size()),
		Changes:  c.firstChanges(),
	}
	if len(m.Changes) > 0 {
		m.CloseUps, m.CloseUpBox = c.closeUpsAround(m.Changes[0].Point)
	}
	return m
}

// pictureBytes may be called on nil.
func (m *mismatch) pictureBytes() int {
	if m == nil {
		return 0
	}
	return len(m.Expected) + len(m.Actual) + len(m.Diff)
}

func mismatchOfLines(lines []string) *mismatch {
	m := &mismatch{}
	for _, line := range lines {
		if line != "" {
			m.Lines = append(m.Lines, changedLine{Class: lineClasses[line[0]], Text: line})
		}
	}
	return m
}

// outline returns how far a box is from each edge of a picture. That is in percent, as the browser scales the picture.
func outline(box rpc.Box, size image.Point) template.CSS {
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
	left := percent(box.X, size.X)
	top := percent(box.Y, size.Y)
	right := 100 - left - percent(box.Width, size.X)
	bottom := 100 - top - percent(box.Height, size.Y)
	const format = "--left:%.3f%%;--top:%.3f%%;--right:%.3f%%;--bottom:%.3f%%"
	return template.CSS(fmt.Sprintf(format, left, top, right, bottom))
}

// firstChanges returns the first pixels that differ, row by row.
func (c comparison) firstChanges() []pixelChange {
	var changes []pixelChange
	for y := range c.diff.Rect.Dy() {
		for x := range c.diff.Rect.Dx() {
			if c.diff.RGBAAt(x, y) != picture.MarkedColor {
				continue
			}
			changes = append(changes, pixelChange{
				Point:    image.Pt(x, y).Add(c.origin),
				Expected: picture.Hex(c.expected.RGBAAt(x, y)),
				Actual:   picture.Hex(c.actual.RGBAAt(x, y)),
			})
			if len(changes) == maxListedPixels {
				return changes
			}
		}
	}
	return changes
}

// closeUpsAround enlarges each picture around a pixel of the screen. It also returns the box that they show.
func (c comparison) closeUpsAround(pixel image.Point) ([]closeUp, rpc.Box) {
	corner := pixel.Sub(c.origin).Sub(image.Pt(closeUpSide/2, closeUpSide/2))
	square := image.Rect(0, 0, closeUpSide, closeUpSide).Add(corner)
	region := square.Intersect(c.diff.Rect)
	enlarge := func(p *image.RGBA) template.URL {
		// Apply cannot fail, since the region lies within the picture.
		enlarged, _, _ := picture.Framing{Region: region, Scale: closeUpScale}.Apply(p)
		return pictureURL(enlarged)
	}
	closeUps := []closeUp{
		{Caption: "Expected", Source: enlarge(c.expected)},
		{Caption: "Actual", Source: enlarge(c.actual)},
		{Caption: "Difference", Source: enlarge(c.diff)},
	}
	return closeUps, golden.BoxOf(region.Add(c.origin))
}

// padded returns p in the corner of a transparent picture that fills bounds.
func padded(p *image.RGBA, bounds image.Rectangle) *image.RGBA {
	whole := image.NewRGBA(bounds)
	draw.Draw(whole, p.Rect, p, image.Point{}, draw.Src)
	return whole
}

func pictureURL(p *image.RGBA) template.URL {
	png, _ := picture.EncodeSmall(p) // Only an empty picture fails to encode.
	return dataURL(png)
}
