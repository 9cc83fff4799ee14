// Command saver counts presses of S, and keeps the count in the user's config folder.
package main

import (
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
	home, err := os.UserHomeDir()
	if err != nil {
		log.Fatal(err)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		log.Fatal(err)
	}
	g := &game{home: home, file: filepath.Join(config, "saver")}
	// Without a file that can be read, the count starts at 0.
	saved, _ := os.ReadFile(g.file)
	g.count, _ = strconv.Atoi(strings.TrimSpace(string(saved)))
	// Many games end like this: with status 1, whatever has happened.
	log.Fatal(ebiten.RunGame(g))
}
