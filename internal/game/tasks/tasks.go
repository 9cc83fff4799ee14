// Package tasks carries a request's work from its connection's goroutine to the game
// loop, and the outcome back. The loop polls a task after each tick, so a hold or a wait
// costs no round trip per tick.
package tasks

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// checkInterval is how often a waiting request looks for a stall, and for its caller.
const checkInterval = 20 * time.Millisecond

// Task is a request's work on the game loop.
type Task struct {
	// Poll runs between two ticks with ticks 0, and then after each tick until it is done
	// or fails. A paused game runs ticks for as long as it has a task.
	Poll func(ticks int64) (done bool, err error)
	// Undo, if set, runs when the task is abandoned or interrupted after it has been polled.
	Undo func()
	// Looks is set if the task reads the picture, so that no Draw may be skipped.
	Looks bool
	// TakesTurns is set if the task may not share a tick with another such task. Each tick
	// goes to the oldest of them.
	TakesTurns bool

	request *Request
	ticks   int64
	// abandoned is set once nobody waits for the task.
	abandoned atomic.Bool
	// result has room for the one outcome, so the loop never blocks on it.
	result chan error
}

func (t *Task) looks() bool { return t.Looks }

func (t *Task) isAbandoned() bool { return t.abandoned.Load() }

func (t *Task) hasResult() bool { return len(t.result) > 0 }

func (t *Task) finish(err error) { t.result <- err }

func (t *Task) undo() {
	if t.Undo != nil {
		t.Undo()
	}
}

// poll reports whether t has finished. A panic fails only t, as no request may take
// the game down.
func (t *Task) poll() (finished bool) {
	defer func() {
		if value := recover(); value != nil {
			t.finish(fmt.Errorf("the request failed inside the game: %v", value))
			finished = true
		}
	}()
	done, err := t.Poll(t.ticks)
	if !done && err == nil {
		return false
	}
	t.finish(err)
	return true
}

// Request is what the tasks of one request share. The zero value is ready for use.
type Request struct {
	// begun is true once one of the tasks has been polled. It belongs to the game loop.
	begun bool
	// cancels is how often the queue had been cancelled by then. It belongs to the game loop.
	cancels int64
}

// Caller is the client that waits for a task.
type Caller struct {
	// Request is the request that the task is part of. It may be nil if there is no other part.
	Request *Request
	// Deadline is how long the game may make no progress before the caller gives up.
	Deadline time.Duration
	// Gone reports whether the caller has hung up.
	Gone func() bool
}

// Loop is what a Queue needs of the game loop. Any goroutine may call its methods.
type Loop interface {
	// Tick returns the last tick that was started.
	Tick() int64
	// CanTick returns why the game can run no more ticks, or nil.
	CanTick() error
	// Wake gets the loop to look for new tasks.
	Wake()
	// TimeInCall returns how long the loop has been in its present call into the game.
	TimeInCall() time.Duration
	// LastRendered returns when a long piece of rendering last got further, as a [realtime.Elapsed].
	LastRendered() time.Duration
	// Stall describes a game that has made no progress for waited.
	Stall(waited time.Duration) *rpc.Error
}

// Queue holds the tasks of one game. Any goroutine may call Perform, Close, Err and
// Waiting. The other methods belong to the game loop.
type Queue struct {
	loop Loop

	// waiting is true while the inbox has tasks. It spares the loop a lock in each frame.
	waiting atomic.Bool
	// held is true while Hold runs.
	held atomic.Bool
	// closed is closed once closeErr is set.
	closed chan struct{}

	mu       sync.Mutex
	inbox    []*Task
	closeErr error

	// active has the tasks that wait for ticks. It belongs to the game loop.
	active []*Task
	// cancels counts the calls of Cancel, and cancelErr is what the last was given. They
	// belong to the game loop.
	cancels   int64
	cancelErr error
}

// NewQueue returns an empty queue.
func NewQueue(loop Loop) *Queue {
	return &Queue{loop: loop, closed: make(chan struct{})}
}

