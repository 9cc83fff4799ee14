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
	// A close-up has at most closeSide pixels of the screen a side, each drawn closeScale wide.
	closeSide  = 21
	closeScale = 9
	// listedPixels is how many differing pixels are given by their colours.
	listedPixels = 5
)

// mismatch is a golden's failure as the page shows it.
type mismatch struct {
	rpc.Difference
	Expected, Actual, Diff template.URL
	// Size holds both pictures.
	Size image.Point
	// Ring is the style that puts an outline round what differs.
	Ring template.CSS

	CloseUps []closeUp
	Around   rpc.Box
	Changes  []change
}

type closeUp struct {
	Caption string
	Source  template.URL
}

type change struct {
	image.Point
	Expected, Actual string
}

func pictureURL(p *image.RGBA) template.URL {
	png, _ := picture.EncodeSmall(p) // It is not empty.
	return dataURL(png)
}

// mismatchOf reads the pictures that a difference names. It is nil if there are none.
func mismatchOf(d *rpc.Difference) *mismatch {
	if d == nil {
		return nil
	}
	actual, err := golden.Read(d.Actual)
	if err != nil {
		return nil
	}
	m := &mismatch{Difference: *d, Actual: pictureURL(actual), Size: actual.Rect.Size()}
	expected, errExpected := golden.Read(d.Expected)
	diff, errDiff := golden.Read(d.Diff)
	if errExpected != nil || errDiff != nil {
		return m
	}
	m.Size = diff.Rect.Size()
	expected, actual = padded(expected, diff.Rect), padded(actual, diff.Rect)
	m.Expected, m.Actual, m.Diff = pictureURL(expected), pictureURL(actual), pictureURL(diff)

	origin := image.Pt(d.Region.X, d.Region.Y)
	percent := func(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
	m.Ring = template.CSS(fmt.Sprintf("left:%.3f%%;top:%.3f%%;width:%.3f%%;height:%.3f%%", percent(d.Box.X-origin.X, m.Size.X),
		percent(d.Box.Y-origin.Y, m.Size.Y), percent(d.Box.Width, m.Size.X), percent(d.Box.Height, m.Size.Y)))
	for i := 0; i < m.Size.X*m.Size.Y && len(m.Changes) < listedPixels; i++ {
		if x, y := i%m.Size.X, i/m.Size.X; diff.RGBAAt(x, y) == picture.Marked {
			m.Changes = append(m.Changes, change{image.Pt(x, y).Add(origin), picture.Hex(expected.RGBAAt(x, y)), picture.Hex(actual.RGBAAt(x, y))})
		}
	}
	if len(m.Changes) == 0 {
		return m
	}
	corner := m.Changes[0].Sub(origin).Sub(image.Pt(closeSide/2, closeSide/2))
	around := image.Rectangle{corner, corner.Add(image.Pt(closeSide, closeSide))}.Intersect(diff.Rect)
	m.Around = golden.BoxOf(around.Add(origin))
	for i, p := range []*image.RGBA{expected, actual, diff} {
		enlarged, _, _ := picture.Framing{Region: around, Scale: closeScale}.Apply(p) // It lies within.
		m.CloseUps = append(m.CloseUps, closeUp{[]string{"Expected", "Actual", "Difference"}[i], pictureURL(enlarged)})
	}
	return m
}

// padded returns p in the corner of a transparent picture that fills bounds.
func padded(p *image.RGBA, bounds image.Rectangle) *image.RGBA {
	whole := image.NewRGBA(bounds)
	draw.Draw(whole, p.Rect, p, image.Point{}, draw.Src)
	return whole
}
