// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	"github.com/ebipilot/ebipilot/rpc/agent"
)

// A fork has this file only if the calls that ask_hooks.txt lists were not put in.
func init() {
	agent.AskHooksMissing()
}
