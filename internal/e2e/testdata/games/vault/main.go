// Command vault is a small game with six planted bugs, for explore to find. Each
// is marked BUG, with the fewest inputs that reach it from the title.
//
// The game is a benchmark, and explore is guided by its coverage, so a new or a removed
// branch changes the measurements. A finding's name has a hash of the line that failed:
// testdata/cli/explore.txtar needs the division in fight to stay on line 66 of level.go.
package main

import (
	"image"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const screenWidth, screenHeight = 320, 240

type button struct {
	label string
	press func()
}

type display struct{ gamma int }

type player struct {
	x  int
	hp int
	// air is the number of ticks left of a jump.
	air int
	// hurt counts the ticks spent on spikes.
	hurt          int
	slots         [12]bool
	items, coins  int
	attack, guard int
}

func newPlayer() player { return player{x: 10, hp: 100} }

type game struct {
	// menu is nil while the level is being played.
	menu    []button
	player  player
	volume  int
	display *display
	quit    bool
}

func (g *game) title() {
	g.menu = []button{
		{label: "New game", press: g.newGame},
		{label: "Options", press: g.options},
		{label: "Credits", press: g.credits},
		{label: "Quit", press: func() { g.quit = true }},
	}
}

func (g *game) newGame() {
	g.menu = nil
	g.player = newPlayer()
}

func (g *game) credits() {
	g.menu = []button{
		{label: "Made for tests", press: func() {}},
		{label: "Back", press: g.title},
	}
}

func (g *game) options() {
	g.menu = []button{
		{label: "Louder", press: func() { g.volume = min(g.volume+1, 9) }},
		{label: "Softer", press: func() { g.volume = max(g.volume-1, 0) }},
		{label: "Video", press: g.video},
		{label: "Controls", press: g.controls},
		{label: "Back", press: g.title},
	}
}

func (g *game) controls() {
	g.menu = []button{
		{label: "Arrows walk", press: func() {}},
		{label: "Space jumps", press: func() {}},
		{label: "Back", press: g.options},
	}
}

func (g *game) video() {
	g.menu = []button{
		{label: "Windowed", press: g.options},
		{label: "Fullscreen", press: g.options},
		{label: "Advanced", press: g.advanced},
		{label: "Back", press: g.options},
		{label: "Main menu", press: g.title},
	}
}

func (g *game) advanced() {
	g.menu = []button{
		{label: "Vsync", press: g.video},
		{label: "Scanlines", press: g.video},
		{label: "Reset gamma", press: g.resetGamma},
		{label: "Back", press: g.video},
		{label: "Main menu", press: g.title},
	}
}

func (g *game) resetGamma() {
	// BUG, 4 inputs: the display is nil.
	g.display.gamma = 1
}

func buttonBox(i int) image.Rectangle { return image.Rect(110, 60+28*i, 210, 78+28*i) }

func (g *game) Update() error {
	if g.menu == nil {
		g.play()
		return nil
	}
	if !inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		return nil
	}
	for i, b := range g.menu {
		if image.Pt(ebiten.CursorPosition()).In(buttonBox(i)) {
			b.press()
		}
	}
	if g.quit {
		return ebiten.Termination
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.menu == nil {
		g.player.draw(screen)
	}
	for i, b := range g.menu {
		box := buttonBox(i)
		fill(screen, box, stone)
		ebitenutil.DebugPrintAt(screen, b.label, box.Min.X+6, box.Min.Y)
	}
}

func (*game) Layout(int, int) (int, int) { return screenWidth, screenHeight }

func main() {
	g := &game{player: newPlayer()}
	g.title()
	log.Fatal(ebiten.RunGame(g))
}
