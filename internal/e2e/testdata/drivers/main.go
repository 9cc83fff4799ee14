// Command drivers is a game that renders through a driver with the rules of Metal and DirectX.
// Its module's path is under the engine's, which lets it import the engine's internal packages.
package main

import (
	"flag"
	"image/color"
	"log"
	"reflect"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/internal/graphicsdriver"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

const (
	width  = 160
	height = 120
)

var (
	hasWindow = flag.Bool("window", false, "the game has a window to present in")
	final     = flag.Bool("final", false, "draw the final screen too")
)

// game adds a red dot to a canvas in each tick, so that every frame builds on the last.
type game struct {
	driver *strictDriver
	canvas *ebiten.Image
	ticks  int
	// deviceLost is for a test to set. It makes the driver fail from the next tick on.
	deviceLost bool
	// presents and vertexBuffers are the driver's counts as of the last Update.
	presents      int64
	vertexBuffers int64
}

func (g *game) Layout(int, int) (int, int) {
	// Layout is first called when there is a driver, and before it has been given any command.
	if g.driver == nil {
		field := reflect.ValueOf(ui.Get()).Elem().FieldByName("graphicsDriver")
		current := (*graphicsdriver.Graphics)(field.Addr().UnsafePointer())
		g.driver = &strictDriver{Graphics: *current, hasWindow: *hasWindow}
		*current = g.driver
	}
	return width, height
}

func (g *game) Update() error {
	g.ticks++
	g.driver.failsReads.Store(g.deviceLost)
	g.presents = g.driver.presents.Load()
	g.vertexBuffers = g.driver.vertexBuffers.Load()
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	dot := ebiten.NewImage(1, 1)
	defer dot.Deallocate()
	dot.WritePixels([]byte{0xff, 0, 0, 0xff})
	options := &ebiten.DrawImageOptions{}
	options.GeoM.Translate(float64(g.ticks%width), float64(g.ticks/width%height))
	g.canvas.DrawImage(dot, options)

	screen.Fill(color.Black)
	screen.DrawImage(g.canvas, nil)
}

// finalGame is a game that draws the final screen itself.
type finalGame struct {
	*game
}

func (finalGame) DrawFinalScreen(screen ebiten.FinalScreen, offscreen *ebiten.Image, geoM ebiten.GeoM) {
	screen.DrawImage(offscreen, &ebiten.DrawImageOptions{GeoM: geoM})
}

func main() {
	flag.Parse()
	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowSize(2*width, 2*height)
	g := &game{canvas: ebiten.NewImage(width, height)}
	var root ebiten.Game = g
	if *final {
		root = finalGame{game: g}
	}
	if err := ebiten.RunGame(root); err != nil {
		log.Fatal(err)
	}
}
