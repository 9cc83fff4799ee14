// Command api is a game that uses all of ebipilot's game-side API.
package main

import (
	"fmt"
	"image/color"
	"log"
	"os"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebipilot/ebipilot"
)

type stats struct {
	Score int `json:"score"`
	Name  string
}

type registry struct{ Types []any }

// World has the shape of an empty world of the entity library arche.
type World struct {
	nodes, entityPool, entities []int
	registry                    registry
}

type game struct {
	world   World
	stats   stats
	updates int
	sprite  *ebiten.Image

	// deferred is the "later" command, which is answered when updates reaches answerAt.
	deferred ebipilot.CommandContext
	answerAt int
	// breaks makes the next Update fail. It is "hang", "exit", or else the text to panic with.
	breaks string
}

func (g *game) Update() error {
	g.updates++
	switch g.breaks {
	case "":
	case "hang":
		select {}
	case "exit":
		os.Exit(9)
	default:
		panic(g.breaks)
	}
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.stats.Score++
		ebipilot.Emit("scored", &g.stats)
	}
	if g.deferred != nil && g.updates == g.answerAt {
		g.deferred.Respond("done at " + strconv.Itoa(g.updates))
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 64, 48 }

func main() {
	g := &game{stats: stats{Name: "hero"}, sprite: ebiten.NewImage(2, 2)}
	g.world = World{nodes: nil, entityPool: nil, entities: nil, registry: registry{Types: nil}}
	g.sprite.Fill(color.RGBA{R: 1, G: 2, B: 3, A: 255})
	ebipilot.RegisterStateExporter("stats", &g.stats)
	ebipilot.RegisterStateExporter("view", func() map[string]int {
		return map[string]int{"double": 2 * g.stats.Score}
	})

	ebipilot.Register("echo", func(c ebipilot.CommandContext) { c.Respond(c.Request()) })
	ebipilot.Register("exists", func(c ebipilot.CommandContext) {
		c.Respond(fmt.Sprintf(`{"found": %t}`, c.Request() == "id=ok"))
	})
	ebipilot.Register("later", func(c ebipilot.CommandContext) {
		g.deferred = c
		g.answerAt = g.updates + 5
	})
	ebipilot.Register("break", func(c ebipilot.CommandContext) {
		g.breaks = c.Request()
		c.Respond("")
	})
	ebipilot.Register("never", func(ebipilot.CommandContext) {})
	ebipilot.Register("panic", func(ebipilot.CommandContext) { panic("bad handler") })
	ebipilot.Register("pixel", func(c ebipilot.CommandContext) { c.Respond(fmt.Sprint(g.sprite.At(0, 0))) })
	ebipilot.Register("passthrough", func(c ebipilot.CommandContext) {
		ebipilot.SetMode(ebipilot.Passthrough)
		c.Respond(ebipilot.GetMode().String())
	})

	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
