package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	menuTop      = 260
	buttonWidth  = 120
	menuShownFor = 30 // The first tick that has it.
)

var buttons = []string{"Start over", "Start", "Buy", "Buy"}

// menu takes a click only on the button that was hovered the tick before.
type menu struct {
	hovered int
	pressed []int
}

func buttonAt(x, y int) int {
	if y < menuTop || y >= menuTop+30 {
		return -1
	}
	return x / buttonWidth
}

func (m *menu) update(tick int) {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && tick > menuShownFor {
		m.pressed = append(m.pressed, m.hovered)
	}
	m.hovered = buttonAt(ebiten.CursorPosition())
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		m.pressed = append(m.pressed, buttonAt(ebiten.TouchPosition(id)))
	}
}

func (m *menu) draw(screen *ebiten.Image, tick int) {
	for i, label := range buttons {
		if tick >= menuShownFor {
			write(screen, label, float64(i*buttonWidth+5), menuTop+3, color.White)
		}
	}
}
