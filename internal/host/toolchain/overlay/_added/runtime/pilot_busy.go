// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import "internal/runtime/atomic"

// The game's clock moves only while its workers are at rest. This file finds out when that is.

// These are the values of a goroutine's pilot.state.
const (
	// pilotUntracked is for a goroutine that the clock does not wait for.
	pilotUntracked = iota
	// pilotBlocked is for a worker that has not started, has blocked or has ended.
	pilotBlocked
	// pilotBusy is for a worker that the clock is waiting for.
	pilotBusy
)

var (
	pilotBusyCount      atomic.Int32
	pilotAbandonedCount atomic.Int32
)

// pilotBlockingReasons has the reasons to wait that lie in the program, not in the runtime.
var pilotBlockingReasons = [256]bool{
	waitReasonChanReceive:        true,
	waitReasonChanReceiveNilChan: true,
	waitReasonChanSend:           true,
	waitReasonChanSendNilChan:    true,
	waitReasonSelect:             true,
	waitReasonSelectNoCases:      true,
	waitReasonSleep:              true,
	waitReasonIOWait:             true,
	waitReasonSyncCondWait:       true,
	waitReasonSyncMutexLock:      true,
	waitReasonSyncRWMutexLock:    true,
	waitReasonSyncRWMutexRLock:   true,
	waitReasonSyncWaitGroupWait:  true,
	waitReasonCoroutine:          true,
}

// pilotStatus counts the busy workers as the scheduler changes their status. A goroutine wakes
// another before it blocks itself, so the count is 0 only when all are at rest.
//
//go:nosplit
func pilotStatus(gp *g, status uint32) {
	blocks := status == _Gwaiting && pilotBlockingReasons[gp.waitreason]
	switch {
	case blocks || status == _Gdead:
		if gp.pilot.state.CompareAndSwap(pilotBusy, pilotBlocked) {
			pilotBusyCount.Add(-1)
		}
	case status == _Grunnable:
		if gp.pilot.state.CompareAndSwap(pilotBlocked, pilotBusy) {
			pilotBusyCount.Add(1)
		}
	}
}

// pilotUntrack makes the clock stop waiting for a goroutine, for good.
func pilotUntrack(gp *g) {
	if gp.pilot.state.Swap(pilotUntracked) == pilotBusy {
		pilotBusyCount.Add(-1)
	}
}

// PilotBusy reports whether any worker has yet to block or end.
func PilotBusy() bool {
	return pilotBusyCount.Load() != 0
}

// PilotAbandonBusy makes the clock stop waiting, for good, for the workers that are busy.
func PilotAbandonBusy() {
	forEachG(func(gp *g) {
		if gp.pilot.state.Load() == pilotBusy {
			pilotUntrack(gp)
			pilotAbandonedCount.Add(1)
		}
	})
}

// PilotAbandoned returns how many workers PilotAbandonBusy has given up on.
func PilotAbandoned() int {
	return int(pilotAbandonedCount.Load())
}

func pilotIsBlocked(gp *g) bool {
	status := readgstatus(gp) &^ _Gscan
	return status == _Gwaiting && pilotBlockingReasons[gp.waitreason]
}

func pilotIsLiveWorker(gp *g) bool {
	return gp.pilot.worker && readgstatus(gp) != _Gdead
}

// PilotStuck reports whether the lead and every tracked worker are blocked, and the lead is not
// waiting for the engine. external is set if something other than a timer may wake them.
func PilotStuck() (stuck, external bool) {
	// Stopping the world is costly, so what can be seen without it is checked first.
	leadBlocked := false
	forEachGRace(func(gp *g) {
		if pilotIsLead(gp) && pilotIsBlocked(gp) {
			leadBlocked = true
		}
	})
	if !leadBlocked || PilotBusy() {
		return false, false
	}
	return pilotInspectStacks()
}

// PilotAwaitsExternal reports whether a worker is waiting for the network, another process or
// the engine, or is running untracked.
func PilotAwaitsExternal() bool {
	hasWorkers := false
	forEachGRace(func(gp *g) {
		if pilotIsLiveWorker(gp) {
			hasWorkers = true
		}
	})
	if !hasWorkers {
		return false
	}
	_, external := pilotInspectStacks()
	return external
}

// pilotInspectStacks stops the world to see what the game's goroutines are waiting for. Its
// results are those of PilotStuck.
func pilotInspectStacks() (stuck, external bool) {
	leadStuck := false
	inspect := func(gp *g) {
		isLead := pilotIsLead(gp)
		if !isLead && !gp.pilot.worker {
			return
		}
		if !pilotIsBlocked(gp) {
			// A worker that is still running may wake the others at any time.
			if pilotIsLiveWorker(gp) {
				external = true
			}
			return
		}
		owner := pilotOwnerOfGoroutine(gp)
		if isLead && owner != pilotOwnerEngine {
			leadStuck = true
		}
		if owner == pilotOwnerExternal || owner == pilotOwnerEngine {
			external = true
		}
	}

	stopped := stopTheWorld(stwAllGoroutinesStack)
	systemstack(func() {
		forEachGRace(inspect)
	})
	stuck = leadStuck && !PilotBusy()
	startTheWorld(stopped)
	return stuck, external
}
