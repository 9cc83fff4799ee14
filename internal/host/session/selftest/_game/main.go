// This is the game that the self-test plays. It is built in the user's module, whose vendor folder may
// have no package of the engine's but the root.
package main

import (
	"image"
	"image/color"
	"log"
	"math/rand"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// level is a package variable, which is read in another way than the game's fields.
var level = 3

// drawScore is replaced by text.go, where that is part of the build.
var drawScore = func(*ebiten.Image, int) {}

type game struct {
	ticks int
	x     int
	click image.Point
	score int

	// These differ from run to run, unless they are controlled.
	random   int32
	mapOrder string
	clock    string
}

var square *ebiten.Image

func (g *game) Update() error {
	g.ticks++
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x++
	}
	if ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft) {
		g.click = image.Pt(ebiten.CursorPosition())
	}
	g.random = rand.Int31()
	g.mapOrder = mapOrder()
	g.clock = time.Now().UTC().Format(time.RFC3339Nano)
	return nil
}

func mapOrder() string {
	letters := map[rune]bool{}
	for letter := 'a'; letter <= 'z'; letter++ {
		letters[letter] = true
	}
	order := ""
	for letter := range letters {
		order += string(letter)
	}
	return order
}

func (g *game) Draw(screen *ebiten.Image) {
	if square == nil {
		square = ebiten.NewImage(4, 4)
		square.Fill(color.RGBA{R: 255, A: 255})
	}
	screen.Fill(color.RGBA{B: 255, A: 255})
	var options ebiten.DrawImageOptions
	options.GeoM.Translate(float64(g.x), 30)
	screen.DrawImage(square, &options)
	screen.Set(int(g.random%160), 100, color.White)
	drawScore(screen, g.score)
}

func (*game) Layout(int, int) (int, int) { return 160, 120 }

func main() {
	// The linker leaves out a variable that nothing uses.
	log.Print("level ", level)
	ebiten.SetWindowTitle("ebipilot self-test")
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
	log.Print("RunGame has returned")
}
