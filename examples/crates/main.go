// Command crates is a small puzzle game: push every crate onto a goal.
//
// Arrow keys move, U undoes a move, and R or the Restart button starts the
// level again. It is an ordinary Ebitengine game, and does not import ebipilot.
package main

import (
	"flag"
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	screenWidth  = 320
	screenHeight = 240

	// A held arrow key moves at once, and then every repeatTicks.
	repeatTicks = 10
	// A solved level stays on screen for this long.
	pauseTicks = 45
)

var restartButton = image.Rect(250, 4, 314, 22)

var directions = []struct {
	key  ebiten.Key
	step cell
}{
	{ebiten.KeyArrowLeft, cell{-1, 0}},
	{ebiten.KeyArrowRight, cell{1, 0}},
	{ebiten.KeyArrowUp, cell{0, -1}},
	{ebiten.KeyArrowDown, cell{0, 1}},
}

type game struct {
	level   int // From 1.
	board   board
	history []board

	solvedFor int // Ticks since the level was solved.
	won       bool
}

func (g *game) load(level int) {
	*g = game{level: level, board: parseBoard(levels[level-1])}
}

func (g *game) Update() error {
	if g.board.solved() {
		if g.solvedFor++; g.level == len(levels) {
			g.won = true
		} else if g.solvedFor == pauseTicks {
			g.load(g.level + 1)
		}
		return nil
	}

	clicked := inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) && image.Pt(ebiten.CursorPosition()).In(restartButton)
	if clicked || inpututil.IsKeyJustPressed(ebiten.KeyR) {
		g.load(g.level)
	}
	if last := len(g.history) - 1; last >= 0 && inpututil.IsKeyJustPressed(ebiten.KeyU) {
		g.board, g.history = g.history[last], g.history[:last]
	}
	for _, d := range directions {
		if inpututil.KeyPressDuration(d.key)%repeatTicks != 1 {
			continue
		}
		if next, moved := g.board.move(d.step); moved {
			g.history, g.board = append(g.history, g.board), next
		}
	}
	return nil
}

func (*game) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func main() {
	level := flag.Int("level", 1, "the level to start at")
	flag.Parse()
	if *level < 1 || *level > len(levels) {
		log.Fatalf("there are levels 1 to %d", len(levels))
	}
	g := &game{}
	g.load(*level)
	ebiten.SetWindowSize(2*screenWidth, 2*screenHeight)
	ebiten.SetWindowTitle("Crates")
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
