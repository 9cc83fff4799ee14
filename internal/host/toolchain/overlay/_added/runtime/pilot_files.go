// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import "internal/runtime/atomic"

// PilotOwnsFileCall reports whether the calling goroutine is using package os for the game. The
// engine opens files only for the game, whereas the agent's and those of coverage are always real.
func PilotOwnsFileCall() bool {
	if getg().pilot.realFiles {
		return false
	}
	var pcs [48]uintptr
	n := callers(1, pcs[:])
	for _, pc := range pcs[:n] {
		function := pilotFunctionAt(pc)
		if pilotWithinAny(function, pilotAgentPackages) || pilotWithin(function, "internal/coverage") {
			return false
		}
		if owner := pilotOwnerOf(pc); owner == pilotOwnerGame || owner == pilotOwnerEngine {
			return true
		}
	}
	return true
}

// PilotSetRealFiles says whether the calling goroutine is to reach the real files, whoever it works for.
func PilotSetRealFiles(realFiles bool) (was bool) {
	gp := getg()
	was = gp.pilot.realFiles
	gp.pilot.realFiles = realFiles
	return was
}

var pilotReplayOver atomic.Bool

// PilotEndReplay notes that the game has had all the input that it was launched with.
func PilotEndReplay() {
	pilotReplayOver.Store(true)
}

// PilotBeginReplay undoes PilotEndReplay, in a copy of the game that is restored from a snapshot.
func PilotBeginReplay() {
	pilotReplayOver.Store(false)
}

// PilotReplayOver reports whether PilotEndReplay has been called.
func PilotReplayOver() bool {
	return pilotReplayOver.Load()
}
