// Command state changes variables in Draw, rightly and wrongly.
package main

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

var angle float64

type spark struct {
	x, speed, age int
	alive         bool
}

type pen struct{ line int }

type game struct {
	tick, frame, shake, visible, shown, cursor, fpsCount, built int
	sparks                                                      []spark
	options                                                     ebiten.DrawImageOptions
	lazy                                                        *ebiten.Image
	time, delta                                                 float64
	elapsed                                                     time.Duration
	last                                                        time.Time
}

func (g *game) Update() error {
	g.tick++
	g.shown = 0
	return nil
}

func (g *game) Draw(*ebiten.Image) {
	angle += 0.1 // want "Draw advances state.angle"
	g.frame++    // want "Draw advances game.frame"
	if g.frame == 8 {
		g.frame = 0
	}
	if g.shake > 0 {
		g.shake-- // want "Draw advances game.shake"
	}
	for i := range g.sparks {
		g.sparks[i].draw(g.tick)
	}

	g.visible = 0
	g.cursor = 10
	g.options.X = 0
	var p pen
	for range g.sparks {
		g.visible++
		g.shown++
		g.cursor += 12
		g.options.X += 16
		p.newLine()
	}
	g.fpsCount++
	g.time += g.delta
	g.elapsed += time.Since(g.last)
	if g.lazy == nil {
		g.lazy = ebiten.NewImage(1, 1)
		g.built++
	}
}

func (s *spark) draw(tick int) {
	if !s.alive {
		return
	}
	s.x += s.speed // want "Draw advances spark.x"
	if s.age == 9 {
		s.alive = false
	} else if tick%4 == 0 {
		s.age++ // want "Draw advances spark.age"
	}
}

func (p *pen) newLine() { p.line++ }

func (*game) Layout(w, h int) (int, int) { return w, h }

func main() { _ = ebiten.RunGame(&game{}) }
