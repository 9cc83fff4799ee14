// Package feedback gathers, inside a game, what steers explore: which code has run, which
// controls the game asks about, how near its conditions come, and where the player goes.
// Package probe has the verb that reports them.
package feedback

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// forgetAfterCalls is for how many calls into the game a question stays familiar. A tick
// has three calls, so this is a second.
const forgetAfterCalls = 3 * 60

// Asked has the questions that this process's engine reports.
var Asked Questions

// Questions notes which controls a game looks at. It costs almost nothing until Take is
// first called. The zero value is ready for use, and any goroutine may call its methods.
type Questions struct {
	// unhooked is true if the engine cannot report questions.
	unhooked atomic.Bool
	// wanted is true once Take has been called.
	wanted atomic.Bool
	// listening is true while questions are wanted and the game's own code runs.
	listening atomic.Bool
	// calls counts the calls into the game, and is the clock for the fields below.
	calls atomic.Int64

	mu        sync.Mutex
	lastAsked map[probe.Question]int64
	lastTaken int64
	// novel is true if, since lastTaken, a question was asked that was not familiar.
	novel bool
}

// SetUnhooked notes that the hooks that lead to Ask did not fit the engine.
func (q *Questions) SetUnhooked() { q.unhooked.Store(true) }

// Unhooked reports whether SetUnhooked has been called.
func (q *Questions) Unhooked() bool { return q.unhooked.Load() }

// Listen says whether the game's own code is running. Questions at other times do not
// count, as inpututil looks at every control between ticks.
func (q *Questions) Listen(on bool) {
	if !q.wanted.Load() {
		return
	}
	q.listening.Store(on)
	if on {
		q.calls.Add(1)
	}
}

// Ask notes a question.
func (q *Questions) Ask(device probe.Device, index int) {
	if q.listening.Load() {
		q.note(probe.Question{Device: device, Index: index})
	}
}

func (q *Questions) note(question probe.Question) {
	q.mu.Lock()
	defer q.mu.Unlock()
	now := q.calls.Load()
	last, askedBefore := q.lastAsked[question]
	if !askedBefore || now-last > forgetAfterCalls {
		q.novel = true
	}
	q.lastAsked[question] = now
}

// Novel reports whether, since Take, the game has asked something that it had not for a while.
func (q *Questions) Novel() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.novel
}

// Take returns the questions since its last call, in a fixed order.
func (q *Questions) Take() []probe.Question {
	q.mu.Lock()
	defer q.mu.Unlock()
	var questions []probe.Question
	for question, when := range q.lastAsked {
		if when > q.lastTaken {
			questions = append(questions, question)
		}
	}
	slices.SortFunc(questions, probe.CompareQuestions)

	q.novel = false
	q.lastTaken = q.calls.Load()
	if q.lastAsked == nil {
		q.lastAsked = map[probe.Question]int64{}
	}
	q.wanted.Store(true)
	return questions
}
