// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	"sync/atomic"
)

var draws, calls atomic.Int64

// CountDraw notes a draw on its way to the command queue.
func CountDraw() {
	draws.Add(1)
}

// CountCall notes a draw that could not be merged with the one before.
func CountCall() {
	calls.Add(1)
}

// DrawCounts returns the two counts.
func DrawCounts() (int64, int64) {
	return draws.Load(), calls.Load()
}
