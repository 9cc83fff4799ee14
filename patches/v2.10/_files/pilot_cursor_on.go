// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

func pilotFineCursor() {
	agent.ReadFineCursor()
}
