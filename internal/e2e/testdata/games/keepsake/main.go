// Command keepsake counts presses of S, and saves the count: natively in a file, and in a browser in localStorage.
// Its browser build also has a bug, which makes a step of D too long.
package main

import (
	"log"
	"math/rand"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// best is a package variable, which only the native build can be asked for.
var best int

type game struct {
	count, x, roll int
	// cards has the keys of a large map, in the order of a range over it.
	cards []string
}

func (g *game) Update() error {
	g.roll = rand.Intn(1000)
	best = max(best, g.roll)
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x += stride
	}
	if !inpututil.IsKeyJustPressed(ebiten.KeyS) {
		return nil
	}
	g.count++
	return save(strconv.Itoa(g.count))
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func shuffledCards() []string {
	deck := map[string]bool{}
	for number := range 52 {
		deck[strconv.Itoa(number)] = true
	}
	var cards []string
	for card := range deck {
		cards = append(cards, card)
	}
	return cards
}

func main() {
	g := &game{cards: shuffledCards()}
	// With nothing saved, the count starts at 0.
	g.count, _ = strconv.Atoi(load())
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
