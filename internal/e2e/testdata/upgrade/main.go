// This game rolls a number in every tick, which shows whether a seed is in force.
package main

import (
	"log"
	"math/rand"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{ roll int }

func (g *game) Update() error {
	g.roll = rand.Intn(1_000_000)
	return nil
}

func (g *game) Draw(*ebiten.Image) {}

func (g *game) Layout(int, int) (int, int) { return 64, 64 }

func main() {
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
