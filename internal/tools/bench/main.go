// Command bench measures ebipilot beside the engine's exp/vmhost, and prints the
// manual's tables of performance. It runs from the repository's root, and needs Xvfb.
//
//	bench [PART...]
//
// The parts are ticks, minors, trip, start, shell, idle and memory; by default all.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// newestEngine is the release that is measured. It is the one in peers/go.mod.
const newestEngine = "v2.10.6"

// examples are the engine's games that are measured.
var examples = []string{"2048", "snake", "blocks", "flappy", "platformer"}

// parts are the measurements, in the order that they are printed.
var parts = []struct {
	name string
	run  func(*bench) error
}{
	{name: "ticks", run: (*bench).tickRates},
	{name: "minors", run: (*bench).olderMinors},
	{name: "trip", run: (*bench).roundTrip},
	{name: "start", run: (*bench).startTimes},
	{name: "shell", run: (*bench).shellCommands},
	{name: "idle", run: (*bench).idleCost},
	{name: "memory", run: (*bench).memory},
}

// bench is what the parts share.
type bench struct {
	ctx context.Context
	// dir is a temporary folder for programs and sockets.
	dir string
	// displayEnv is the DISPLAY setting for the programs that need a window.
	displayEnv string
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(wanted []string) error {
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

	b := &bench{ctx: ctx, dir: dir, displayEnv: "DISPLAY=" + display}
	return b.runParts(wanted)
}

// runParts runs the parts that are named, or all if none is.
func (b *bench) runParts(wanted []string) error {
	ran := 0
	for _, part := range parts {
		if len(wanted) > 0 && !slices.Contains(wanted, part.name) {
			continue
		}
		if err := part.run(b); err != nil {
			return err
		}
		fmt.Println()
		ran++
	}
	if ran < len(wanted) {
		return fmt.Errorf("not all of %q are parts", wanted)
	}
	return nil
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
