// Package inpututil is a stub.
package inpututil

import "github.com/hajimehoshi/ebiten/v2"

func IsKeyJustPressed(ebiten.Key) bool  { return false }
func IsKeyJustReleased(ebiten.Key) bool { return false }
func KeyPressDuration(ebiten.Key) int   { return 0 }
