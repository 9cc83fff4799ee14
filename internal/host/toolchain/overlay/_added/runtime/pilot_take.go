// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

// A take is one use of a random stream by the lead: a number from math/rand, also from a generator
// of the game's own, or the order of a range over a map. One take more shifts all the numbers after
// it, so a comparison of two builds counts them. Only the lead uses these variables.
var (
	pilotTakes    uint64
	pilotTakeHook func() (n uint64, diverted bool)
)

// PilotTake notes a take. If it is diverted, the caller is to use n and leave its stream as it is.
func PilotTake() (n uint64, diverted bool) {
	if !pilotSettings.Random || pilotStreamsOf(getg()) != &pilotLeadStreams {
		return 0, false
	}
	pilotTakes++
	if pilotTakeHook == nil {
		return 0, false
	}
	return pilotTakeHook()
}

// PilotTakes returns how many takes there have been.
func PilotTakes() uint64 {
	return pilotTakes
}

// PilotHookTakes has a function called on each take, which may divert it.
func PilotHookTakes(hook func() (n uint64, diverted bool)) {
	pilotTakeHook = hook
}

// pilotMapOrder is pilotOrder for a range over a map, which is a take. A select is none, since the
// hook could not run inside one.
func pilotMapOrder(pc uintptr) uint64 { //nolint:unused // Its caller is one that only compiled code calls.
	if pilotStreamsOf(getg()) == &pilotLeadStreams && pilotOwnerOf(pc) == pilotOwnerGame {
		if n, diverted := PilotTake(); diverted {
			return n | 1
		}
	}
	return pilotOrder(pc)
}
