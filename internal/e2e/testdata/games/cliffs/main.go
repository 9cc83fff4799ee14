// Command cliffs is a platform game for explore to win. Each level has pits, flames and crawlers that keep their own
// time, and a locked door whose key lies off the way. A death starts the level again, without the key.
//
// Levels 1 to 3 are benchmarks, and each is more than 2,000 ticks of running. Level 0 is a short one for tests.
package main

import (
	"embed"
	"flag"
	"fmt"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

const screenWidth, screenHeight = 320, 256

//go:embed levels
var levels embed.FS

var (
	gray   = color.RGBA{R: 110, G: 110, B: 120, A: 255}
	brown  = color.RGBA{R: 150, G: 90, B: 40, A: 255}
	yellow = color.RGBA{R: 250, G: 220, B: 60, A: 255}
	red    = color.RGBA{R: 240, G: 70, B: 40, A: 255}
	green  = color.RGBA{R: 70, G: 200, B: 90, A: 255}
)

type game struct {
	level string
	// world is nil on the title screen.
	world *world
}

func (g *game) Update() error {
	if g.world == nil {
		if inpututil.IsKeyJustPressed(ebiten.KeyEnter) {
			g.world = newWorld(g.level)
		}
		return nil
	}
	g.world.update(controls{
		left:  ebiten.IsKeyPressed(ebiten.KeyArrowLeft),
		right: ebiten.IsKeyPressed(ebiten.KeyArrowRight),
		jump:  ebiten.IsKeyPressed(ebiten.KeySpace),
	})
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	w := g.world
	if w == nil {
		ebitenutil.DebugPrint(screen, "CLIFFS\nPress Enter")
		return
	}
	v := view{screen: screen, left: max(0, w.hero.x-screenWidth/2)}
	v.drawTiles(w)
	v.drawThings(w)
	//nolint:staticcheck // v2.8 has only this name.
	vector.DrawFilledRect(screen, float32(w.hero.x-v.left), float32(w.hero.y), heroWidth, heroHeight, color.White, false)
	status := fmt.Sprintf("Score %d", w.score)
	if w.hero.dying > 0 {
		status += "\nOuch"
	}
	ebitenutil.DebugPrint(screen, status)
}

func (g *game) Layout(int, int) (int, int) { return screenWidth, screenHeight }

// view is the part of a level that is on the screen.
type view struct {
	screen *ebiten.Image
	left   float64
}

func (v view) drawTiles(w *world) {
	first := int(v.left / tileSize)
	for row := range w.rows {
		for column := first; column <= first+screenWidth/tileSize; column++ {
			at := point{x: float64(column * tileSize), y: float64(row * tileSize)}
			tile := w.tileAt(at.x, at.y)
			switch {
			case tile == rockTile:
				v.fill(at, tileSize, gray)
			case tile == doorTile && !w.doorOpen:
				v.fill(at, tileSize, brown)
			}
		}
	}
}

func (v view) drawThings(w *world) {
	for _, f := range w.flames {
		if f.burning {
			v.fill(f.at, flameHeight, red)
		}
	}
	for _, c := range w.crawlers {
		v.fill(c.at, crawlerHeight, red)
	}
	for _, c := range w.coins {
		if !c.taken {
			v.fill(c.at, tileSize/4, yellow)
		}
	}
	if !w.hasKey {
		v.fill(w.key, tileSize, yellow)
	}
	v.fill(w.exit, tileSize, green)
}

// fill draws a box that is a tile wide, and rises from the tile at a point.
func (v view) fill(at point, height float64, c color.Color) {
	x := at.x - v.left
	if x > -tileSize && x < screenWidth {
		//nolint:staticcheck // v2.8 has only this name.
		vector.DrawFilledRect(v.screen, float32(x), float32(at.y+tileSize-height), tileSize, float32(height), c, false)
	}
}

func main() {
	number := flag.Int("level", 1, "the level to play")
	flag.Parse()
	level, err := levels.ReadFile(fmt.Sprintf("levels/%d.txt", *number))
	if err != nil {
		log.Fatal(err)
	}
	if err := ebiten.RunGame(&game{level: string(level)}); err != nil {
		log.Fatal(err)
	}
}
