// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import "runtime"

// Takes returns how many times the lead has used a random stream. The game loop's goroutine calls
// it. Its name and signature must not change.
func (pilotControl) Takes() uint64 {
	return runtime.PilotTakes()
}

// HookTakes has the lead call a function on each such use. Its name and signature must not change.
func (pilotControl) HookTakes(hook func() (n uint64, diverted bool)) {
	runtime.PilotHookTakes(hook)
}
