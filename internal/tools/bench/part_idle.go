package main

import "fmt"

// idleRuns has what each run of one build of peers/idle printed.
type idleRuns struct {
	executable string
	// microseconds and allocations are for one tick.
	microseconds []float64
	allocations  []float64
}

// idleCost measures what the patches cost a game in a window that no client is connected to.
func (b *bench) idleCost() error {
	stockExecutable, err := b.buildStock("./idle")
	if err != nil {
		return err
	}
	program, err := b.buildPatched("./" + peersDir + "/idle")
	if err != nil {
		return err
	}
	stock := &idleRuns{executable: stockExecutable}
	patched := &idleRuns{executable: program.Executable}
	// The two take turns, so that a slow spell of the machine falls on both.
	for range 15 {
		if err := b.runIdle(stock); err != nil {
			return err
		}
		if err := b.runIdle(patched); err != nil {
			return err
		}
	}

	patchedTime := median(patched.microseconds)
	stockTime := median(stock.microseconds)
	percentMore := 100 * (patchedTime/stockTime - 1)
	fmt.Printf("A tick in a window with no client: %.0f µs and %.2f allocations; ",
		patchedTime, median(patched.allocations))
	fmt.Printf("the stock engine %.0f µs and %.2f (%+.1f%%)\n", stockTime, median(stock.allocations), percentMore)
	return nil
}

// runIdle adds one run.
func (b *bench) runIdle(runs *idleRuns) error {
	cmd := b.command("", runs.executable)
	cmd.Env = append(cmd.Environ(), b.displayEnv)
	out, err := cmd.Output()
	if err != nil {
		return err
	}
	var seconds, allocations float64
	if _, err := fmt.Sscan(string(out), &seconds, &allocations); err != nil {
		return err
	}
	runs.microseconds = append(runs.microseconds, 1e6*seconds)
	runs.allocations = append(runs.allocations, allocations)
	return nil
}
