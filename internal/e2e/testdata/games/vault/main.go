// Command vault is a small game with six planted bugs, for explore to find. Each
// is marked BUG, with the fewest inputs that reach it from the title.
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
		{"New game", func() { g.menu, g.player = nil, newPlayer() }},
		{"Options", g.options},
		{"Credits", func() { g.menu = []button{{"Made for tests", func() {}}, {"Back", g.title}} }},
		{"Quit", func() { g.quit = true }},
	}
}

func (g *game) options() {
	g.menu = []button{
		{"Louder", func() { g.volume = min(g.volume+1, 9) }},
		{"Softer", func() { g.volume = max(g.volume-1, 0) }},
		{"Video", g.video},
		{"Controls", func() { g.menu = []button{{"Arrows walk", func() {}}, {"Space jumps", func() {}}, {"Back", g.options}} }},
		{"Back", g.title},
	}
}

func (g *game) video() {
	g.menu = []button{{"Windowed", g.options}, {"Fullscreen", g.options}, {"Advanced", g.advanced}, {"Back", g.options}, {"Main menu", g.title}}
}

func (g *game) advanced() {
	g.menu = []button{{"Vsync", g.video}, {"Scanlines", g.video}, {"Reset gamma", g.resetGamma}, {"Back", g.video}, {"Main menu", g.title}}
}

func (g *game) resetGamma() {
	g.display.gamma = 1 // BUG, 4 inputs: there is no display.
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
