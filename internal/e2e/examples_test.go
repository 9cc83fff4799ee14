package e2e

import (
	"image/color"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/testkit"
)

// This test plays the engine's own games through the testkit. testdata/engines/examples.txtar plays them from the
// shell and from scripts.
func TestEngineExamples(t *testing.T) {
	examples := map[string]func(t *testing.T, g *testkit.Game){
		"2048":   play2048,
		"snake":  playSnake,
		"blocks": playBlocks,
		"paint":  playPaint,
	}
	onPlatforms(t, func(t *testing.T, on platform) {
		for name, play := range examples {
			t.Run(name, func(t *testing.T) {
				play(t, on.launchExample(t, name))
			})
		}
	})
}

func play2048(t *testing.T, g *testkit.Game) {
	noError(t, g.Expect("len(board.tiles) == 2"))
	// Whatever the two tiles are, one of these keys moves them and adds a third.
	noError(t, g.HoldKey("Left", 20))
	noError(t, g.HoldKey("Right", 20))
	noError(t, g.Expect("len(board.tiles) > 2 || any(board.tiles, it.key.current.value >= 4)"))
	noError(t, g.Expect("any(board.tiles, it.key.current.x == 3)"))
}

func playSnake(t *testing.T, g *testkit.Game) {
	noError(t, g.HoldKey("Up", 1))
	noError(t, g.WaitUntil("snakeBody[0].Y == 20", time.Second))
	noError(t, g.Expect("snakeBody[0].X == 32"))
	snakeColor := color.RGBA{R: 0x80, G: 0xa0, B: 0xc0, A: 0xff}
	wantPixel(t, must(g.Screenshot())(t), 325, 205, snakeColor)
}

func playBlocks(t *testing.T, g *testkit.Game) {
	noError(t, g.HoldKey("Space", 1))
	noError(t, g.WaitUntil("sceneManager.current.currentPiece != nil", 2*time.Second))
	before := readState[int](t, g, "sceneManager.current.currentPieceX")
	noError(t, g.HoldKey("Left", 1))
	after := readState[int](t, g, "sceneManager.current.currentPieceX")
	if after != before-1 {
		t.Errorf("the piece went from column %d to %d", before, after)
	}
}

func playPaint(t *testing.T, g *testkit.Game) {
	noError(t, g.MoveMouse(100, 200))
	noError(t, g.HoldMouseButton("left", 3))
	noError(t, g.Expect("count == 3 && cursor.x == 100"))

	white := color.RGBA{R: 255, G: 255, B: 255, A: 255}
	picture := must(g.Screenshot())(t)
	if picture.RGBAAt(101, 201) == white {
		t.Error("the brush did not paint under the cursor")
	}
	wantPixel(t, picture, 110, 201, white)
}
