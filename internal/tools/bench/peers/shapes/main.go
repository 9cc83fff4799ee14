// Command shapes is several small games, each of which draws in one costly way that real games have.
//
//	shapes NAME
package main

import (
	"log"
	"maps"
	"os"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	screenWidth  = 640
	screenHeight = 480
)

var games = map[string]func() ebiten.Game{
	"feedback":  newFeedback,
	"uncleared": newUncleared,
	"stencil":   newStencil,
	"newimage":  newOverlay,
	"font":      newFontParser,
	"sprites":   newSwarm,
	"pixels":    newPixels,
	"text":      newPage,
	"pong":      newPong,
}

// clock has what the games share. One that only animates needs no Update of its own.
type clock struct {
	tick int
}

func (c *clock) Update() error { //nolint:unparam // ebiten.Game asks for the error.
	c.tick++
	return nil
}

func (*clock) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func main() {
	if len(os.Args) != 2 || games[os.Args[1]] == nil {
		log.Fatalf("the one argument must be among %q", slices.Sorted(maps.Keys(games)))
	}
	ebiten.SetWindowSize(screenWidth, screenHeight)
	if err := ebiten.RunGame(games[os.Args[1]]()); err != nil {
		log.Fatal(err)
	}
}
