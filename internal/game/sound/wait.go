package sound

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

// No tick can come while the game waits in one of its methods for a sound to end, so the
// device then plays without ticks. The limits are high so that a game which only looks at its
// players, or sleeps a little, keeps its sound in step with the ticks.
const (
	// A game is waiting once it has polled a voice waitPolls times in one call, over waitTime of its clock.
	waitPolls = 10
	waitTime  = time.Second

	// A game whose clock stands still is waiting once it has polled a voice spinPolls times in one call.
	spinPolls = 1_000_000

	// waitStepsPerSecond is how finely time is divided while the game waits.
	waitStepsPerSecond = 100
	waitStep           = time.Second / waitStepsPerSecond
)

// polls counts how often the game has asked about one voice in one call.
type polls struct {
	// first is the call as it was at the first poll.
	first determinism.Call
	count int
}

// waitProgress says how far the device has played during a call.
type waitProgress struct {
	callID uint64
	// playedTo is the reading of the game's clock that the sound has caught up with.
	playedTo time.Duration
}

// Poll notes that the game is about to ask whether the voice is playing, or where it is. If the
// game is waiting for the answer to change, the device plays on.
func (v *Voice) Poll() {
	call, underWay := v.device.currentCall()
	if !underWay || !v.IsPlaying() {
		return
	}
	seen := v.countPoll(call)
	waited := call.Clock - seen.first.Clock
	switch {
	case seen.count >= waitPolls && waited >= waitTime:
		v.device.catchUp(seen.first, call.Clock)
	case seen.count >= spinPolls && waited == 0:
		v.device.playWaitStep()
	}
}

func (v *Voice) countPoll(call determinism.Call) polls {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.polls.count == 0 || v.polls.first.ID != call.ID {
		v.polls = polls{first: call}
	}
	v.polls.count++
	return v.polls
}

// catchUp plays the time from the start of a wait until now, apart from what it has played before.
func (d *Device) catchUp(start determinism.Call, now time.Duration) {
	// The poll may come from a source that the device is reading, which must not wait for the device.
	if !d.playMu.TryLock() {
		return
	}
	defer d.playMu.Unlock()
	if d.wait.callID != start.ID || d.wait.playedTo < start.Clock {
		d.wait = waitProgress{callID: start.ID, playedTo: start.Clock}
	}
	for d.wait.playedTo+waitStep <= now {
		d.play(d.rate / waitStepsPerSecond)
		d.wait.playedTo += waitStep
	}
}

// playWaitStep plays for waitStep, unless the device is playing already.
func (d *Device) playWaitStep() {
	if !d.playMu.TryLock() {
		return
	}
	defer d.playMu.Unlock()
	d.play(d.rate / waitStepsPerSecond)
}
