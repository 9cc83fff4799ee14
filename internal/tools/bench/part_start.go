package main

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
)

// startTimes compares how soon a game that is already built has its first frame.
func (b *bench) startTimes() error {
	rows, err := measureExamples(func(example string) ([]float64, error) {
		program, err := b.buildExample(example, newestEngine)
		if err != nil {
			return nil, err
		}
		return medians(7, b.timeToAnswer(program), b.timeToScreenshot(program), b.vmhostTimeToPixels(example))
	})
	if err != nil {
		return err
	}
	answered := rows[0]
	pictured := rows[1]
	vmhost := rows[2]

	printHeader("Start to first frame, ms")
	printRow("ebipilot, until it answers", "%.0f", answered)
	printRow("ebipilot, with that frame as a PNG", "%.0f", pictured)
	printRow("vmhost, with that frame's pixels", "%.0f", vmhost)
	printRow("Ratio of those two", "%.2f×", pictured.over(vmhost))
	return nil
}

func (b *bench) timeToAnswer(program build.Program) measure {
	return func() (float64, error) {
		start := time.Now()
		g, err := b.startGame(program, drawEveryTick)
		if err != nil {
			return 0, err
		}
		defer g.close()
		return milliseconds(time.Since(start)), nil
	}
}

func (b *bench) timeToScreenshot(program build.Program) measure {
	return func() (float64, error) {
		start := time.Now()
		g, err := b.startGame(program, drawEveryTick)
		if err != nil {
			return 0, err
		}
		defer g.close()
		if err := g.screenshot(); err != nil {
			return 0, err
		}
		return milliseconds(time.Since(start)), nil
	}
}

func (b *bench) vmhostTimeToPixels(example string) measure {
	return func() (float64, error) {
		times, err := b.runVMHost(example, vmhostTrip, 0)
		return milliseconds(times.toFirstFrame), err
	}
}
