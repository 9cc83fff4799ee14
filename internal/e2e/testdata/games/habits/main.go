// Command habits does, in its second tick, the thing that its argument names. Each of them
// works on the stock engine. The field seen says what came of it.
package main

import (
	"log"
	"os"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
)

const sampleRate = 8000

var habits = map[string]func() string{
	"minimize": minimize,
	"sleep":    func() string { return awaitSound(func() { time.Sleep(20 * time.Millisecond) }) },
	"spin":     func() string { return awaitSound(func() {}) },
}

func minimize() string {
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	seen := ""
	steps := []func(){ebiten.MaximizeWindow, ebiten.MinimizeWindow, ebiten.RestoreWindow, ebiten.RestoreWindow}
	for _, step := range steps {
		step()
		switch {
		case ebiten.IsWindowMinimized():
			seen += "minimized;"
		case ebiten.IsWindowMaximized():
			seen += "maximized;"
		default:
			seen += "normal;"
		}
	}
	return seen
}

// awaitSound plays two seconds of sound to the end, and returns the player's position.
func awaitSound(pause func()) string {
	const frameBytes = 4
	player := audio.NewContext(sampleRate).NewPlayerFromBytes(make([]byte, 2*sampleRate*frameBytes))
	player.Play()
	for player.IsPlaying() {
		pause()
	}
	return player.Position().String()
}

type game struct {
	ticks int
	seen  string
}

func (g *game) Update() error {
	g.ticks++
	if g.ticks == 2 {
		g.seen = habits[os.Args[1]]()
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 32, 32 }

func main() {
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
