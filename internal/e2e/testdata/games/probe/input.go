package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

func flags(down, pressed, released bool) (text string) {
	for i, set := range []bool{down, pressed, released} {
		if set {
			text += "dpr"[i : i+1]
		}
	}
	return text
}

// describeInput asks every input function, and lists what is not
// at rest. A key or button shows as NAME:flags:duration, where the flags are
// d for down, p for just pressed and r for just released.
func describeInput() string {
	var parts []string
	add := func(name string, down, pressed, released bool, duration int) {
		if f := flags(down, pressed, released); f != "" || duration != 0 {
			parts = append(parts, fmt.Sprintf("%s:%s:%d", name, f, duration))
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
	parts = slices.Concat(parts, describeTouches(), describePads(), describeWindow())
	x, y := ebiten.CursorPosition()
	return strings.Join(append(parts, fmt.Sprintf("@%d,%d", x, y)), " ")
}
