// Command piggybank adds a coin on S. It saves its coins in the working folder, and at a path that
// no variable leads to. On T it writes a trophy, which is another file.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

var slots = flag.String("slots", "", "the folder for the second save")

// coinsAtStart is read as early as a game can read anything.
var coinsAtStart = load("coins.sav")

type game struct {
	coins     int
	slotCoins int
	hasTrophy bool
}

func load(path string) int {
	// Without a file that can be read, there are no coins.
	saved, _ := os.ReadFile(path)
	coins, _ := strconv.Atoi(strings.TrimSpace(string(saved)))
	return coins
}

// save replaces a file in one step, as careful games do.
func save(path string, coins int) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", fmt.Appendln(nil, coins), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func slotPath() string { return filepath.Join(*slots, "first", "slot.sav") }

func (g *game) Update() error {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyS):
		g.coins++
		return errors.Join(save("coins.sav", g.coins), save(slotPath(), g.coins))
	case inpututil.IsKeyJustPressed(ebiten.KeyT):
		return os.WriteFile("trophy", nil, 0o600)
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	flag.Parse()
	_, err := os.Stat("trophy")
	g := &game{coins: coinsAtStart, slotCoins: load(slotPath()), hasTrophy: err == nil}
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
