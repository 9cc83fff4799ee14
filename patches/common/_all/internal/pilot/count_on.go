// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	"sync/atomic"
)

var drawCount, callCount atomic.Int64

// CountDraw notes a draw on its way to the command queue.
func CountDraw() {
	drawCount.Add(1)
}

// CountCall notes a draw that could not be merged with the one before, and so costs a call to the GPU.
func CountCall() {
	callCount.Add(1)
}

// DrawCounts returns how often CountDraw and CountCall have been called. Any goroutine may call it.
func DrawCounts() (draws, calls int64) {
	return drawCount.Load(), callCount.Load()
}
