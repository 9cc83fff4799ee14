// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package pilot

import (
	_ "embed"

	"github.com/ebipilot/ebipilot/rpc/agent"
)

//go:embed untested.json
var untested string

// A fork has this file only if its patches were not made for its engine.
func init() {
	agent.EngineIsUntested(untested)
}
