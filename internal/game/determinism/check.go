package determinism

import (
	"errors"
	"fmt"
	"os"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// A game whose overlay does not work is ended before its own code runs. It would otherwise have
// a clock that never moves, or a seed that does nothing.
func init() {
	if err := checkOverlay(overlayHandle(), os.Getenv(handoff.EnvDeterminism)); err != nil {
		fmt.Fprintf(os.Stderr, "ebipilot: the overlay on the standard library does not work: %v; "+
			"build with matching releases of ebipilot and Go, or launch with --no-seed --real-clock\n", err)
		os.Exit(1)
	}
}

// checkOverlay tests the overlay's handle, given the value of handoff.EnvDeterminism. A game
// that has no overlay passes, as it tells its owner that nothing is under control.
func checkOverlay(handle any, variable string) error {
	if handle == nil || !handoff.AsksForSeedOrClock(variable) {
		return nil
	}
	found, ok := handle.(control)
	if !ok {
		return errors.New("it lacks a method that the agent needs")
	}
	if _, random, _, clock := found.Settings(); !random && !clock {
		return errors.New("it has not read its settings")
	}
	// The method is not part of control, because the overlay of 0.3.0 lacks it.
	if checker, ok := handle.(interface{ Check() error }); ok {
		return checker.Check()
	}
	return nil
}
