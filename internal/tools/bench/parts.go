package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/rpc"
)

// Each way of running gets ticks enough for a second or more.
const (
	renderedTicks = 400
	drawnTicks    = 20_000
	vmhostTicks   = 10_000
	skippedTicks  = 200_000
)

func header(first string) {
	fmt.Printf("| %s | %s | Geometric mean |\n|%s\n", first, strings.Join(games, " | "), strings.Repeat("---|", len(games)+2))
}

// row prints a value for each game, and their mean.
func row(label, format string, value func(game int) float64) {
	logs := 0.0
	fmt.Printf("| %s |", label)
	for i := range games {
		logs += math.Log(value(i))
		fmt.Printf(" "+format+" |", value(i))
	}
	fmt.Printf(" "+format+" |\n", math.Exp(logs/float64(len(games))))
}

// table has some measures for each game.
type table [][]float64

func (t table) column(i int) func(int) float64 { return func(game int) float64 { return t[game][i] } }

func (t table) ratio(i, to int) func(int) float64 {
	return func(game int) float64 { return t[game][i] / t[game][to] }
}

func (b *bench) ticks() {
	var t table
	for _, game := range games {
		program := b.patched(game, newest)
		t = append(t, medians(3,
			func() float64 { return b.ourRate(program, launch.Options{}, drawnTicks) },
			func() float64 { return b.vmhostRate(game, "draw", renderedTicks) },
			func() float64 { return b.ourRate(program, launch.Options{SkipDraw: true}, skippedTicks) },
			func() float64 { return b.vmhostRate(game, "update", vmhostTicks) },
			func() float64 { return b.ourRate(program, launch.Options{RenderAll: true}, renderedTicks) },
		))
	}
	header("Ticks a second")
	row("ebipilot, Draw every tick", "%.0f", t.column(0))
	row("vmhost, Draw every tick", "%.0f", t.column(1))
	row("Ratio", "%.0f×", t.ratio(0, 1))
	row("ebipilot, `--skip-draw`", "%.0f", t.column(2))
	row("vmhost, no Draw", "%.0f", t.column(3))
	row("Ratio", "%.0f×", t.ratio(2, 3))
	row("ebipilot, `--render all`", "%.0f", t.column(4))
}

func (b *bench) minors() {
	releases := append([]string{newest}, older...)
	var t table
	for _, game := range games {
		var measures []func() float64
		for _, release := range releases {
			program := b.patched(game, release)
			measures = append(measures,
				func() float64 { return b.ourRate(program, launch.Options{}, drawnTicks) },
				func() float64 { return b.ourRate(program, launch.Options{SkipDraw: true}, skippedTicks) })
		}
		t = append(t, medians(3, measures...))
	}
	header("Ticks a second")
	for i := 1; i < len(releases); i++ {
		for j, way := range []string{"Draw every tick", "`--skip-draw`"} {
			row(releases[i]+", "+way, "%.0f", t.column(2*i+j))
			row("Against "+newest, "%.2f×", t.ratio(2*i+j, j))
		}
	}
}

func (b *bench) trip() {
	const trips = 5000
	program := b.patched("snake", newest)
	ours := func(o launch.Options) func() float64 {
		return func() float64 {
			s := b.launch(program, o)
			defer s.close()
			return timed(func() {
				for range trips {
					must(rpc.Call(b.ctx, s.client, rpc.Step{Ticks: 1}))
				}
			}) / trips
		}
	}
	m := medians(7, ours(launch.Options{}), ours(launch.Options{SkipDraw: true}), func() float64 { return 1 / b.vmhostRate("snake", "trip", trips) })
	fmt.Printf("One tick's round trip: %.0f µs with its Draw and %.0f µs without; vmhost %.0f µs without\n", 1e6*m[0], 1e6*m[1], 1e6*m[2])
}

