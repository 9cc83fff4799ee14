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
	{key: ebiten.KeyArrowLeft, step: cell{x: -1}},
	{key: ebiten.KeyArrowRight, step: cell{x: 1}},
	{key: ebiten.KeyArrowUp, step: cell{y: -1}},
	{key: ebiten.KeyArrowDown, step: cell{y: 1}},
}

type game struct {
	// level counts from 1.
	level int
	board board
	// history has the board as it was before each move.
	history []board

	// solvedFor counts the ticks since the level was solved.
	solvedFor int
	won       bool
}

// load starts a level.
func (g *game) load(level int) {
	*g = game{level: level, board: parseBoard(levels[level-1])}
}

func (g *game) Update() error {
	if g.board.solved() {
		g.updateSolved()
		return nil
	}
	if restartClicked() || inpututil.IsKeyJustPressed(ebiten.KeyR) {
		g.load(g.level)
	}
	if len(g.history) > 0 && inpututil.IsKeyJustPressed(ebiten.KeyU) {
		g.undo()
	}
	for _, d := range directions {
		if inpututil.KeyPressDuration(d.key)%repeatTicks == 1 {
			g.move(d.step)
		}
	}
	return nil
}

// updateSolved wins the game after the last level. After any other, it pauses and then loads the next.
func (g *game) updateSolved() {
	g.solvedFor++
	switch {
	case g.level == len(levels):
		g.won = true
	case g.solvedFor == pauseTicks:
		g.load(g.level + 1)
	}
}

func restartClicked() bool {
	if !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return false
	}
	cursor := image.Pt(ebiten.CursorPosition())
	return cursor.In(restartButton)
}

func (g *game) move(step cell) {
	if next, moved := g.board.move(step); moved {
		g.history = append(g.history, g.board)
		g.board = next
	}
}

func (g *game) undo() {
	last := len(g.history) - 1
	g.board = g.history[last]
	g.history = g.history[:last]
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
