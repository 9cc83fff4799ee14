// Command chance is a game that leans on everything that varies from run to
// run, and that folds all of it, with its input, into one number.
package main

import (
	cryptorand "crypto/rand"
	"flag"
	"fmt"
	"hash/fnv"
	"image/color"
	"log"
	oldrand "math/rand"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"example.com/games/chance/dice"
)

const speed = 1

var (
	secretAt = flag.Int("secret", 0, "the tick at which to read crypto/rand into the state")
	noiseAt  = flag.Int("noise", 0, "the tick at which to read it into the picture alone")
	raceAt   = flag.Int("race", 0, "the tick at which to have a data race; -1 is after RunGame")
	nap      = flag.Duration("nap", 0, "how long to sleep before RunGame, and in the second tick")
	watchful = flag.Bool("watchful", false, "also depend on the window and the cursor")
)

type game struct {
	ticks, x, presses int
	sum               uint64
	roll, first       int64
	order             []string
	loot              map[string]int
	vault             struct{ secret []byte }
	elapsed, napped   time.Duration
	date              time.Time
	outside           [2]int
	scale             float64

	own          *oldrand.Rand
	ticker       *time.Ticker
	ticked       int
	beats, later atomic.Int64
	loaded       atomic.Uint64
}

func (g *game) fold(values ...any) {
	h := fnv.New64a()
	_, _ = fmt.Fprint(h, g.sum, values)
	g.sum = h.Sum64()
}

func (g *game) Update() error {
	if g.ticks++; g.ticks == 2 {
		from := time.Now()
		time.Sleep(*nap)
		g.napped = time.Since(from)
	}
	if g.ticks == *secretAt {
		g.vault.secret = secret()
	}
	if g.ticks == *raceAt {
		g.race()
	}
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x += speed
	}
	g.presses += len(inpututil.AppendJustPressedKeys(nil))
	g.roll, g.elapsed, g.date = rand.Int64(), time.Since(dice.Started), time.Now()
	g.order = g.order[:0]
	for name := range g.loot {
		g.order = append(g.order, name)
	}
	select {
	case <-g.ticker.C:
		g.ticked++
	default:
	}
	g.fold(g.roll, oldrand.Int(), g.own.Int(), g.date.UnixNano(), g.order, g.ticked, g.beats.Load(), g.later.Load(), g.loaded.Load())
	g.fold(ebiten.ActualFPS(), ebiten.ActualTPS(), inpututil.AppendPressedKeys(nil), inpututil.AppendJustReleasedKeys(nil), ebiten.AppendInputChars(nil))
	if *watchful {
		g.fold(g.outside, ebiten.IsFocused(), ebiten.Monitor().DeviceScaleFactor(), ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft))
		g.fold(ebiten.CursorPosition())
		g.fold(ebiten.Wheel())
		g.fold(ebiten.Monitor().Size())
	}
	if g.ticks%10 == 0 {
		time.AfterFunc(50*time.Millisecond, func() { g.later.Add(1) })
		go func() {
			for range 100_000 {
				g.loaded.Add(rand.Uint64())
			}
		}()
	}
	return nil
}

// race has a data race, and then prints enough to hide its report.
func (g *game) race() {
	done := make(chan struct{})
	go func() {
		g.presses++
		close(done)
	}()
	g.presses--
	<-done
	for i := range 100 {
		fmt.Println("chatter", i)
	}
}

func secret() []byte {
	b := make([]byte, 16)
	_, _ = cryptorand.Read(b)
	return b
}

func (g *game) Draw(screen *ebiten.Image) {
	for range 20 {
		screen.Set(rand.N(160), rand.N(100), color.White)
	}
	if g.ticks == *noiseAt {
		for i, b := range secret() {
			screen.Set(30+i%4, 110+i/4, color.RGBA{b, secret()[0], secret()[0], 255})
		}
	}
}

func (g *game) Layout(width, height int) (int, int) {
	g.outside = [2]int{width, height}
	return 160, 120
}

func main() {
	flag.Parse()
	time.Sleep(*nap)
	g := &game{
		first: dice.First, loot: map[string]int{}, own: oldrand.New(oldrand.NewSource(time.Now().Unix())),
		ticker: time.NewTicker(250 * time.Millisecond), scale: ebiten.Monitor().DeviceScaleFactor(),
	}
	for i := range 30 {
		g.loot[fmt.Sprint("item", i)] = i
	}
	go func() {
		for {
			time.Sleep(100 * time.Millisecond)
			g.beats.Add(1)
		}
	}()
	ebiten.SetWindowSize(320, 240)
	ebiten.SetWindowTitle("probe")
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
	if *raceAt < 0 {
		g.race()
		log.Fatal("over")
	}
}