// Perform hands t to the game loop and waits for it, for as long as the caller is there
// and ticks or rendering go on. What t's functions write may be read only if it succeeds, as
// otherwise they may still be running.
func (q *Queue) Perform(caller Caller, t *Task) error {
	t.request = cmp.Or(caller.Request, &Request{})
	q.submit(t)
	defer t.abandoned.Store(true)

	check := realtime.NewTicker(checkInterval)
	defer check.Stop()
	lastTick := q.loop.Tick()
	lastProgress := realtime.Elapsed()
	for {
		select {
		case err := <-t.result:
			return err
		case <-q.closed:
			if !t.hasResult() {
				return q.closeErr
			}
		case <-check.C:
			if now := q.loop.Tick(); now != lastTick || q.held.Load() {
				lastTick = now
				lastProgress = realtime.Elapsed()
			}
			lastProgress = max(lastProgress, q.loop.LastRendered())
			// A call that started before the request did counts in full.
			waited := max(realtime.Elapsed()-lastProgress, q.loop.TimeInCall())
			if waited >= caller.Deadline && !t.hasResult() {
				return q.loop.Stall(waited)
			}
			if caller.Gone() {
				return rpc.Errorf(rpc.KindInterrupted, "the caller hung up")
			}
		}
	}
}

// Hold runs f, which keeps the game from ticking through no fault of the game's. No deadline passes meanwhile.
func (q *Queue) Hold(f func()) {
	wasHeld := q.held.Swap(true)
	defer q.held.Store(wasHeld)
	f()
}

func (q *Queue) submit(t *Task) {
	t.result = make(chan error, 1)
	q.mu.Lock()
	// A stuck loop never empties the inbox, which must not grow for ever.
	q.inbox = slices.DeleteFunc(q.inbox, (*Task).isAbandoned)
	q.inbox = append(q.inbox, t)
	q.waiting.Store(true)
	q.mu.Unlock()
	q.loop.Wake()
}

// Close makes every Perform, now and later, fail with err. Only the first call counts.
func (q *Queue) Close(err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closeErr == nil {
		q.closeErr = err
		close(q.closed)
	}
}

// Err returns what Close was given, or nil while the queue is open.
func (q *Queue) Err() error {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.closeErr
}

// Waiting reports whether there are new tasks to take.
func (q *Queue) Waiting() bool { return q.waiting.Load() }

// Active reports whether a task is waiting for ticks.
func (q *Queue) Active() bool { return len(q.active) > 0 }

// Looks reports whether an active task reads the picture.
func (q *Queue) Looks() bool { return slices.ContainsFunc(q.active, (*Task).looks) }

// Batch is the tasks that arrived between two frames.
type Batch []*Task

// Looks reports whether one of the tasks reads the picture.
func (b Batch) Looks() bool { return slices.ContainsFunc(b, (*Task).looks) }

// Take empties the inbox. The loop must pass what it gets to Begin.
func (q *Queue) Take() Batch {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch := q.inbox
	q.inbox = nil
	q.waiting.Store(false)
	return batch
}

// Begin polls each new task for the first time, and keeps those that need ticks.
func (q *Queue) Begin(batch Batch) {
	for _, t := range batch {
		if !t.isAbandoned() {
			q.begin(t)
		}
	}
}

func (q *Queue) begin(t *Task) {
	finished := t.poll()
	// This comes after the poll, so that a task that calls Cancel does not cancel itself.
	if !t.request.begun {
		t.request.begun = true
		t.request.cancels = q.cancels
	}
	if finished {
		return
	}
	if err := q.loop.CanTick(); err != nil {
		t.finish(err)
		return
	}
	if t.request.cancels != q.cancels {
		t.undo()
		t.finish(q.cancelErr)
		return
	}
	q.active = append(q.active, t)
}

// Advance polls the active tasks after a tick, and undoes those that nobody waits for.
func (q *Queue) Advance() {
	turnTaken := false
	q.active = slices.DeleteFunc(q.active, func(t *Task) bool {
		if t.isAbandoned() {
			t.undo()
			return true
		}
		if t.TakesTurns {
			if turnTaken {
				return false
			}
			turnTaken = true
		}
		t.ticks++
		return t.poll()
	})
}

// Interrupt undoes the active tasks, and fails them with err.
func (q *Queue) Interrupt(err error) {
	for _, t := range q.active {
		t.undo()
		t.finish(err)
	}
	q.active = nil
}

// Cancel is Interrupt for whole requests: one that has begun, and is between two of its
// tasks, also fails with err as soon as it needs a tick. A task may call it only in its first poll.
func (q *Queue) Cancel(err error) {
	q.cancels++
	q.cancelErr = err
	q.Interrupt(err)
}

// Fail fails the active tasks with err and undoes nothing, which leaves a game that
// has panicked as it was.
func (q *Queue) Fail(err error) {
	for _, t := range q.active {
		t.finish(err)
	}
	q.active = nil
}
