// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package time

import (
	"runtime"
	"sync"
	"unsafe"
)

// pilotShortest is the least that a worker sleeps and that a ticker waits, which
// bounds the work of one tick. A real system is no more exact.
const pilotShortest = 250 * Microsecond

// pilotTimer is a Timer or a Ticker on the game's clock.
type pilotTimer struct {
	Timer
	c chan Time // Nil if it has f instead.
	f func()

	when, period int64
	// Timers that are due together fire by the goroutine that set them, then in order.
	key, order uint64
	index      int // In the queue, plus one; 0 if it is not pending.
}

func (t *pilotTimer) before(u *pilotTimer) bool {
	switch {
	case t.when != u.when:
		return t.when < u.when
	case t.key != u.key:
		return t.key < u.key
	}
	return t.order < u.order
}

func pilotWants(pc uintptr) bool { return pilotOn && runtime.PilotForGame(pc) }

func pilotNewTimer(d, period Duration, f func()) *Timer {
	t := &pilotTimer{Timer: Timer{initTimer: true, virtual: true}, f: f}
	if f == nil {
		t.c = make(chan Time, 1)
		t.C = t.c
	}
	t.reset(d, period)
	return &t.Timer
}

func pilotNewTicker(d Duration) *Ticker { return (*Ticker)(unsafe.Pointer(pilotNewTimer(d, d, nil))) }

func (t *Timer) pilot() *pilotTimer { return (*pilotTimer)(unsafe.Pointer(t)) }

func (t *Ticker) pilot() *pilotTimer { return (*pilotTimer)(unsafe.Pointer(t)) }

func (t *pilotTimer) stop() (pending bool) {
	pilotTimers.mu.Lock()
	defer pilotTimers.mu.Unlock()
	return t.cancel()
}

func (t *pilotTimer) cancel() (pending bool) {
	if pending = t.index != 0; pending {
		pilotTimers.remove(t)
	}
	// Since go 1.23, a time that has not been received has not been sent.
	if len(t.c) > 0 && syncTimer(t.c) != nil {
		select {
		case <-t.c:
			pending = true
		default:
		}
	}
	return pending
}

func (t *pilotTimer) reset(d, period Duration) (pending bool) {
	q := &pilotTimers
	q.mu.Lock()
	defer q.mu.Unlock()
	pending = t.cancel()
	if d <= 0 {
		t.fire()
		return pending
	}
	if period > 0 {
		period = min(max(period, pilotShortest), pilotRealMark/4)
		d = period
	}
	q.set++
	t.when, t.period, t.order = pilotAfter(d), int64(period), q.set
	t.key, _, _ = runtime.PilotSelf()
	q.heap = append(q.heap, t)
	q.place(t, len(q.heap)-1)
	if q.set == 1 {
		// A real timer starts it, so that it is not taken for a worker.
		newTimer(when(0), 0, goFunc, pilotWatcher, nil)
	}
	return pending
}

// pilotWatcher is pilotWatch, which refers to the queue in its turn.
var pilotWatcher func()

func init() { pilotWatcher = pilotWatch }

func (t *pilotTimer) fire() {
	if t.f != nil {
		go t.f()
		return
	}
	select {
	case t.c <- pilotGameTime(pilot.now.Load()):
	default:
	}
}

// pilotQueue is a heap of the pending timers.
type pilotQueue struct {
	mu   sync.Mutex
	heap []*pilotTimer
	set  uint64
}

var pilotTimers pilotQueue

func (q *pilotQueue) next() (when int64, pending bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.heap) == 0 {
		return 0, false
	}
	return q.heap[0].when, true
}

// fireNext moves the clock to the first timer and fires it, if it is due by limit.
func (q *pilotQueue) fireNext(limit int64) (fired bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.heap) == 0 || q.heap[0].when > limit {
		return false
	}
	t := q.heap[0]
	pilot.now.Store(max(pilot.now.Load(), t.when))
	if t.period > 0 {
		t.when += t.period
		q.place(t, 0)
	} else {
		q.remove(t)
	}
	runtime.PilotFiring(true)
	t.fire()
	runtime.PilotFiring(false)
	return true
}

func (q *pilotQueue) remove(t *pilotTimer) {
	n := len(q.heap) - 1
	last := q.heap[n]
	q.heap[n], q.heap = nil, q.heap[:n]
	if last != t {
		q.place(last, t.index-1)
	}
	t.index = 0
}

// place puts t where it belongs, given a hole at i.
func (q *pilotQueue) place(t *pilotTimer, i int) {
	move := func(from int) {
		q.heap[i] = q.heap[from]
		q.heap[i].index, i = i+1, from
	}
	for i > 0 && t.before(q.heap[(i-1)/2]) {
		move((i - 1) / 2)
	}
	for child := 2*i + 1; child < len(q.heap); child = 2*i + 1 {
		if child+1 < len(q.heap) && q.heap[child+1].before(q.heap[child]) {
			child++
		}
		if !q.heap[child].before(t) {
			break
		}
		move(child)
	}
	q.heap[i], t.index = t, i+1
}
