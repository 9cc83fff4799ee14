// Command images makes images, fonts and shaders, rightly and wrongly.
package main

import (
	"log"
	"strings"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

const debug = false

type game struct {
	tick, mode, width, version, drawnVersion int
	paused, dirty, changed, stale            bool
	image, lazy, sized, ensured              *ebiten.Image
	cache                                    map[string]*ebiten.Image
	bullets, queue                           []int
	once                                     sync.Once
	last                                     time.Time
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(0) {
		return ebiten.Termination
	}
	g.tick++
	g.image = ebiten.NewImage(1, 1) // want "ebiten.NewImage makes an image in every frame"
	if g.paused {
		g.image.DrawImage(ebiten.NewImage(1, 1), nil)
	}
	for range g.bullets {
		g.image = sprite()
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.drawWrongly(screen)
	g.drawFromCaches(screen)
	g.drawNowAndThen(screen)
}

func (g *game) drawWrongly(screen *ebiten.Image) {
	screen.DrawImage(sprite(), nil) // want "From: game.Draw > game.drawWrongly > sprite"
	if g.paused || g.mode == 2 {
		drawShade(screen)
	}
	for range g.bullets {
		screen.DrawImage(ebiten.NewImageFromImage(nil), nil) // want "NewImageFromImage makes an image"
	}
	for range g.all {
		screen.DrawImage(ebiten.NewImage(1, 1), nil) // want "makes an image"
	}
	g.each(func() {
		screen.DrawImage(ebiten.NewImage(1, 1), nil) // want "makes an image"
	})
	shader, err := ebiten.NewShader(nil) // want "ebiten.NewShader compiles a shader in every frame"
	if err != nil {
		screen.DrawImage(ebiten.NewImage(1, 1), nil)
		return
	}
	screen.DrawRectShader(1, 1, shader)
	if g.isOver() {
		drawText(screen, "over")
	}

	screen.DrawImage(ebiten.NewImage(1, 1), nil) //ebipilot:ignore It is on purpose.
	screen.DrawImage(ebiten.NewImage(1, 1), nil) // want "makes an image"
	// ebipilot:ignore
	// So is all that this call leads to.
	drawSilenced(screen)
}

func (g *game) drawFromCaches(screen *ebiten.Image) {
	if g.lazy == nil {
		g.lazy = ebiten.NewImage(1, 1)
		drawScratch(g.lazy)
	}
	if g.sized == nil || g.sized.Bounds() != screen.Bounds() {
		g.sized = ebiten.NewImage(1, 1)
	}
	if g.width != screen.Bounds().Dx() {
		g.width = screen.Bounds().Dx()
		drawScratch(g.sized)
	}
	if g.dirty {
		drawScratch(g.lazy)
		g.clean()
	}
	if g.takeStale() {
		drawScratch(g.lazy)
	}
	if g.version > g.drawnVersion {
		g.drawnVersion = g.version
		drawScratch(g.lazy)
	}
	if g.changed {
		g.image = sprite()
	}
	g.ensured = ensure(g.ensured)
	g.once.Do(func() { drawScratch(screen) })
	screen.DrawImage(g.cached("a"), nil)
	for range g.queue {
		drawScratch(screen)
	}
	g.queue = g.queue[:0]
}

func (g *game) drawNowAndThen(screen *ebiten.Image) {
	if g.tick == 100 {
		drawScratch(screen)
	}
	if g.tick%600 < 1 {
		drawScratch(screen)
	}
	if time.Since(g.last) > time.Minute {
		drawScratch(screen)
	}
	if debug {
		drawScratch(screen)
	}
	drawIf(screen, false)
	go drawScratch(screen)
}

func (g *game) clean()       { g.dirty = false }
func (g *game) isOver() bool { return g.mode > 3 }

func (g *game) takeStale() bool {
	was := g.stale
	g.stale = false
	return was
}

func (g *game) each(visit func())     { visit() }
func (g *game) all(yield func() bool) { yield() }

func (g *game) cached(name string) *ebiten.Image {
	if image, found := g.cache[name]; found {
		return image
	}
	image := ebiten.NewImage(1, 1)
	drawScratch(image)
	g.cache[name] = image
	return image
}

func ensure(image *ebiten.Image) *ebiten.Image {
	if image != nil {
		return image
	}
	return ebiten.NewImage(1, 1)
}

func sprite() *ebiten.Image { return ebiten.NewImage(1, 1) }

func drawShade(screen *ebiten.Image) {
	shade := ebiten.NewImage(1, 1) // want "makes an image"
	shade.Fill(nil)
	screen.DrawImage(shade, nil)
}

func drawText(screen *ebiten.Image, line string) {
	if line == "" {
		return
	}
	source, err := text.NewGoTextFaceSource(strings.NewReader("")) // want "text.NewGoTextFaceSource makes a font"
	if err != nil {
		log.Fatal(err)
	}
	text.Draw(screen, line, &text.GoTextFace{Source: source})
}

// drawScratch is a mistake if it is called in every frame, so it shows each call that is wrongly taken to be.
func drawScratch(target *ebiten.Image) { target.DrawImage(ebiten.NewImage(1, 1), nil) }

func drawSilenced(screen *ebiten.Image) { screen.DrawImage(ebiten.NewImage(1, 1), nil) }

func drawIf(screen *ebiten.Image, wanted bool) {
	if wanted {
		drawScratch(screen)
	}
}

func (*game) Layout(w, h int) (int, int) { return w, h }

func main() { _ = ebiten.RunGame(&game{}) }
