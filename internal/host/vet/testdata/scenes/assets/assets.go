// Package assets is imported by the game only through another package.
package assets

import "github.com/hajimehoshi/ebiten/v2"

func Load() *ebiten.Image { return ebiten.NewImage(1, 1) }

type Clock[T any] struct{ now int }

func (c *Clock[T]) Advance() { c.now++ }
