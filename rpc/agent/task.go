package agent

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// caller is the client of one request.
type caller struct {
	deadline   time.Duration
	unrecorded bool // What it does is left out of the recording.
	looks      bool // Each of its tasks does.
	gone       func() bool
}

// task is a request's work on the game loop.
type task struct {
	// poll runs between two ticks with ticks 0, and then after each tick until
	// it is done. A paused game runs ticks for as long as it has a task.
	poll func(ticks int64) (done bool, err error)
	// undo, if set, runs when the task ends early after it has been polled.
	undo func()
	// looks is set if it reads the picture, so that no Draw may be skipped.
	looks bool

	ticks     int64
	abandoned atomic.Bool
	result    chan outcome
}

func (t *task) looking() bool { return t.looks }

type outcome struct {
	tick int64
	err  error
}

// read runs f on the game loop, between two ticks, and returns its result.
func read[R any](a *Agent, c caller, f func(rpc.Reply) (R, error)) (R, error) {
	return await(a, c, func(int64) (result R, done bool, err error) {
		result, err = f(a.now())
		return result, true, err
	})
}

// glance is read for an f that needs the last tick to have been drawn.
func glance[R any](a *Agent, c caller, f func(rpc.Reply) (R, error)) (R, error) {
	c.looks = true
	return read(a, c, f)
}

// await performs a task whose poll has a result.
func await[R any](a *Agent, c caller, poll func(ticks int64) (result R, done bool, err error)) (R, error) {
	var result, zero R
	_, err := a.perform(c, &task{poll: func(ticks int64) (done bool, err error) {
		result, done, err = poll(ticks)
		return done, err
	}})
	if err != nil {
		return zero, err
	}
	return result, nil
}

// perform hands t to the game loop and waits for it, for as long as the caller
// is there and ticks keep passing. What t's functions write may be read only
// if it succeeds.
func (a *Agent) perform(c caller, t *task) (rpc.Reply, error) {
	t.result, t.looks = make(chan outcome, 1), t.looks || c.looks
	a.mu.Lock()
	a.inbox = append(slices.DeleteFunc(a.inbox, func(t *task) bool { return t.abandoned.Load() }), t)
	a.waiting.Store(true)
	a.mu.Unlock()
	a.nudge()
	defer t.abandoned.Store(true)

	check := realtime.NewTicker(20 * time.Millisecond)
	defer check.Stop()
	lastTick, lastProgress := a.tick.Load(), realtime.Elapsed()
	for {
		select {
		case o := <-t.result:
			return rpc.Reply{Tick: o.tick}, o.err
		case <-a.closing:
			if len(t.result) == 0 {
				return rpc.Reply{}, a.ended
			}
		case <-check.C:
			if tick := a.tick.Load(); tick != lastTick {
				lastTick, lastProgress = tick, realtime.Elapsed()
			}
			_, inOneCall := a.watch.current()
			if waited := max(realtime.Elapsed()-lastProgress, inOneCall); waited >= c.deadline && len(t.result) == 0 {
				return rpc.Reply{}, a.stall(waited)
			}
			if c.gone() {
				return rpc.Reply{}, rpc.Errorf(rpc.KindInterrupted, "the caller hung up")
			}
		}
	}
}

// admit starts the tasks in the inbox.
func (a *Agent) admit() error {
	a.mu.Lock()
	inbox := a.inbox
	a.inbox = nil
	a.waiting.Store(false)
	a.mu.Unlock()
	a.meter.endRun()
	if slices.ContainsFunc(inbox, (*task).looking) {
		if err := a.drawIfStale(); err != nil {
			return err
		}
	}
	return a.engine.InFrame(func() { a.begin(inbox) })
}

func (a *Agent) begin(inbox []*task) {
	for _, t := range inbox {
		if t.abandoned.Load() || a.poll(t) {
			continue
		}
		if err := a.canTick(); err != nil {
			a.finish(t, err)
			continue
		}
		a.active = append(a.active, t)
	}
}

// advance polls the active tasks after a tick.
func (a *Agent) advance() {
	if a.strayFailure != nil {
		a.reportStray()
	}
	a.active = slices.DeleteFunc(a.active, func(t *task) bool {
		if t.abandoned.Load() {
			if t.undo != nil {
				t.undo()
			}
			return true
		}
		t.ticks++
		return a.poll(t)
	})
}

// reportStray tells of a timeline that has failed with nobody waiting for it. It
// fails the requests whose ticks it ran in, and with none goes in the game's log.
func (a *Agent) reportStray() {
	failure := *rpc.AsError(a.strayFailure, rpc.KindRefused)
	failure.Message = "a timeline that was started earlier failed: " + failure.Message
	if len(a.active) == 0 {
		fmt.Fprintln(os.Stderr, "ebipilot:", failure.Message)
	}
	for _, t := range a.active {
		if t.undo != nil {
			t.undo()
		}
		a.finish(t, &failure)
	}
	a.active, a.strayFailure = nil, nil
}

// poll reports whether t has finished.
func (a *Agent) poll(t *task) (finished bool) {
	defer func() {
		if r := recover(); r != nil {
			a.finish(t, fmt.Errorf("the request failed inside the game: %v", r))
			finished = true
		}
	}()
	done, err := t.poll(t.ticks)
	if done || err != nil {
		a.finish(t, err)
	}
	return done || err != nil
}

func (a *Agent) finish(t *task, err error) { t.result <- outcome{a.tick.Load(), err} }

// canTick returns the panic of a game that is frozen.
func (a *Agent) canTick() error {
	if crash := a.crash.Load(); crash != nil {
		return crash
	}
	return nil
}
