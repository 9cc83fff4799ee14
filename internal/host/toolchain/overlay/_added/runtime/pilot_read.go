// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/maps"
	"unsafe"
)

// The agent reads the game's state without the game's locks, which it cannot know of. This file
// keeps that from ending the process.

// PilotSetUnwatched says whether the race detector is to ignore what the calling goroutine reads and writes.
func PilotSetUnwatched(unwatched bool) (was bool) {
	gp := getg()
	was = gp.pilot.unwatched
	gp.pilot.unwatched = unwatched
	return was
}

// PilotAtRest reports whether none of the game's goroutines can run until the game is next called
// or its clock is moved.
func PilotAtRest() bool {
	if !pilotSettings.Clock {
		return false
	}
	untracked := false
	forEachGRace(func(gp *g) {
		if gp.pilot.fromGame && !gp.pilot.worker && readgstatus(gp) != _Gdead {
			untracked = true
		}
	})
	return !untracked && !PilotAwaitsExternal()
}

// PilotTryMap calls use with the world stopped, unless a goroutine is in the middle of writing to
// the map m. It reports whether it did. use must neither block nor panic.
func PilotTryMap(m unsafe.Pointer, use func()) bool {
	stopped := stopTheWorld(stwAllGoroutinesStack)
	free := !(*maps.Map)(m).PilotWriting()
	if free {
		use()
	}
	startTheWorld(stopped)
	return free
}

// PilotGamesPointer returns an address as a pointer, if it is in the heap and the caller at pc is
// the game's own code. The caller must keep the memory alive.
func PilotGamesPointer(address, pc uintptr) unsafe.Pointer {
	if pilotOwnerOf(pc) != pilotOwnerGame || spanOfHeap(address) == nil {
		return nil
	}
	return add(nil, address)
}
