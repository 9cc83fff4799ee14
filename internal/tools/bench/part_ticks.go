package main

import (
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// Each way of running gets enough ticks to last a second or more.
const (
	renderedTicks = 400
	drawnTicks    = 20_000
	vmhostTicks   = 10_000
	skippedTicks  = 200_000
	// roundTrips is the number of single ticks that are asked for one by one.
	roundTrips = 5000
)

// olderEngines has the newest release of each older minor.
var olderEngines = []string{"v2.9.9", "v2.8.8"}

// tickRate measures ticks a second under ebipilot.
func (b *bench) tickRate(program build.Program, w way, ticks int) measure {
	return func() (float64, error) {
		g, err := b.startGame(program, w)
		if err != nil {
			return 0, err
		}
		defer g.close()
		// The first frame is rendered before the clock starts, as it is under vmhost.
		if err := g.screenshot(); err != nil {
			return 0, err
		}
		start := time.Now()
		if err := g.play(ticks, tapKeys); err != nil {
			return 0, err
		}
		return float64(ticks) / time.Since(start).Seconds(), nil
	}
}

// vmhostTickRate measures ticks a second under vmhost.
func (b *bench) vmhostTickRate(example, mode string, ticks int) measure {
	return func() (float64, error) {
		times, err := b.runVMHost(example, mode, ticks)
		if err != nil {
			return 0, err
		}
		return float64(ticks) / times.tickSeconds, nil
	}
}

// tickRates compares ebipilot with vmhost, with Draw and without.
func (b *bench) tickRates() error {
	rows, err := measureExamples(func(example string) ([]float64, error) {
		program, err := b.buildExample(example, newestEngine)
		if err != nil {
			return nil, err
		}
		return medians(3,
			b.tickRate(program, drawEveryTick, drawnTicks),
			b.vmhostTickRate(example, vmhostDraw, renderedTicks),
			b.tickRate(program, skipDraw, skippedTicks),
			b.vmhostTickRate(example, vmhostUpdate, vmhostTicks),
			b.tickRate(program, renderAll, renderedTicks),
		)
	})
	if err != nil {
		return err
	}
	drawn, vmhostDrawn := rows[0], rows[1]
	skipped, vmhostSkipped := rows[2], rows[3]
	rendered := rows[4]

	printHeader("Ticks a second")
	printRow("ebipilot, Draw every tick", "%.0f", drawn)
	printRow("vmhost, Draw every tick", "%.0f", vmhostDrawn)
	printRow("Ratio", "%.0f×", drawn.over(vmhostDrawn))
	printRow("ebipilot, `--skip-draw`", "%.0f", skipped)
	printRow("vmhost, no Draw", "%.0f", vmhostSkipped)
	printRow("Ratio", "%.0f×", skipped.over(vmhostSkipped))
	printRow("ebipilot, `--render all`", "%.0f", rendered)
	return nil
}

// olderMinors compares the tick rates on the older engines with those on the newest.
func (b *bench) olderMinors() error {
	releases := append([]string{newestEngine}, olderEngines...)
	// Each release gives two rows: with Draw, and without.
	rows, err := measureExamples(func(example string) ([]float64, error) {
		var measures []measure
		for _, release := range releases {
			program, err := b.buildExample(example, release)
			if err != nil {
				return nil, err
			}
			measures = append(measures, b.tickRate(program, drawEveryTick, drawnTicks))
			measures = append(measures, b.tickRate(program, skipDraw, skippedTicks))
		}
		return medians(3, measures...)
	})
	if err != nil {
		return err
	}
	newestDrawn, newestSkipped := rows[0], rows[1]
	older := rows[2:]

	printHeader("Ticks a second")
	for i, release := range olderEngines {
		drawn, skipped := older[2*i], older[2*i+1]
		printRow(release+", Draw every tick", "%.0f", drawn)
		printRow("Against "+newestEngine, "%.2f×", drawn.over(newestDrawn))
		printRow(release+", `--skip-draw`", "%.0f", skipped)
		printRow("Against "+newestEngine, "%.2f×", skipped.over(newestSkipped))
	}
	return nil
}

// roundTrip measures how long it takes to ask for one tick and get the answer.
func (b *bench) roundTrip() error {
	program, err := b.buildExample("snake", newestEngine)
	if err != nil {
		return err
	}
	rates, err := medians(7,
		b.roundTripRate(program, drawEveryTick),
		b.roundTripRate(program, skipDraw),
		b.vmhostTickRate("snake", vmhostTrip, roundTrips),
	)
	if err != nil {
		return err
	}
	drawn := 1e6 / rates[0]
	skipped := 1e6 / rates[1]
	vmhost := 1e6 / rates[2]
	fmt.Printf("One tick's round trip: %.0f µs with its Draw and %.0f µs without; vmhost %.0f µs without\n",
		drawn, skipped, vmhost)
	return nil
}

// roundTripRate measures ticks a second when each tick is a request of its own.
func (b *bench) roundTripRate(program build.Program, w way) measure {
	return func() (float64, error) {
		g, err := b.startGame(program, w)
		if err != nil {
			return 0, err
		}
		defer g.close()
		start := time.Now()
		for range roundTrips {
			if _, err := rpc.Call(b.ctx, g.client, rpc.Step{Ticks: 1}); err != nil {
				return 0, err
			}
		}
		return roundTrips / time.Since(start).Seconds(), nil
	}
}
