package scene

import (
	"image"
	"strconv"
	"testing"
)

// benchmarkDraws measures one draw of source onto the screen, in frames of 1,000 draws.
func benchmarkDraws(b *testing.B, source *Layer) {
	screen := newTestLayer(100, 100)
	d := quad(source, image.Rect(5, 5, 50, 50), 1, Over)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%1000 == 0 {
			BeginFrame()
			screen.Fill(image.Rect(0, 0, 100, 100), 0)
		}
		screen.Draw(d)
	}
}

func BenchmarkDrawSprite(b *testing.B) {
	benchmarkDraws(b, newTestLayer(10, 10))
}

func BenchmarkDrawOpaqueImageWithText(b *testing.B) {
	card := newTestLayer(10, 10)
	card.Fill(image.Rect(0, 0, 10, 10), 1)
	write(card, "Play", image.Rect(1, 1, 9, 9))
	benchmarkDraws(b, card)
}

// BenchmarkWaitForText measures a tick of a wait for a text that is absent, though all of its letters are there.
func BenchmarkWaitForText(b *testing.B) {
	screen := newTestLayer(1000, 1000)
	SetScreen(screen)
	for row := range 20 {
		writeAt(screen, "Game options and over "+strconv.Itoa(row), 0, 15*row)
	}
	for b.Loop() {
		Shows("Game over")
	}
}
