// Command parity calls every window, monitor, audio and time function, and writes what it
// observes to a file, so that two engines can be compared. It writes only facts that are the same
// in every run, however busy the machine is.
//
// The build tags since29 and since210 add the functions of those versions of the engine.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

var (
	reportPath = flag.String("report", "", "the file to write the observations to")
	managed    = flag.Bool("managed", false, "wait for a window manager after each change to the window")
	planName   = flag.String("plan", "everything", "what to do: everything, maximized or broken")
)

// plans has the functions that observe what they can before RunGame, and add the rest to the script.
var plans = map[string]func(*game){
	"everything": (*game).planEverything,
	"maximized":  (*game).planMaximizedStart,
	"broken":     (*game).planOneBrokenSound,
}

var report *os.File

// note writes one observation. Any goroutine may call it.
func note(name string, values ...any) {
	if _, err := fmt.Fprint(report, name, "\t", fmt.Sprintln(values...)); err != nil {
		log.Fatal(err)
	}
}

// panics reports whether f panics.
func panics(f func()) (panicked bool) {
	defer func() { panicked = recover() != nil }()
	f()
	return false
}

// extras has the parts of the script that only some versions of the engine can run.
var extras []func(*game)

type game struct {
	script

	// outsideWidth and outsideHeight are what Layout was last given.
	outsideWidth, outsideHeight int
}

func (g *game) Update() error {
	return g.advance()
}

func (*game) Draw(*ebiten.Image) {}

func (g *game) Layout(outsideWidth, outsideHeight int) (int, int) {
	g.frames++
	g.outsideWidth = outsideWidth
	g.outsideHeight = outsideHeight
	return 32, 24
}

func main() {
	flag.Parse()
	var err error
	report, err = os.Create(*reportPath)
	if err != nil {
		log.Fatal(err)
	}

	g := &game{}
	plans[*planName](g)
	err = ebiten.RunGame(g)
	g.noteWindow("after RunGame")
	// Only the cause is compared, as each sound driver puts its own name before it.
	note("end", err == nil, errors.Is(err, errBroken))
}

func (g *game) planEverything() {
	g.planSettings()
	g.planWindow()
	g.planMonitor()
	g.planTime()
	g.planSound()
	g.planDeprecated()
	for _, plan := range extras {
		plan(g)
	}
	g.planBrokenSound()
}
