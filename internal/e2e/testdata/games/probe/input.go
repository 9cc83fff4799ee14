package main

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// describeInput asks every keyboard and mouse function, and lists what is not
// at rest. A key or button shows as NAME:flags:duration, where the flags are
// d for down, p for just pressed and r for just released.
func describeInput() string {
	var parts []string
	add := func(name string, down, pressed, released bool, duration int) {
		flags := ""
		for i, set := range []bool{down, pressed, released} {
			if set {
				flags += "dpr"[i : i+1]
			}
		}
		if flags != "" || duration != 0 {
			parts = append(parts, fmt.Sprintf("%s:%s:%d", name, flags, duration))
		}
	}
	for k := ebiten.Key(0); k <= ebiten.KeyMax; k++ {
		add(k.String(), ebiten.IsKeyPressed(k), inpututil.IsKeyJustPressed(k), inpututil.IsKeyJustReleased(k), inpututil.KeyPressDuration(k))
	}
	for b := ebiten.MouseButton(0); b <= ebiten.MouseButtonMax; b++ {
		add(fmt.Sprint("Mouse", int(b)), ebiten.IsMouseButtonPressed(b),
			inpututil.IsMouseButtonJustPressed(b), inpututil.IsMouseButtonJustReleased(b), inpututil.MouseButtonPressDuration(b))
	}
	lists := [][]ebiten.Key{inpututil.AppendPressedKeys(nil), inpututil.AppendJustPressedKeys(nil), inpututil.AppendJustReleasedKeys(nil)}
	if text := fmt.Sprint(lists); text != "[[] [] []]" {
		parts = append(parts, text)
	}
	if chars := ebiten.AppendInputChars(nil); len(chars) > 0 {
		parts = append(parts, fmt.Sprintf("chars=%q", string(chars)))
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		parts = append(parts, fmt.Sprintf("wheel=%g,%g", x, y))
	}
	x, y := ebiten.CursorPosition()
	return strings.Join(append(parts, fmt.Sprintf("@%d,%d", x, y)), " ")
}
