package library

import (
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/ebipilot/ebipilot/internal/game/wrappers"
)

// IsKeyPressed is [ebiten.IsKeyPressed] with injected input.
func IsKeyPressed(key ebiten.Key) bool {
	if c, ok := wrappers.Key(int(key)); ok {
		return c.Duration > 0
	}
	return ebiten.IsKeyPressed(key)
}

// IsKeyJustPressed is [inpututil.IsKeyJustPressed] with injected input.
func IsKeyJustPressed(key ebiten.Key) bool {
	if c, ok := wrappers.Key(int(key)); ok {
		return c.JustPressed
	}
	return inpututil.IsKeyJustPressed(key)
}

// IsKeyJustReleased is [inpututil.IsKeyJustReleased] with injected input.
func IsKeyJustReleased(key ebiten.Key) bool {
	if c, ok := wrappers.Key(int(key)); ok {
		return c.JustReleased
	}
	return inpututil.IsKeyJustReleased(key)
}

// KeyPressDuration is [inpututil.KeyPressDuration] with injected input.
func KeyPressDuration(key ebiten.Key) int {
	if c, ok := wrappers.Key(int(key)); ok {
		return c.Duration
	}
	return inpututil.KeyPressDuration(key)
}

// IsMouseButtonPressed is [ebiten.IsMouseButtonPressed] with injected input.
func IsMouseButtonPressed(button ebiten.MouseButton) bool {
	if c, ok := wrappers.Button(int(button)); ok {
		return c.Duration > 0
	}
	return ebiten.IsMouseButtonPressed(button)
}

// IsMouseButtonJustPressed is [inpututil.IsMouseButtonJustPressed] with injected input.
func IsMouseButtonJustPressed(button ebiten.MouseButton) bool {
	if c, ok := wrappers.Button(int(button)); ok {
		return c.JustPressed
	}
	return inpututil.IsMouseButtonJustPressed(button)
}

// IsMouseButtonJustReleased is [inpututil.IsMouseButtonJustReleased] with injected input.
func IsMouseButtonJustReleased(button ebiten.MouseButton) bool {
	if c, ok := wrappers.Button(int(button)); ok {
		return c.JustReleased
	}
	return inpututil.IsMouseButtonJustReleased(button)
}

// MouseButtonPressDuration is [inpututil.MouseButtonPressDuration] with injected input.
func MouseButtonPressDuration(button ebiten.MouseButton) int {
	if c, ok := wrappers.Button(int(button)); ok {
		return c.Duration
	}
	return inpututil.MouseButtonPressDuration(button)
}

// CursorPosition is [ebiten.CursorPosition] with injected input.
func CursorPosition() (x, y int) {
	if in := wrappers.Shown(); in != nil {
		return in.CursorX, in.CursorY
	}
	return ebiten.CursorPosition()
}

// Wheel is [ebiten.Wheel] with injected input.
func Wheel() (x, y float64) {
	if in := wrappers.Shown(); in != nil {
		return in.WheelX, in.WheelY
	}
	return ebiten.Wheel()
}

// AppendInputChars is [ebiten.AppendInputChars] with injected input.
func AppendInputChars(runes []rune) []rune {
	if in := wrappers.Shown(); in != nil {
		return append(runes, in.Chars...)
	}
	return appendEngineChars(runes)
}

func appendEngineChars(runes []rune) []rune {
	return append(runes, ebiten.InputChars()...) //nolint:staticcheck // AppendInputChars came with v2.2.
}
