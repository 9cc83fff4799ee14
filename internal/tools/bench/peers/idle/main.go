// Command idle is a game that does next to nothing, as fast as its window
// allows. It prints the seconds and the allocations that a tick took.
package main

import (
	"fmt"
	"image/color"
	"log"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// The game runs warmUp ticks, and then the ticks that it measures.
const (
	warmUp = 200
	ticks  = 2000
)

type game struct {
	tick    int
	started time.Time
	memory  runtime.MemStats
}

func (g *game) Update() error {
	g.tick++
	switch g.tick {
	case warmUp:
		runtime.ReadMemStats(&g.memory)
		g.started = time.Now()
	case warmUp + ticks:
		took := time.Since(g.started)
		before := g.memory.Mallocs
		runtime.ReadMemStats(&g.memory)
		allocations := float64(g.memory.Mallocs - before)
		fmt.Println(took.Seconds()/ticks, allocations/ticks)
		return ebiten.Termination
	}
	return nil
}

func (*game) Draw(screen *ebiten.Image) { screen.Fill(color.White) }

func (*game) Layout(int, int) (int, int) { return 320, 240 }

func main() {
	ebiten.SetWindowSize(320, 240)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
