// Command chance is a game that uses everything that can vary from run to run: random numbers, the clock, timers,
// goroutines and map order. It hashes all of that, with its input, into the field sum.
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

// The test of reload edits this constant, and the line that uses it, by their text.
const speed = 1

var (
	secretAt = flag.Int("secret", 0, "the tick at which to read crypto/rand into the state")
	noiseAt  = flag.Int("noise", 0, "the tick at which to read crypto/rand into the picture alone")
	raceAt   = flag.Int("race", 0, "the tick at which to have a data race; -1 is after RunGame")
	toilAt   = flag.Int("toil", 0, "the tick that takes long enough for the run to count as slow")
	nap      = flag.Duration("nap", 0, "how long to sleep before RunGame, and in the second tick")
	watchful = flag.Bool("watchful", false, "also depend on the window and the cursor")
)

// game is the state that the tests read, by the names of its fields.
type game struct {
	ticks int
	// x grows on each tick on which D is down.
	x       int
	presses int
	sum     uint64
	// roll is this tick's random number.
	roll int64
	// first is a random number from before main ran.
	first int64
	// order has the keys of loot, in the order that this tick's loop met them.
	order []string
	loot  map[string]int
	vault struct{ secret []byte }
	// elapsed is the time since package dice initialised.
	elapsed time.Duration
	// napped is how long the sleep in the second tick seemed to take.
	napped  time.Duration
	date    time.Time
	outside [2]int
	scale   float64

	// own is a generator that the game seeds from the clock.
	own    *oldrand.Rand
	ticker *time.Ticker
	// ticked counts the values received from ticker.
	ticked int
	// beats counts the wakings of a goroutine that sleeps in a loop.
	beats atomic.Int64
	// later counts the timers that have fired.
	later atomic.Int64
	// loaded is the sum of the random numbers that busy goroutines have drawn.
	loaded atomic.Uint64
}

func newGame() *game {
	g := &game{
		first:  dice.First,
		loot:   map[string]int{},
		own:    oldrand.New(oldrand.NewSource(time.Now().Unix())),
		ticker: time.NewTicker(250 * time.Millisecond),
		scale:  ebiten.Monitor().DeviceScaleFactor(),
	}
	for i := range 30 {
		g.loot[fmt.Sprint("item", i)] = i
	}
	return g
}

func (g *game) Update() error {
	g.ticks++
	g.followFlags()
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x += speed
	}
	g.presses += len(inpututil.AppendJustPressedKeys(nil))
	g.sample()
	g.hashTick()
	if g.ticks%10 == 0 {
		g.startBackgroundWork()
	}
	return nil
}

// followFlags does what the flags ask of this tick.
func (g *game) followFlags() {
	if g.ticks == 2 {
		from := time.Now()
		time.Sleep(*nap)
		g.napped = time.Since(from)
	}
	if g.ticks == *secretAt {
		g.vault.secret = secret()
	}
	if g.ticks == *toilAt {
		// A system call takes real time, where time.Sleep would only move the game's clock.
		sleepInSystem(600 * time.Millisecond)
	}
	if g.ticks == *raceAt {
		g.race()
	}
}

// sample reads each source of variation into the state.
func (g *game) sample() {
	g.roll = rand.Int64()
	g.elapsed = time.Since(dice.Started)
	g.date = time.Now()
	g.order = g.order[:0]
	for name := range g.loot {
		g.order = append(g.order, name)
	}
	select {
	case <-g.ticker.C:
		g.ticked++
	default:
	}
}

// hashTick adds everything about this tick to the sum, so that a difference on any tick shows on all later ones.
func (g *game) hashTick() {
	g.hash(
		g.roll,
		oldrand.Int(),
		g.own.Int(),
		g.date.UnixNano(),
		g.order,
		g.ticked,
		g.beats.Load(),
		g.later.Load(),
		g.loaded.Load(),
	)
	g.hash(
		ebiten.ActualFPS(),
		ebiten.ActualTPS(),
		inpututil.AppendPressedKeys(nil),
		inpututil.AppendJustReleasedKeys(nil),
		ebiten.AppendInputChars(nil),
	)
	if !*watchful {
		return
	}
	g.hash(
		g.outside,
		ebiten.IsFocused(),
		ebiten.Monitor().DeviceScaleFactor(),
		ebiten.IsMouseButtonPressed(ebiten.MouseButtonLeft),
	)
	g.hash(ebiten.CursorPosition())
	g.hash(ebiten.Wheel())
	g.hash(ebiten.Monitor().Size())
}

func (g *game) hash(values ...any) {
	h := fnv.New64a()
	_, _ = fmt.Fprint(h, g.sum, values)
	g.sum = h.Sum64()
}

// startBackgroundWork starts a timer, and a goroutine that is still busy when Update returns.
func (g *game) startBackgroundWork() {
	time.AfterFunc(50*time.Millisecond, func() { g.later.Add(1) })
	go func() {
		for range 100_000 {
			g.loaded.Add(rand.Uint64())
		}
	}()
}

// beat runs in a goroutine of its own for the whole game.
func (g *game) beat() {
	for {
		time.Sleep(100 * time.Millisecond)
		g.beats.Add(1)
	}
}

// race has a data race, and then prints enough lines to push the detector's report out of the output's tail.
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

// secret returns 16 bytes from crypto/rand.
func secret() []byte {
	b := make([]byte, 16)
	_, _ = cryptorand.Read(b)
	return b
}

// Draw paints random stars and, at the tick of -noise, a 4x4 box of colours from crypto/rand.
func (g *game) Draw(screen *ebiten.Image) {
	for range 20 {
		screen.Set(rand.N(160), rand.N(100), color.White)
	}
	if g.ticks != *noiseAt {
		return
	}
	for i, red := range secret() {
		noise := color.RGBA{R: red, G: secret()[0], B: secret()[0], A: 255}
		screen.Set(30+i%4, 110+i/4, noise)
	}
}

func (g *game) Layout(width, height int) (int, int) {
	g.outside = [2]int{width, height}
	return 160, 120
}

func main() {
	flag.Parse()
	time.Sleep(*nap)
	g := newGame()
	go g.beat()
	ebiten.SetWindowSize(320, 240)
	ebiten.SetWindowTitle("probe") // The tests find a game's window by this title.
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
	if *raceAt < 0 {
		g.race()
		log.Fatal("over") // This exit status hides the race detector's own.
	}
}
