// Command twins is a game whose runs are alike, with or without Draw, except as its flags say.
package main

import (
	cryptorand "crypto/rand"
	"flag"
	"image"
	"image/color"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	secretAt = flag.Int("secret", 0, "the tick from which the state has a number from crypto/rand")
	blinkAt  = flag.Int("blink", 0, "the one tick on which the picture has colours from crypto/rand")
	shuffle  = flag.Bool("shuffle", false, "draw boxes that do not overlap in an order from crypto/rand")
	countAt  = flag.Int("count", 0, "the tick from which Draw counts its calls in the state")
	shakeAt  = flag.Int("shake", 0, "the tick from which Draw takes a random number")
	trail    = flag.Bool("trail", false, "never clear the screen")
	saveAt   = flag.Int("save", 0, "the tick at which to add to a file in the home folder, and read its size")
	listen   = flag.String("listen", "", "a Unix socket to listen on, which only one process can")
)

const boxes = 12

// game is the state that the tests read, by the names of its fields.
type game struct {
	ticks  int
	secret string
	draws  int
	saved  int
}

func (g *game) Update() error {
	g.ticks++
	if g.ticks == *secretAt {
		g.secret = cryptorand.Text()
	}
	if g.ticks == *saveAt {
		return g.save()
	}
	return nil
}

func (g *game) save() error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	path := filepath.Join(home, "twins.sav")
	old, _ := os.ReadFile(path)
	g.saved = len(old) + 1
	return os.WriteFile(path, append(old, 'x'), 0o600)
}

func (g *game) Draw(screen *ebiten.Image) {
	if *countAt > 0 && g.ticks >= *countAt {
		g.draws++
	}
	if *shakeAt > 0 && g.ticks >= *shakeAt {
		rand.Uint64()
	}
	fill(screen, g.ticks%60, 20, color.White)
	for _, i := range boxOrder() {
		fill(screen, 5*i, 0, color.White)
	}
	if g.ticks == *blinkAt {
		for i := range 4 {
			text := cryptorand.Text()
			fill(screen, 4*i, 40, color.RGBA{R: text[0], G: text[1], B: text[2], A: 255})
		}
	}
}

func boxOrder() []int {
	var seed [32]byte
	if *shuffle {
		_, _ = cryptorand.Read(seed[:])
	}
	return rand.New(rand.NewChaCha8(seed)).Perm(boxes)
}

// fill paints a box of 4x4.
func fill(screen *ebiten.Image, x, y int, c color.Color) {
	screen.SubImage(image.Rect(x, y, x+4, y+4)).(*ebiten.Image).Fill(c)
}

func (*game) Layout(int, int) (int, int) { return 64, 48 }

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	if *listen != "" {
		listener, err := net.Listen("unix", *listen)
		if err != nil {
			return err
		}
		defer func() { _ = listener.Close() }()
	}
	ebiten.SetScreenClearedEveryFrame(!*trail)
	return ebiten.RunGame(&game{})
}
