package main

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
)

// Memory is read after a short run and after a long one, which are played a batch of ticks at a time.
const (
	batchTicks    = 20_000
	shortRunTicks = 100_000
	longRunTicks  = 1_000_000
)

// memory shows whether a game's memory grows with the ticks that it runs.
func (b *bench) memory() error {
	rows, err := measureExamples(b.memoryOf)
	if err != nil {
		return err
	}
	short, long := rows[0], rows[1]

	printHeader("Resident memory, MiB")
	printRow("After 100,000 ticks", "%.0f", short)
	printRow("After 1,000,000", "%.0f", long)
	printRow("Ratio", "%.2f×", long.over(short))
	return nil
}

// memoryOf returns an example's resident MiB after the short run and after the long one.
func (b *bench) memoryOf(example string) ([]float64, error) {
	program, err := b.buildExample(example, newestEngine)
	if err != nil {
		return nil, err
	}
	g, err := b.startGame(program, drawEveryTick)
	if err != nil {
		return nil, err
	}
	defer g.close()

	var sizes []float64
	for ticks := batchTicks; ticks <= longRunTicks; ticks += batchTicks {
		keys := tapKeys
		if example == "blocks" && ticks > 10*batchTicks {
			// blocks crashes if it is played on and on. Without Space, it stays at its game over.
			keys = tapKeys[1:]
		}
		if err := g.play(batchTicks, keys); err != nil {
			return nil, err
		}
		if ticks != shortRunTicks && ticks != longRunTicks {
			continue
		}
		size, err := statusMiB(g.pid, resident)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

// These find a size in KiB in a process's status.
var (
	resident     = regexp.MustCompile(`VmRSS:\s*(\d+)`)
	peakResident = regexp.MustCompile(`VmHWM:\s*(\d+)`)
)

func statusMiB(pid int, size *regexp.Regexp) (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	if err != nil {
		return 0, err
	}
	match := size.FindSubmatch(status)
	if match == nil {
		return 0, fmt.Errorf("process %d has no resident size", pid)
	}
	kib, err := strconv.ParseFloat(string(match[1]), 64)
	return kib / 1024, err
}
