package main

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	menuTop     = 260
	buttonWidth = 120
	// menuFirstTick is the first tick on which the menu is drawn.
	menuFirstTick = 30
)

// buttons has one label that starts another, and one that comes twice, so that a test can aim at an ambiguous text.
var buttons = []string{"Start over", "Start", "Buy", "Buy"}

// menu takes a click only on the button that was hovered the tick before.
type menu struct {
	hovered int
	// pressed has the index of each button that was clicked or tapped.
	pressed []int
}

// buttonAt returns the index of the button at a position, or -1.
func buttonAt(x, y int) int {
	if y < menuTop || y >= menuTop+30 {
		return -1
	}
	return x / buttonWidth
}

func (m *menu) update(tick int) {
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && tick > menuFirstTick {
		m.pressed = append(m.pressed, m.hovered)
	}
	m.hovered = buttonAt(ebiten.CursorPosition())
	for _, id := range inpututil.AppendJustPressedTouchIDs(nil) {
		m.pressed = append(m.pressed, buttonAt(ebiten.TouchPosition(id)))
	}
}

func drawMenu(screen *ebiten.Image, tick int) {
	if tick < menuFirstTick {
		return
	}
	for i, label := range buttons {
		drawText(screen, label, float64(i*buttonWidth+5), menuTop+3, color.White)
	}
}
