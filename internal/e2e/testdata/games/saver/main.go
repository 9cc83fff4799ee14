// Command saver counts presses of S, and keeps the count in the user's config folder.
package main

import (
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

type game struct {
	home, file string
	count      int
}

func (g *game) Update() error {
	if !inpututil.IsKeyJustPressed(ebiten.KeyS) {
		return nil
	}
	g.count++
	return os.WriteFile(g.file, fmt.Append(nil, g.count), 0o600)
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	home, errHome := os.UserHomeDir()
	config, errConfig := os.UserConfigDir()
	if err := errors.Join(errHome, errConfig); err != nil {
		log.Fatal(err)
	}
	g := &game{home: home, file: filepath.Join(config, "saver")}
	saved, _ := os.ReadFile(g.file)
	g.count, _ = strconv.Atoi(strings.TrimSpace(string(saved)))
	log.Fatal(ebiten.RunGame(g)) // As many games end: with status 1, whatever has happened.
}
