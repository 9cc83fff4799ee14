// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// Ask tells the agent that the game is reading a control, so that explore knows to try it.
// Any goroutine may call it.
func Ask(device Device, index int) {
	agent.Ask(string(device), index)
}
