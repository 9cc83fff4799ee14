// Command versions is a game for tests to edit, and then to compare with itself. Each key starts
// one thing that an edit can change.
package main

import (
	"bytes"
	"image"
	"image/color"
	"log"
	"math/rand"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

type scene interface{ title() string }

type meadow struct{ flowers int }

func (*meadow) title() string { return "meadow" }

type hero struct {
	x   int
	bag []int
}

type game struct {
	hero   *hero
	leader *hero
	scene  scene
	onBeep func()
	seen   map[string]bool
	// folder differs between the working tree and a copy of it.
	folder string

	dice      *rand.Rand
	rolled    int
	showsSign bool
	noise     int
}

func (h *hero) walk() {
	h.x += 2
}

func (h *hero) pack() {
	h.bag = append(h.bag, 1)
	if len(h.bag) > 3 {
		h.bag = h.bag[:0]
	}
}

func (g *game) roll() {
	g.rolled = g.dice.Intn(1_000_000)
}

func beep(sounds *audio.Context) {
	player := sounds.NewPlayerFromBytes(bytes.Repeat([]byte{0, 32}, 4000))
	player.SetVolume(0.5)
	player.Play()
}

func (g *game) Update() error {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyW):
		g.hero.walk()
	case inpututil.IsKeyJustPressed(ebiten.KeyP):
		g.hero.pack()
	case inpututil.IsKeyJustPressed(ebiten.KeyR):
		g.roll()
	case inpututil.IsKeyJustPressed(ebiten.KeyB):
		g.onBeep()
	case inpututil.IsKeyJustPressed(ebiten.KeyS):
		g.showsSign = true
	case inpututil.IsKeyJustPressed(ebiten.KeyN):
		g.noise = os.Getpid()
	}
	return nil
}

func drawSign(screen *ebiten.Image) {
	ebitenutil.DebugPrintAt(screen, "Welcome", 4, 20)
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.Gray{Y: 40})
	screen.SubImage(image.Rect(g.hero.x, 40, g.hero.x+4, 44)).(*ebiten.Image).Fill(color.White)
	ebitenutil.DebugPrint(screen, g.scene.title())
	if g.showsSign {
		drawSign(screen)
	}
}

func (*game) Layout(int, int) (int, int) { return 96, 48 }

func main() {
	sounds := audio.NewContext(44100)
	g := &game{hero: &hero{}, scene: &meadow{flowers: 3}, seen: map[string]bool{"start": true}}
	g.leader = g.hero
	g.onBeep = func() { beep(sounds) }
	g.dice = rand.New(rand.NewSource(rand.Int63()))
	g.folder, _ = os.Getwd()
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
