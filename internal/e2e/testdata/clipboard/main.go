// Clipboard copies and pastes with both of the libraries that ebipilot hooks. It is a module of its own, so that
// the other games do not require them.
package main

import (
	"context"
	"log"

	atotto "github.com/atotto/clipboard"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	design "golang.design/x/clipboard"
)

// Real games start the library while their packages initialise.
func init() {
	if err := design.Init(); err != nil {
		panic(err)
	}
	design.Write(design.FmtText, []byte("from init"))
}

type game struct {
	changes <-chan []byte
	// pasted has what each library read, and watched what Watch sent.
	pasted  []string
	watched []string
}

func (g *game) Update() error {
	select {
	case text := <-g.changes:
		g.watched = append(g.watched, string(text))
	default:
	}
	switch {
	case atotto.Unsupported:
	case inpututil.IsKeyJustPressed(ebiten.KeyC):
		return atotto.WriteAll("copied")
	case inpututil.IsKeyJustPressed(ebiten.KeyV):
		text, err := atotto.ReadAll()
		g.pasted = append(g.pasted, text, string(design.Read(design.FmtText)))
		return err
	}
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(_, _ int) (width, height int) { return 32, 32 }

func main() {
	if err := ebiten.RunGame(&game{changes: design.Watch(context.Background(), design.FmtText)}); err != nil {
		log.Fatal(err)
	}
}