func (b *bench) start() {
	var t table
	for _, game := range games {
		program := b.patched(game, newest)
		ours := func(look bool) func() float64 {
			return func() float64 {
				var s session
				defer func() { s.close() }()
				return 1e3 * timed(func() {
					if s = b.launch(program, launch.Options{}); look {
						s.look()
					}
				})
			}
		}
		t = append(t, medians(7, ours(false), ours(true), func() float64 {
			seconds, _ := b.vmhost(game, "trip", 0)
			return 1e3 * seconds
		}))
	}
	header("Start to first frame, ms")
	row("ebipilot, until it answers", "%.0f", t.column(0))
	row("ebipilot, with that frame as a PNG", "%.0f", t.column(1))
	row("vmhost, with that frame's pixels", "%.0f", t.column(2))
	row("Ratio of those two", "%.2f×", t.ratio(1, 2))
}

// command returns a measure of a whole process, in milliseconds.
func (b *bench) command(dir string, words ...string) func() float64 {
	return func() float64 {
		cmd := exec.CommandContext(b.ctx, words[0], words[1:]...)
		cmd.Dir = dir
		return 1e3 * timed(func() { check(cmd.Run()) })
	}
}

func (b *bench) shell() {
	self := filepath.Join(b.dir, "ebipilot")
	must(gocmd.Go{}.Run(b.ctx, "build", "-o", self, "./cmd/ebipilot"))
	program := must(build.Resolve(b.ctx, "./examples/crates", build.Options{}))
	b.command("", self, "launch", "--paused", program.Executable)()
	m := medians(301, b.command("", self, "ping"), b.command("", b.stock("./empty")))
	b.command("", self, "exit")()
	fmt.Printf("ping from a shell: %.2f ms, %.1f× an empty Go program's %.2f ms\n", m[0], m[0]/m[1], m[1])

	// Launching the package and launching its program differ by what comes before the game starts.
	launching := func(target string) func() float64 {
		return func() float64 {
			defer b.command("", self, "exit")()
			return b.command("examples", self, "launch", "--paused", target)()
		}
	}
	m = medians(21, b.command("examples", "go", "build", "-o", filepath.Join(b.dir, "crates"), "./crates"), launching("./crates"), launching(program.Executable))
	fmt.Printf("launch of an unchanged package: %.0f ms, and of its program %.0f ms; the difference is %.2f× a no-op go build's %.0f ms\n",
		m[1], m[2], (m[1]-m[2])/m[0], m[0])
}

func (b *bench) idle() {
	programs := []string{b.stock("./idle"), must(build.Resolve(b.ctx, "./"+peersDir+"/idle", build.Options{})).Executable}
	var measures []func() float64
	for _, program := range programs {
		var allocations float64
		measures = append(measures, func() (seconds float64) {
			cmd := exec.CommandContext(b.ctx, program)
			cmd.Env = append(cmd.Environ(), b.display)
			must(fmt.Sscan(string(must(cmd.Output())), &seconds, &allocations))
			return seconds
		}, func() float64 { return allocations })
	}
	m := medians(15, measures...)
	fmt.Printf("A tick in a window with no client: %.0f µs and %.2f allocations; the stock engine %.0f µs and %.2f (%+.1f%%)\n",
		1e6*m[2], m[3], 1e6*m[0], m[1], 100*(m[2]/m[0]-1))
}

var resident = regexp.MustCompile(`VmRSS:\s*(\d+)`)

func (b *bench) memory() {
	const portion = 20_000
	var t table
	for _, game := range games {
		s := b.launch(b.patched(game, newest), launch.Options{})
		var sizes []float64
		for ticks := portion; ticks <= 1_000_000; ticks += portion {
			keys := taps
			if game == "blocks" && ticks > 10*portion {
				keys = taps[1:] // Played on and on, it crashes; without Space it stays at its game over.
			}
			if s.play(portion, keys); ticks == 100_000 || ticks == 1_000_000 {
				status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.game.Record().PID)))
				sizes = append(sizes, must(strconv.ParseFloat(string(resident.FindSubmatch(status)[1]), 64))/1024)
			}
		}
		s.close()
		t = append(t, sizes)
	}
	header("Resident memory, MiB")
	row("After 100,000 ticks", "%.0f", t.column(0))
	row("After 1,000,000", "%.0f", t.column(1))
	row("Ratio", "%.2f×", t.ratio(1, 0))
}
