// Command gated is a game that a test can hold up, before its first frame or at tick 5.
// At each point, it reads the named pipe of that name, if its working folder has one.
package main

import (
	"log"
	"os"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct{ ticks int }

func (g *game) Update() error {
	g.ticks++
	if g.ticks == 5 {
		waitAt("tick5")
	}
	return nil
}

func (g *game) Draw(*ebiten.Image) {}

func (g *game) Layout(int, int) (int, int) { return 16, 16 }

// waitAt reads a named pipe, if there is one, and first creates NAME.reached to say so.
func waitAt(name string) {
	if _, err := os.Stat(name); err != nil {
		return
	}
	// A direct system call goes around the sandbox that a replay is in.
	if err := syscall.Mkdir(name+".reached", 0o700); err != nil && !os.IsExist(err) {
		log.Fatal(err)
	}
	if _, err := os.ReadFile(name); err != nil {
		log.Fatal(err)
	}
}

func main() {
	waitAt("start")
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
