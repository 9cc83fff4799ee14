package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// describeInput returns one line of the trace. It asks every input function, lists what is not at rest, and ends
// with the cursor as @x,y.
func describeInput() string {
	parts := slices.Concat(
		describeKeys(),
		describeMouseButtons(),
		describeKeyLists(),
		describeCharsAndWheel(),
		describeTouches(),
		describePads(),
		describeWindow(),
	)
	x, y := ebiten.CursorPosition()
	parts = append(parts, fmt.Sprintf("@%d,%d", x, y))
	return strings.Join(parts, " ")
}

// buttonState is what the engine says of a key, a button or a finger on one tick.
type buttonState struct {
	down         bool
	justPressed  bool
	justReleased bool
	duration     int
}

// flags returns d for down, p for just pressed and r for just released.
func (s buttonState) flags() string {
	text := ""
	if s.down {
		text += "d"
	}
	if s.justPressed {
		text += "p"
	}
	if s.justReleased {
		text += "r"
	}
	return text
}

// appendButton adds NAME:flags:duration to parts, unless the button is at rest.
func appendButton(parts []string, name string, s buttonState) []string {
	if s == (buttonState{}) {
		return parts
	}
	return append(parts, fmt.Sprintf("%s:%s:%d", name, s.flags(), s.duration))
}

func describeKeys() []string {
	var parts []string
	for key := ebiten.Key(0); key <= ebiten.KeyMax; key++ {
		parts = appendButton(parts, key.String(), buttonState{
			down:         ebiten.IsKeyPressed(key),
			justPressed:  inpututil.IsKeyJustPressed(key),
			justReleased: inpututil.IsKeyJustReleased(key),
			duration:     inpututil.KeyPressDuration(key),
		})
	}
	return parts
}

func describeMouseButtons() []string {
	var parts []string
	for button := ebiten.MouseButton(0); button <= ebiten.MouseButtonMax; button++ {
		parts = appendButton(parts, fmt.Sprint("Mouse", int(button)), buttonState{
			down:         ebiten.IsMouseButtonPressed(button),
			justPressed:  inpututil.IsMouseButtonJustPressed(button),
			justReleased: inpututil.IsMouseButtonJustReleased(button),
			duration:     inpututil.MouseButtonPressDuration(button),
		})
	}
	return parts
}

// describeKeyLists gives the keys again, from the functions that list them, as [[down] [pressed] [released]].
func describeKeyLists() []string {
	text := fmt.Sprint([][]ebiten.Key{
		inpututil.AppendPressedKeys(nil),
		inpututil.AppendJustPressedKeys(nil),
		inpututil.AppendJustReleasedKeys(nil),
	})
	if text == "[[] [] []]" {
		return nil
	}
	return []string{text}
}

func describeCharsAndWheel() []string {
	var parts []string
	if chars := ebiten.AppendInputChars(nil); len(chars) > 0 {
		parts = append(parts, fmt.Sprintf("chars=%q", string(chars)))
	}
	if x, y := ebiten.Wheel(); x != 0 || y != 0 {
		parts = append(parts, fmt.Sprintf("wheel=%g,%g", x, y))
	}
	return parts
}
