// Command composer is a game with one text field, which F1 focuses and F2 blurs.
package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

type game struct {
	//nolint:staticcheck // Field is deprecated, but every version has it.
	field textinput.Field
	// text is what has been committed, and shown has the composition too.
	text, shown string
	// caret is the caret's offset in the composition.
	caret int
	// chars is all that AppendInputChars has given.
	chars string
	// keyName is the name of KeyQ, and firstKeyName is what that was in the first tick.
	keyName, firstKeyName string
}

func (g *game) Update() error {
	if inpututil.IsKeyJustPressed(ebiten.KeyF1) {
		g.field.Focus()
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF2) {
		g.field.Blur()
	}
	if _, err := g.field.HandleInput(0, 0); err != nil { //nolint:staticcheck // Every version has it.
		return err
	}
	g.text = g.field.Text()
	g.shown = g.field.TextForRendering()
	g.caret, _, _ = g.field.CompositionSelection()
	g.chars += string(ebiten.AppendInputChars(nil))

	g.keyName = ebiten.KeyName(ebiten.KeyQ)
	if g.firstKeyName == "" {
		g.firstKeyName = g.keyName
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 64, 48 }

func main() {
	if err := ebiten.RunGame(&game{}); err != nil {
		log.Fatal(err)
	}
}
