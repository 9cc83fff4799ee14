// Package headlesstest makes a patched engine in the same program headless, even if there is a display,
// so that a mock draws the same everywhere. The testkit imports it.
//
// The engine decides that while it initialises, so this package must come first. It does, as Go
// initialises packages in the order of their paths once their imports are done, and the engine needs
// this package's one import too. It must import nothing else.
package headlesstest

import "github.com/ebipilot/ebipilot/internal/protocol/handoff"

func init() { handoff.HasTestkit = true }
