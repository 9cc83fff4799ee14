package e2e

import (
	"errors"
	"image/color"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/testkit"
)

// The engine's own games, through the testkit. testdata/engines/examples.txtar
// plays them from the shell and from scripts.
func TestEngineExamples(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) {
		launch := func(name string) *testkit.Game {
			return testkit.Launch(t, protocol.EngineModule+"/examples/"+name+"@"+engine, testkit.WithTimeout(testTimeout))
		}

		g := launch("2048")
		noError(t, errors.Join(
			g.Expect("len(board.tiles) == 2"),

			g.HoldKey("Left", 20), g.HoldKey("Right", 20),
			g.Expect("len(board.tiles) > 2 || any(board.tiles, it.key.current.value >= 4)"),
			g.Expect("any(board.tiles, it.key.current.x == 3)"),
		))

		g = launch("snake")
		noError(t, errors.Join(
			g.HoldKey("Up", 1), g.WaitUntil("snakeBody[0].Y == 20", time.Second), g.Expect("snakeBody[0].X == 32"),
		))

		if got := must(g.Screenshot())(t).RGBAAt(325, 205); got != (color.RGBA{0x80, 0xa0, 0xc0, 0xff}) {
			t.Errorf("the snake's head is %v", got)
		}

		g = launch("blocks")
		noError(t, errors.Join(g.HoldKey("Space", 1), g.WaitUntil("sceneManager.current.currentPiece != nil", 2*time.Second)))
		before := readState[int](t, g, "sceneManager.current.currentPieceX")
		noError(t, g.HoldKey("Left", 1))
		if after := readState[int](t, g, "sceneManager.current.currentPieceX"); after != before-1 {
			t.Errorf("the piece went from column %d to %d", before, after)
		}

		g = launch("paint")
		noError(t, errors.Join(g.MoveMouse(100, 200), g.HoldMouseButton("left", 3), g.Expect("count == 3 && cursor.x == 100")))
		white := color.RGBA{255, 255, 255, 255}
		if picture := must(g.Screenshot())(t); picture.RGBAAt(101, 201) == white || picture.RGBAAt(110, 201) != white {
			t.Error("the brush did not paint under the cursor alone")
		}
	})
}
