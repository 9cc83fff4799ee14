// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import "internal/runtime/atomic"

// The game's goroutines are of two kinds. The lead runs the initialisers and
// main, and from RunGame on it is whichever one is in a method of the game's.
// A worker is one that the game's code has started on the lead or on a worker.

// pilotG is what each goroutine carries.
type pilotG struct {
	streams pilotStreams
	order   uint64 // For the range over a map that is starting.
	worker  bool
	firing  bool // It is firing the game's timers.
	state   atomic.Uint32
}

// The states of a goroutine.
const (
	pilotIgnored = iota // Nothing waits for it.
	pilotBlocked
	pilotBusy
)

var (
	pilotLead struct {
		id      atomic.Uint64 // Its goid plus one; 0 is the main goroutine.
		streams pilotStreams
	}
	pilotTimerStreams pilotStreams
	pilotBusyCount    atomic.Int32
	pilotFreeCount    atomic.Int32
)

const (
	pilotMainID = 1
	pilotNoLead = ^uint64(0)
)

func pilotIsLead(gp *g) bool {
	id := pilotLead.id.Load()
	return gp.goid != 0 && (id == gp.goid+1 || id == 0 && gp.goid == pilotMainID)
}

// pilotStreamsOf returns nil for a goroutine that is not the game's.
func pilotStreamsOf(gp *g) *pilotStreams {
	switch {
	case gp.pilot.firing:
		return &pilotTimerStreams
	case pilotIsLead(gp):
		return &pilotLead.streams
	case gp.pilot.worker:
		return &gp.pilot.streams
	}
	return nil
}

// PilotLead makes the caller the lead, or leaves the game without one.
func PilotLead(take bool) {
	gp, id := getg(), pilotNoLead
	if take {
		id = gp.goid + 1
	}
	if gp.pilot.worker { // The game has called RunGame on a goroutine of its own.
		gp.pilot.worker = false
		pilotIgnore(gp)
	}
	pilotLead.id.Store(id)
}

// PilotFiring brackets the firing of timers, which only one goroutine may do at a time.
func PilotFiring(on bool) { getg().pilot.firing = on }

// PilotSelf describes the caller. key is the same in every run.
func PilotSelf() (key uint64, lead, worker bool) {
	gp := getg()
	if s := pilotStreamsOf(gp); s != nil {
		key = s.key
	}
	return key, pilotIsLead(gp), gp.pilot.worker
}

// pilotSpawn is called for each new goroutine, with the go statement's address.
func pilotSpawn(gp, parent *g, pc uintptr, parked bool) {
	if !pilotOn {
		return
	}
	gp.pilot.worker, gp.pilot.firing = false, false
	gp.pilot.state.Store(pilotIgnored)
	streams := pilotStreamsOf(parent)
	if streams == nil || pilotOwnerOf(pc) > pilotStd {
		return
	}
	gp.pilot.worker = true
	gp.pilot.streams.seed(streams.children.next())
	// A coroutine starts parked, and is switched to behind the scheduler's back.
	if free := parent.pilot.worker && parent.pilot.state.Load() == pilotIgnored; pilotSettings.Clock && !parked && !free {
		gp.pilot.state.Store(pilotBlocked)
	}
}

// pilotStatus counts the busy workers. A goroutine wakes another before it
// blocks itself, so the count is 0 only when all is at rest.
//
//go:nosplit
func pilotStatus(gp *g, status uint32) {
	if status == _Gdead || status == _Gwaiting && pilotBlocks[gp.waitreason] {
		if gp.pilot.state.CompareAndSwap(pilotBusy, pilotBlocked) {
			pilotBusyCount.Add(-1)
		}
	} else if status == _Grunnable && gp.pilot.state.CompareAndSwap(pilotBlocked, pilotBusy) {
		pilotBusyCount.Add(1)
	}
}

// pilotBlocks has the reasons to wait that lie in the program, not in the runtime.
var pilotBlocks = [256]bool{
	waitReasonChanReceive: true, waitReasonChanReceiveNilChan: true, waitReasonChanSend: true, waitReasonChanSendNilChan: true,
	waitReasonSelect: true, waitReasonSelectNoCases: true, waitReasonSleep: true, waitReasonIOWait: true,
	waitReasonSyncCondWait: true, waitReasonSyncMutexLock: true, waitReasonSyncRWMutexLock: true, waitReasonSyncRWMutexRLock: true,
	waitReasonSyncWaitGroupWait: true, waitReasonCoroutine: true,
}

func pilotIgnore(gp *g) {
	if gp.pilot.state.Swap(pilotIgnored) == pilotBusy {
		pilotBusyCount.Add(-1)
	}
}

// PilotBusy reports whether any worker has yet to block or end.
func PilotBusy() bool { return pilotBusyCount.Load() != 0 }

// PilotFree gives up, for good, on the workers that are busy.
func PilotFree() {
	forEachG(func(gp *g) {
		if gp.pilot.state.Load() == pilotBusy {
			pilotIgnore(gp)
			pilotFreeCount.Add(1)
		}
	})
}

// PilotFreed returns how many workers PilotFree has given up on.
func PilotFreed() int { return int(pilotFreeCount.Load()) }

func pilotIsBlocked(gp *g) bool {
	return readgstatus(gp)&^_Gscan == _Gwaiting && pilotBlocks[gp.waitreason]
}

func pilotIsWorker(gp *g) bool { return gp.pilot.worker && readgstatus(gp) != _Gdead }

// PilotStuck reports whether the lead and every worker are blocked, and the lead
// not on the engine. world is set if something other than a timer may wake them.
func PilotStuck() (stuck, world bool) {
	forEachGRace(func(gp *g) { stuck = stuck || pilotIsLead(gp) && pilotIsBlocked(gp) })
	if !stuck || PilotBusy() {
		return false, false
	}
	return pilotSurvey()
}

// PilotAwaitsWorld reports whether a worker is waiting for the network, another
// process or the engine, or is running free.
func PilotAwaitsWorld() (world bool) {
	forEachGRace(func(gp *g) { world = world || pilotIsWorker(gp) })
	if world {
		_, world = pilotSurvey()
	}
	return world
}

func pilotSurvey() (stuck, world bool) {
	stopped := stopTheWorld(stwAllGoroutinesStack)
	systemstack(func() {
		forEachGRace(func(gp *g) {
			if lead := pilotIsLead(gp); pilotIsBlocked(gp) && (lead || gp.pilot.worker) {
				var pcs [32]uintptr
				owner := pilotOwnerOfStack(pcs[:gcallers(gp, 0, pcs[:])])
				stuck = stuck || lead && owner != pilotEngine
				world = world || owner >= pilotWorld
			} else if pilotIsWorker(gp) {
				world = true
			}
		})
	})
	stuck = stuck && !PilotBusy()
	startTheWorld(stopped)
	return stuck, world
}
