// Command trails draws each frame on a faded copy of the last, through an image that it makes anew every time.
package main

import (
	"flag"
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const (
	width  = 64
	height = 48
	// ticksPerPixel is slow enough for the dot to leave old trails that it does not soon paint over.
	ticksPerPixel = 7
	// shadeSide is large enough for the images of many frames to count.
	shadeSide = 256
)

var (
	readAt    = flag.Int("read", 0, "the tick in which to read a pixel of the last frame")
	disposeAt = flag.Int("dispose", 0, "the tick from which to draw an image that has been disposed of")
	selfAt    = flag.Int("self", 0, "the tick in which to draw an image on itself")
)

type game struct {
	tick int
	// red is that of the pixel which has been read.
	red uint32

	frame, previous, dot *ebiten.Image
}

func (g *game) Update() error {
	g.tick++
	if *litters {
		litter(g.tick)
	}
	switch g.tick {
	case *readAt:
		g.red, _, _, _ = g.previous.At(width/2, height/2).RGBA()
	case *disposeAt:
		g.dot.Dispose() //nolint:staticcheck // Only this makes a later draw panic.
	case *selfAt:
		g.dot.DrawImage(g.dot, nil)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.frame.Clear()
	var faded ebiten.DrawImageOptions
	faded.ColorScale.ScaleAlpha(0.99)
	g.frame.DrawImage(g.previous, &faded)

	shade := ebiten.NewImage(shadeSide, shadeSide)
	shade.Fill(color.RGBA{B: 2, A: 2})
	g.frame.DrawImage(shade, nil)

	var moved ebiten.DrawImageOptions
	moved.GeoM.Translate(float64(g.tick/ticksPerPixel%width), height/2)
	g.frame.DrawImage(g.dot, &moved)

	screen.DrawImage(g.frame, nil)
	vector.StrokeLine(screen, 0, height, width, height-8, 1, color.White, true)
	ebitenutil.DebugPrint(screen, fmt.Sprint("tick ", g.tick))
	g.frame, g.previous = g.previous, g.frame
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	flag.Parse()
	g := &game{
		frame:    ebiten.NewImage(width, height),
		previous: ebiten.NewImage(width, height),
		dot:      ebiten.NewImage(2, 2),
	}
	g.dot.Fill(color.RGBA{R: 0xff, A: 0xff})
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
