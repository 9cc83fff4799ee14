// Coins is the game for the tests of "ebipilot ui". The right arrow moves the player by a pixel a tick, a
// click on Add scores, and P panics. Its text looks like HTML, and must never be taken for that.
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebipilot/ebipilot"
)

var (
	scale     = flag.Int("scale", 1, "multiply the size of the screen by this")
	crowdSize = flag.Int("crowd", 0, "how many entities the crowd has")

	addButton = image.Rect(100, 0, 130, 20)
)

type player struct {
	x, y   int
	sprite *ebiten.Image
}

type game struct {
	player player
	score  int
	ticks  int
	motto  string
	crowd  []image.Point
}

func (g *game) Update() error {
	g.ticks++
	if ebiten.IsKeyPressed(ebiten.KeyArrowRight) {
		g.player.x = (g.player.x + 1) % 150
	}
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && image.Pt(ebiten.CursorPosition()).In(addButton) {
		g.score++
		announce(g.score)
		ebipilot.Emit("scored", g.score)
	}
	if ebiten.IsKeyPressed(ebiten.KeyP) {
		panic("<i>dropped</i> the coins")
	}
	if hangs {
		select {}
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{B: 0x40, A: 0xff})
	ebitenutil.DebugPrintAt(screen, fmt.Sprint("Score ", g.score), 2, 2)
	ebitenutil.DebugPrintAt(screen, "Add", 106, 2)
	ebitenutil.DebugPrintAt(screen, g.motto, 2, 200)
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(g.player.x), float64(g.player.y))
	screen.DrawImage(g.player.sprite, &options)
}

func (*game) Layout(int, int) (int, int) { return 320 * *scale, 240 * *scale }

// shadows share the player's image, and are not drawn.
var shadows []player

// hangs is for a test to set.
var hangs bool

func main() {
	flag.Parse()
	g := &game{
		player: player{x: 10, y: 100, sprite: ebiten.NewImage(9, 9)},
		motto:  "<u>gold</u>",
		crowd:  make([]image.Point, *crowdSize),
	}
	g.player.sprite.Fill(color.RGBA{R: 0xff, B: 0xff, A: 0xff})
	shadows = []player{{x: 200, y: 50, sprite: g.player.sprite}, {x: 14, y: 104, sprite: g.player.sprite}}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
