// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import "internal/runtime/atomic"

// The game's goroutines are of two kinds. The lead is the one that runs the initialisers and
// main, and from RunGame on it is whichever one is in a method of the game's. A worker is one
// that the game's code has started, on the lead or on another worker.

// pilotG is what each goroutine carries.
type pilotG struct {
	// streams is the randomness of a worker.
	streams pilotStreams
	// order is the number from pilotOrder while a range over a map starts, and else 0.
	order uint64
	// worker is set if the goroutine is a worker.
	worker bool
	// fromGame is set if the game has started the goroutine, even through net or os, and not through the engine.
	fromGame bool
	// realFiles is set while the sandbox is using package os itself.
	realFiles bool
	// unwatched is set while the race detector is to ignore the goroutine.
	unwatched bool
	// reflecting is set while the goroutine is in reflect.Select for the game.
	reflecting bool
	// firing is set while the goroutine fires one of the game's timers.
	firing bool
	// state is pilotUntracked, pilotBlocked or pilotBusy.
	state atomic.Uint32
}

// pilotLeadID is the lead's goid plus one, or one of the two constants below.
var pilotLeadID atomic.Uint64

const (
	pilotMainLeads   = 0
	pilotNobodyLeads = ^uint64(0)
)

var (
	// pilotLeadStreams is the randomness of whichever goroutine is the lead.
	pilotLeadStreams pilotStreams
	// pilotTimerStreams is the randomness of whichever goroutine is firing a timer.
	pilotTimerStreams pilotStreams
)

func pilotIsLead(gp *g) bool {
	const mainGoid = 1

	// The scheduler's own goroutines all have the goid 0.
	if gp.goid == 0 {
		return false
	}
	id := pilotLeadID.Load()
	if id == pilotMainLeads {
		return gp.goid == mainGoid
	}
	return id == gp.goid+1
}

// pilotStreamsOf returns a goroutine's randomness, or nil if the goroutine is not the game's.
func pilotStreamsOf(gp *g) *pilotStreams {
	switch {
	case gp.pilot.firing:
		return &pilotTimerStreams
	case pilotIsLead(gp):
		return &pilotLeadStreams
	case gp.pilot.worker:
		return &gp.pilot.streams
	}
	return nil
}

// PilotTakeLead makes the calling goroutine the lead.
func PilotTakeLead() {
	gp := getg()
	pilotEndWorker(gp)
	pilotLeadID.Store(gp.goid + 1)
}

// PilotDropLead leaves the game without a lead.
func PilotDropLead() {
	pilotEndWorker(getg())
	pilotLeadID.Store(pilotNobodyLeads)
}

// pilotEndWorker makes a goroutine that runs the game's loop stop being a worker. It is one if
// the game has called RunGame on a goroutine of its own.
func pilotEndWorker(gp *g) {
	if gp.pilot.worker {
		gp.pilot.worker = false
		gp.pilot.fromGame = false
		pilotUntrack(gp)
	}
}

// PilotSetFiring brackets the firing of a timer, which only one goroutine may do at a time.
func PilotSetFiring(firing bool) {
	getg().pilot.firing = firing
}

// PilotKey returns a number for the calling goroutine that is the same in every run. It is 0 for
// a goroutine that is not the game's.
func PilotKey() uint64 {
	streams := pilotStreamsOf(getg())
	if streams == nil {
		return 0
	}
	return streams.key
}

// PilotIsLead reports whether the calling goroutine is the lead.
func PilotIsLead() bool {
	return pilotIsLead(getg())
}

// PilotIsWorker reports whether the calling goroutine is a worker.
func PilotIsWorker() bool {
	return getg().pilot.worker
}

// pilotSpawn is called on the system stack for each new goroutine, with the go statement's address.
func pilotSpawn(gp, parent *g, pc uintptr, parked bool) {
	if !pilotOn {
		return
	}
	// The runtime reuses the g of a goroutine that has ended.
	gp.pilot.worker = false
	gp.pilot.firing = false
	gp.pilot.fromGame = false
	gp.pilot.state.Store(pilotUntracked)

	streams := pilotStreamsOf(parent)
	if streams == nil && !parent.pilot.fromGame {
		return
	}
	owner := pilotOwnerOf(pc)
	gp.pilot.fromGame = owner != pilotOwnerEngine && owner != pilotOwnerRuntime
	if streams == nil || (owner != pilotOwnerGame && owner != pilotOwnerStd) {
		return
	}
	gp.pilot.worker = true
	gp.pilot.streams.seed(streams.children.next())

	// A coroutine starts parked. It cannot be tracked, as it is switched to without the scheduler.
	// Nor are the children of an untracked worker tracked.
	parentUntracked := parent.pilot.worker && parent.pilot.state.Load() == pilotUntracked
	if pilotSettings.Clock && !parked && !parentUntracked {
		gp.pilot.state.Store(pilotBlocked)
	}
}
