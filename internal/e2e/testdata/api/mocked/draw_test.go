package mocked

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
)

var black = color.RGBA{A: 255}

// painter draws a dot that moves right while D is down, on a screen half the size of its window.
type painter struct {
	dot      *ebiten.Image
	x, draws int
}

func newPainter(c color.Color) *painter {
	p := &painter{dot: ebiten.NewImage(1, 1)}
	p.dot.Fill(c)
	return p
}

func (p *painter) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		p.x++
	}
	return nil
}

func (p *painter) Draw(screen *ebiten.Image) {
	p.draws++
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(p.x), 0)
	screen.DrawImage(p.dot, &options)
	ebitenutil.DebugPrintAt(screen, "Hi", 0, 8)
}

func (p *painter) Layout(width, height int) (int, int) { return width / 2, height / 2 }

// Each subtest has its own colour, and reads its dot while the others draw.
func TestDrawInParallel(t *testing.T) {
	for i := range 8 {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			own := color.RGBA{R: uint8(10 + i), A: 255}
			p := newPainter(own)
			m := testkit.NewMock(t, p)
			m.Layout(64, 64)
			m.InjectKeyPress(ebiten.KeyD)
			for x := 1; x < 20; x++ {
				m.Tick()
				picture := m.Screenshot()
				if picture.RGBAAt(x, 0) != own || picture.RGBAAt(x-1, 0) != black {
					t.Fatalf("at tick %d the dot is not alone at its place", x)
				}
				copied := ebiten.NewImage(1, 1)
				copied.DrawImage(p.dot, nil)
				if got := copied.At(0, 0); got != own {
					t.Fatalf("the test read %v", got)
				}
			}
		})
	}
}

func TestDrawOnlyWhenAsked(t *testing.T) {
	p := newPainter(color.White)
	m := testkit.NewMock(t, p)
	m.Ticks(3)
	m.Screenshot()
	if size := m.Screenshot().Rect.Size(); size != image.Pt(320, 240) || p.draws != 1 {
		t.Errorf("after %d draws the screen is %v", p.draws, size)
	}
	if width, height := m.Layout(100, 60); width != 50 || height != 30 {
		t.Errorf("Layout gave %dx%d", width, height)
	}
	m.Draw()
	if size := m.Screenshot().Rect.Size(); size != image.Pt(50, 30) || p.draws != 2 {
		t.Errorf("after %d draws the screen is %v", p.draws, size)
	}
}

func TestDrawOnAScreenThatIsKept(t *testing.T) {
	ebiten.SetScreenClearedEveryFrame(false)
	defer ebiten.SetScreenClearedEveryFrame(true)
	m := testkit.NewMock(t, newPainter(color.White))
	m.Draw()
	m.InjectKeyPress(ebiten.KeyD)
	m.Ticks(2)
	picture := m.Screenshot()
	if picture.RGBAAt(0, 0) == black || picture.RGBAAt(1, 0) != black || picture.RGBAAt(2, 0) == black {
		t.Error("the screen does not have the dots of just the two draws")
	}
}

func TestDrawAGolden(t *testing.T) {
	t.Chdir(t.TempDir())
	m := testkit.NewMock(t, newPainter(color.White))
	if err := m.Golden("dot"); err == nil || !strings.Contains(err.Error(), "is missing") {
		t.Errorf("a missing golden gave %v", err)
	}
	t.Setenv("EBIPILOT_UPDATE", "1")
	if err := m.Golden("dot"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("EBIPILOT_UPDATE", "")
	m.InjectKeyPress(ebiten.KeyD)
	m.Tick()
	var mismatch *rpc.Error
	if err := m.Golden("dot"); !errors.As(err, &mismatch) || mismatch.Difference.Pixels != 2 {
		t.Errorf("a dot that has moved gave %v", err)
	}
	if err := m.Golden("dot", testkit.Mask(image.Rect(0, 0, 2, 1))); err != nil {
		t.Error(err)
	}
}
