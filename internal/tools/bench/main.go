// Command bench measures ebipilot beside the engine's exp/vmhost, and prints the
// tables of docs/performance.md. It runs from the repository's root, and needs Xvfb.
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
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

const (
	peersDir = "internal/tools/bench/peers"
	newest   = "v2.10.6"
	patience = 2 * time.Minute
)

var (
	games = []string{"2048", "snake", "blocks", "flappy", "platformer"}
	older = []string{"v2.9.9", "v2.8.8"}
)

// bench is what the parts share.
type bench struct {
	ctx     context.Context
	dir     string // For programs and sockets.
	display string
}

// failure carries an error from deep in a measurement up to run.
type failure struct{ error }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(wanted []string) (err error) {
	defer func() {
		if value := recover(); value != nil {
			f, ok := value.(failure)
			if !ok {
				panic(value)
			}
			err = f.error
		}
	}()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx, dir: must(os.MkdirTemp("", "bench"))}
	defer func() { _ = os.RemoveAll(b.dir) }()
	check(os.Setenv(rundir.EnvDir, filepath.Join(b.dir, "run")))
	check(os.Unsetenv("DISPLAY"))

	xvfb := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset")
	out := must(xvfb.StdoutPipe())
	check(xvfb.Start())
	defer func() { _, _ = xvfb.Process.Signal(os.Interrupt), xvfb.Wait() }()
	b.display = "DISPLAY=:" + strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n')))

	ran := 0
	for _, part := range []struct {
		name string
		run  func()
	}{{"ticks", b.ticks}, {"minors", b.minors}, {"trip", b.trip}, {"start", b.start}, {"shell", b.shell}, {"idle", b.idle}, {"memory", b.memory}} {
		if len(wanted) == 0 || slices.Contains(wanted, part.name) {
			part.run()
			fmt.Println()
			ran++
		}
	}
	if ran < len(wanted) {
		return fmt.Errorf("not all of %q are parts", wanted)
	}
	return nil
}

func examplePath(game string) string { return protocol.EngineModule + "/examples/" + game }

// patched builds one of the engine's examples as ebipilot does.
func (b *bench) patched(game, release string) build.Program {
	return must(build.Resolve(b.ctx, examplePath(game)+"@"+release, build.Options{}))
}

// stock builds a package with the stock engine, once.
func (b *bench) stock(pkg string, flags ...string) string {
	program := filepath.Join(b.dir, "stock-"+filepath.Base(pkg))
	if _, err := os.Stat(program); err != nil {
		must(gocmd.Go{Dir: peersDir}.Run(b.ctx, slices.Concat([]string{"build", "-o", program}, flags, []string{pkg})...))
	}
	return program
}

// medians takes turns among some measurements, so that a slow spell of the
// machine falls on all, and returns the median of each.
func medians(runs int, measures ...func() float64) []float64 {
	values := make([][]float64, len(measures))
	for range runs {
		for i, measure := range measures {
			values[i] = append(values[i], measure())
		}
	}
	middles := make([]float64, len(measures))
	for i := range values {
		slices.Sort(values[i])
		middles[i] = values[i][runs/2]
	}
	return middles
}

func timed(f func()) float64 {
	start := time.Now()
	f()
	return time.Since(start).Seconds()
}
