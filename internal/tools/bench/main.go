// Command bench measures ebipilot, alone and beside the engine's exp/vmhost, and prints the
// manual's tables of performance. It runs from the repository's root, and needs Xvfb.
//
//	bench [-games LIST] [-game NAME] [-time DURATION] [PART...]
//
// The parts ticks, minors, driver, browser, trip, start, shell, idle and memory measure the engine's examples. The
// parts games, unseen, verify and back measure the games in peers/shapes and those of LIST. By default all parts
// but minors, driver, browser, memory, why and back run, or with -game only games, unseen and verify.
//
// LIST is a file such as {"version": 1, "scripts": ["mygame.pilot.json"]}. Each script launches a
// game and gets it into play.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// newestEngine is the release that is measured. It is the one in peers/go.mod.
const newestEngine = "v2.10.6"

// examples are the engine's games that are measured.
var examples = []string{"2048", "snake", "blocks", "flappy", "platformer"}

// part is one measurement.
type part struct {
	name string
	run  func(*bench) error
	// ofSubjects is set if the part measures the subjects, and not the engine's examples.
	ofSubjects bool
	// onlyByName is set if the part takes so long that it runs only when it is named.
	onlyByName bool
}

// parts are in the order that they are printed.
var parts = []part{
	{name: "ticks", run: (*bench).tickRates},
	{name: "minors", run: (*bench).olderMinors, onlyByName: true},
	{name: "driver", run: (*bench).systemDriver, onlyByName: true},
	{name: "browser", run: (*bench).browserRates, onlyByName: true},
	{name: "trip", run: (*bench).roundTrip},
	{name: "start", run: (*bench).startTimes},
	{name: "shell", run: (*bench).shellCommands},
	{name: "idle", run: (*bench).idleCost},
	{name: "memory", run: (*bench).memory, onlyByName: true},
	{name: "why", run: (*bench).whyTimes, onlyByName: true},
	{name: "games", run: (*bench).gameRates, ofSubjects: true},
	{name: "unseen", run: (*bench).unseenMemory, ofSubjects: true},
	{name: "verify", run: (*bench).verifyTimes, ofSubjects: true},
	{name: "back", run: (*bench).backTimes, ofSubjects: true, onlyByName: true},
}

// bench is what the parts share.
type bench struct {
	ctx context.Context
	// dir is a temporary folder for programs and sockets.
	dir string
	// displayEnv is the DISPLAY setting for the programs that need a window.
	displayEnv string
	subjects   []subject
	// timePerWay is how long a subject's ticks are timed in one way of drawing.
	timePerWay time.Duration
	builds     build.Once
}

// choices are the command's flags and arguments.
type choices struct {
	list       string
	game       string
	timePerWay time.Duration
	parts      []string
}

func main() {
	var c choices
	flag.StringVar(&c.list, "games", "", "a file that lists more games to measure")
	flag.StringVar(&c.game, "game", "", "the one game to measure")
	flag.DurationVar(&c.timePerWay, "time", time.Second, "how long to time a game in each way of drawing")
	flag.Parse()
	c.parts = flag.Args()
	log.SetFlags(0)
	if err := run(c); err != nil {
		log.Fatal(err)
	}
}

func run(c choices) error {
	if c.timePerWay <= 0 {
		return fmt.Errorf("the time must be positive, not %v", c.timePerWay)
	}
	chosen, err := c.chosenParts()
	if err != nil {
		return err
	}
	subjects, err := c.chosenSubjects()
	if err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	dir, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := os.Setenv(rundir.EnvDir, filepath.Join(dir, "run")); err != nil {
		return err
	}
	if err := os.Unsetenv("DISPLAY"); err != nil {
		return err
	}

	display, stopXvfb, err := startXvfb()
	if err != nil {
		return err
	}
	defer stopXvfb()

	b := &bench{ctx: ctx, dir: dir, displayEnv: "DISPLAY=" + display, subjects: subjects, timePerWay: c.timePerWay}
	return b.runParts(chosen)
}

// runParts goes on after a part that fails, as the others may have taken minutes to reach.
func (b *bench) runParts(chosen []part) error {
	var failures []error
	for _, p := range chosen {
		start := time.Now()
		err := p.run(b)
		if b.ctx.Err() != nil {
			return fmt.Errorf("interrupted in the part %s", p.name)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("the part %s failed:\n%w", p.name, err))
		}
		fmt.Printf("\nThe part %s took %.0f s.\n\n", p.name, time.Since(start).Seconds())
	}
	return errors.Join(failures...)
}

// chosenParts returns the parts that are named, or if none is, all that apply.
func (c choices) chosenParts() ([]part, error) {
	var chosen []part
	var names []string
	for _, p := range parts {
		if c.game != "" && !p.ofSubjects {
			continue
		}
		names = append(names, p.name)
		byDefault := len(c.parts) == 0 && !p.onlyByName
		if byDefault || slices.Contains(c.parts, p.name) {
			chosen = append(chosen, p)
		}
	}
	for _, name := range c.parts {
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("%q is not a part for these games%s", name, words.DidYouMeanOrChoices(name, names))
		}
	}
	return chosen, nil
}

func (c choices) chosenSubjects() ([]subject, error) {
	subjects, err := loadSubjects(".", c.list)
	if err != nil || c.game == "" {
		return subjects, err
	}
	return only(subjects, c.game)
}

// startXvfb starts an X server, and returns its name and a function that ends it.
func startXvfb() (display string, stop func(), err error) {
	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset")
	out, err := xvfb.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := xvfb.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = xvfb.Process.Signal(os.Interrupt)
		_ = xvfb.Wait()
	}
	// The server prints its number when it is ready.
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, err
	}
	return ":" + strings.TrimSpace(number), stop, nil
}
