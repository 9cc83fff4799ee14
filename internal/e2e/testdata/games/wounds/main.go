// Wounds changes its state in a different way for each key, for the verb why. Tests name its lines
// by their numbers.
package main

import (
	"flag"
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"
)

type fighter struct {
	name string
	hp   int
}

// hurt has no frame of its own, so the frame pointers skip its caller.
//
//go:noinline
func (f *fighter) hurt() { f.hp-- }

type link struct {
	next *link
	n    int
}

func chain(n int) *link { return &link{next: &link{next: &link{next: &link{next: &link{n: n}}}}} }

type game struct {
	player        *fighter
	enemies       []fighter
	bag           map[string]int
	deep          *link
	draws, pid    int
	world, sprite *ebiten.Image
}

var actions = map[ebiten.Key]func(*game){
	ebiten.KeyH: func(g *game) {
		g.player.hurt()
		g.player.hurt()
	},
	ebiten.KeyR: func(g *game) {
		g.player = &fighter{name: "heir", hp: 9}
		g.player.hp += 10
	},
	ebiten.KeyE: func(g *game) {
		g.enemies = append(g.enemies, fighter{hp: 5})
		g.enemies = append(g.enemies, fighter{hp: 6})
		g.enemies[0].hp++
	},
	ebiten.KeyB: func(g *game) { g.bag["gold"] += 7 },
	ebiten.KeyD: func(g *game) { g.deep = chain(2) },
	ebiten.KeyG: func(g *game) { go g.player.hurt() },
	ebiten.KeyN: func(g *game) { g.pid = os.Getpid() },
	ebiten.KeyP: func(g *game) {
		g.player.hp = -1
		panic("dead")
	},
	ebiten.KeyX: func(*game) { os.Exit(9) },
}

func (g *game) Update() error {
	for _, key := range inpututil.AppendJustPressedKeys(nil) {
		actions[key](g)
	}
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	g.draws++
	g.world.Fill(color.RGBA{B: 0xff, A: 0xff})
	var place ebiten.DrawImageOptions
	place.GeoM.Translate(4, 4)
	g.world.DrawImage(g.sprite, &place)
	var zoom ebiten.DrawImageOptions
	zoom.GeoM.Scale(2, 2)
	screen.DrawImage(g.world, &zoom)
	ebitenutil.DebugPrintAt(screen, "hp", 6, 0)
	vector.DrawFilledCircle(screen, 40, 40, 8, color.White, true) //nolint:staticcheck // v2.8 has only this name.
	vector.DrawFilledCircle(screen, 56, 40, 4, color.Black, true) //nolint:staticcheck // v2.8 has only this name.
}

func (*game) Layout(int, int) (int, int) { return 64, 64 }

func main() {
	singleThread := flag.Bool("single", false, "run the game on the main thread")
	flag.Parse()
	g := &game{
		player: &fighter{name: "hero", hp: 3},
		bag:    map[string]int{},
		deep:   chain(1),
		world:  ebiten.NewImage(32, 32),
		sprite: ebiten.NewImage(4, 4),
	}
	g.sprite.Fill(color.RGBA{R: 0xff, A: 0xff})
	if err := ebiten.RunGameWithOptions(g, &ebiten.RunGameOptions{SingleThread: *singleThread}); err != nil {
		log.Fatal(err)
	}
}
