// Command wanderer is a game with all that a snapshot has to carry: timers, goroutines, sound, a file that it
// reads bit by bit, a save, garbage, and a picture that builds on the last. It hashes them into the field sum.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"hash/fnv"
	"image/color"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/audio"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	side     = 64
	saveFile = "wanderer.sav"
)

var (
	heapMB    = flag.Int("heap", 1, "how many megabytes of terrain to keep")
	crowd     = flag.Int("crowd", 100, "how many pieces of terrain change in each tick")
	collectIn = flag.Int("collect", 0, "force a collection once in so many ticks")
)

// piece is a kilobyte of terrain.
type piece struct{ heights [128]uint64 }

type game struct {
	ticks, x int
	sum      uint64
	terrain  []*piece

	ticker  *time.Ticker
	jobs    chan uint64
	results chan uint64
	music   *audio.Player
	// program is the game's own executable, which is a file that is sure to be there.
	program *os.File
	// pipe is open from a press of P to the next.
	pipe []*os.File

	dot, frame, previous *ebiten.Image
}

func (g *game) Update() error {
	g.ticks++
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x++
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyS) {
		fmt.Println("saving at tick", g.ticks)
		if err := os.WriteFile(saveFile, fmt.Append(nil, g.ticks), 0o600); err != nil {
			return err
		}
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyP) {
		g.togglePipe()
	}
	if *collectIn > 0 && g.ticks%*collectIn == 0 {
		runtime.GC()
	}
	g.erode()
	return g.listen()
}

func (g *game) togglePipe() {
	for _, end := range g.pipe {
		_ = end.Close()
	}
	if g.pipe != nil {
		g.pipe = nil
	} else if r, w, err := os.Pipe(); err == nil {
		g.pipe = []*os.File{r, w}
	}
}

// erode changes pieces of the terrain around a point that moves on slowly, and replaces one.
func (g *game) erode() {
	for i := range *crowd {
		p := g.terrain[(g.ticks+i)%len(g.terrain)]
		for j := range p.heights {
			p.heights[j] = p.heights[j]*31 + g.sum + uint64(j)
		}
	}
	g.hash(g.terrain[g.ticks%len(g.terrain)].heights[7])
	g.terrain[g.ticks%len(g.terrain)] = &piece{}
}

// listen takes in all that comes from outside the game's loop.
func (g *game) listen() error {
	select {
	case at := <-g.ticker.C:
		// Without a save, there is nothing to add.
		saved, _ := os.ReadFile(saveFile)
		g.hash(at.UnixNano(), saved)
	default:
	}
	select {
	case result := <-g.results:
		g.hash(result)
	case g.jobs <- g.sum:
	default:
	}
	var next [4]byte
	_, err := io.ReadFull(g.program, next[:])
	g.hash(g.x, rand.Uint64(), g.music.Position(), next)
	return err
}

func (g *game) hash(values ...any) {
	h := fnv.New64a()
	_, _ = fmt.Fprint(h, g.sum, values)
	g.sum = h.Sum64()
}

// work takes a few ticks over each job.
func (g *game) work() {
	for job := range g.jobs {
		time.Sleep(50 * time.Millisecond)
		g.results <- job ^ rand.Uint64()
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	g.frame, g.previous = g.previous, g.frame
	g.frame.Clear()
	var fade ebiten.DrawImageOptions
	fade.ColorScale.ScaleAlpha(0.99)
	g.frame.DrawImage(g.previous, &fade)
	shade := color.RGBA{R: uint8(g.sum), G: uint8(g.sum >> 8), B: 255, A: 255}
	var spot ebiten.DrawImageOptions
	spot.GeoM.Translate(float64(g.sum>>16%side), float64(g.sum>>32%side))
	spot.ColorScale.ScaleWithColor(shade)
	g.frame.DrawImage(g.dot, &spot)
	screen.DrawImage(g.frame, nil)
}

func (*game) Layout(int, int) (int, int) { return side, side }

func newGame() (*game, error) {
	g := &game{
		ticker:   time.NewTicker(70 * time.Millisecond),
		jobs:     make(chan uint64),
		results:  make(chan uint64),
		dot:      ebiten.NewImage(4, 4),
		frame:    ebiten.NewImage(side, side),
		previous: ebiten.NewImage(side, side),
	}
	g.dot.Fill(color.White)
	for i := range *heapMB << 10 {
		g.terrain = append(g.terrain, &piece{heights: [128]uint64{uint64(i)}})
	}
	var err error
	if g.program, err = os.Open(os.Args[0]); err != nil {
		return nil, err
	}
	wave := bytes.Repeat([]byte{0, 16, 0, 16, 0, 240, 0, 240}, 4000)
	g.music, err = audio.NewContext(44100).NewPlayer(audio.NewInfiniteLoop(bytes.NewReader(wave), int64(len(wave))))
	return g, err
}

func main() {
	flag.Parse()
	// A copy of the process has this line in its log, where a replay has its own.
	fmt.Println("started as pid", os.Getpid())
	g, err := newGame()
	if err != nil {
		log.Fatal(err)
	}
	g.music.Play()
	go g.work()
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
