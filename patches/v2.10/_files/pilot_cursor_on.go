// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// pilotFineCursor notes that the game reads the cursor to fractions of a pixel, so that a recording keeps them.
func pilotFineCursor() {
	agent.ReadFineCursor()
}
