package main

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
)

// browserTicks is enough to last a second or more in a browser.
const browserTicks = 10_000

// browserRates measures the examples' builds for js/wasm in the installed browser.
func (b *bench) browserRates() error {
	rows, err := measureExamples(func(example string) ([]float64, error) {
		program, err := build.Resolve(b.ctx, examplePath(example)+"@"+newestEngine, build.Options{Browser: true})
		if err != nil {
			return nil, err
		}
		return medians(3,
			b.tickRate(program, inBrowser(drawEveryTick), browserTicks),
			b.tickRate(program, inBrowser(skipDraw), browserTicks),
			b.browserStart(program),
		)
	})
	if err != nil {
		return err
	}
	printHeader("In a browser")
	printRow("Ticks a second, Draw every tick", "%.0f", rows[0])
	printRow("Ticks a second, `--skip-draw`", "%.0f", rows[1])
	printRow("Seconds to launch", "%.1f", rows[2])
	return nil
}

func inBrowser(w way) way {
	w.browser = true
	return w
}

// browserStart measures the seconds that a built game takes to its first frame.
func (b *bench) browserStart(program build.Program) measure {
	return func() (float64, error) {
		start := time.Now()
		g, err := b.startGame(program, inBrowser(drawEveryTick))
		if err != nil {
			return 0, err
		}
		defer g.close()
		return time.Since(start).Seconds(), nil
	}
}
