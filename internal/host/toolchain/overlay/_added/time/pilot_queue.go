// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"runtime"
	"sync"
	"unsafe"
)

// pilotQueue has the pending timers of the game's clock.
type pilotQueue struct {
	mu sync.Mutex
	// heap is a binary heap, with the timer that fires first at index 0.
	heap []*pilotTimer
	// added counts the timers that have ever been added.
	added uint64
	// passed is ordered after every timer that has been due, and before all others.
	passed pilotOrder
}

var pilotTimers pilotQueue

// next returns when the first timer is due, if there is one.
func (q *pilotQueue) next() (when int64, pending bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.restartIdle()
	if len(q.heap) == 0 {
		return 0, false
	}
	return q.heap[0].when, true
}

// fireNext moves the clock to the first timer and fires it, if it is due by limit. The caller
// holds pilotClock.moving.
func (q *pilotQueue) fireNext(limit int64) (fired bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.restartIdle()
	if len(q.heap) == 0 || q.heap[0].when > limit {
		q.pass(pilotOrder{when: limit, key: ^uint64(0), sequence: ^uint64(0)})
		return false
	}
	t := q.heap[0]
	pilotMoveTo(t.when)
	q.pass(t.pilotOrder)
	if t.period > 0 && runtime.PilotIdleIfFull(t.channel(), unsafe.Pointer(t)) {
		// Its times would be dropped. Out of the heap it costs nothing, and is collected if abandoned.
		q.remove(t)
		t.idle = true
		return true
	}
	if t.period > 0 {
		// Only a jump of the clock makes a ticker late. Like a real one, it drops the times that it has missed.
		missed := (pilotClock.now.Load() - t.when) / t.period
		t.when += (1 + missed) * t.period
		q.place(t, 0)
	} else {
		q.remove(t)
	}
	runtime.PilotSetFiring(true)
	t.fire()
	runtime.PilotSetFiring(false)
	return true
}

// The callers of the methods below hold q.mu.

func (q *pilotQueue) pass(order pilotOrder) {
	if q.passed.before(order) {
		q.passed = order
	}
}

// restartIdle puts back the idle tickers whose times have been received, each where it would be had it never left.
func (q *pilotQueue) restartIdle() {
	for {
		t := (*pilotTimer)(runtime.PilotTakeEmptied())
		if t == nil {
			return
		}
		if !t.idle {
			// It has been stopped or reset since.
			continue
		}
		t.idle = false
		t.when += (q.passed.when - t.when) / t.period * t.period
		if !q.passed.before(t.pilotOrder) {
			t.when += t.period
		}
		q.insert(t)
	}
}

func (q *pilotQueue) insert(t *pilotTimer) {
	q.heap = append(q.heap, t)
	q.place(t, len(q.heap)-1)
}

func (q *pilotQueue) add(t *pilotTimer) {
	q.added++
	t.sequence = q.added
	q.insert(t)
	if q.added == 1 {
		// A real timer starts the watcher's goroutine, so that it is not taken for a worker.
		newTimer(when(0), 0, goFunc, pilotWatch, nil)
	}
}

func (q *pilotQueue) remove(t *pilotTimer) {
	end := len(q.heap) - 1
	last := q.heap[end]
	q.heap[end] = nil
	q.heap = q.heap[:end]
	if last != t {
		q.place(last, t.position-1)
	}
	t.position = 0
}

// place puts t where it belongs in the heap, given that the index hole is free.
func (q *pilotQueue) place(t *pilotTimer, hole int) {
	for hole > 0 {
		parent := (hole - 1) / 2
		if !t.before(q.heap[parent].pilotOrder) {
			break
		}
		q.put(q.heap[parent], hole)
		hole = parent
	}
	for {
		child := q.firstChild(hole)
		if child < 0 || !q.heap[child].before(t.pilotOrder) {
			break
		}
		q.put(q.heap[child], hole)
		hole = child
	}
	q.put(t, hole)
}

// firstChild returns the index of the child that fires first, or -1 if parent has no children.
func (q *pilotQueue) firstChild(parent int) int {
	left := 2*parent + 1
	right := left + 1
	if left >= len(q.heap) {
		return -1
	}
	if right < len(q.heap) && q.heap[right].before(q.heap[left].pilotOrder) {
		return right
	}
	return left
}

func (q *pilotQueue) put(t *pilotTimer, index int) {
	q.heap[index] = t
	t.position = index + 1
}
