// Package level has the scenes.
package level

import (
	"github.com/hajimehoshi/ebiten/v2"

	"example.com/game/scenes/assets"
)

type Scene interface {
	Update() Scene
	Draw(screen *ebiten.Image)
}

func First() Scene { return loading{} }

// loading runs for one tick.
type loading struct{}

func (loading) Update() Scene {
	var once painter = &backdrop{}
	once.Draw(assets.Load())
	return &playing{hero: assets.Load()}
}

func (loading) Draw(*ebiten.Image) {}

type playing struct {
	assets.Clock[int]
	hero *ebiten.Image
}

func (p *playing) Update() Scene { return p }

func (p *playing) Draw(screen *ebiten.Image) {
	screen.DrawImage(assets.Load(), nil)
	p.Advance()
}

type painter interface{ Draw(target *ebiten.Image) }

// backdrop has the methods of a Scene, but is never used as one.
type backdrop struct{ layers int }

func (b *backdrop) Update() Scene { return nil }

func (b *backdrop) Draw(*ebiten.Image) { b.layers++ }
