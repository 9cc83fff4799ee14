package probe

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
)

// Device is a kind of input. The patches know these by their names.
type Device string

// The devices.
const (
	Key       Device = "key"
	Button    Device = "button"
	Cursor    Device = "cursor"
	Wheel     Device = "wheel"
	Chars     Device = "chars"
	Touch     Device = "touch"
	Pad       Device = "pad"
	PadButton Device = "pad button"
	PadAxis   Device = "pad axis"
	RawButton Device = "raw button"
	RawAxis   Device = "raw axis"
)

// Any is the index of a question about all of a device's controls.
const Any = -1

// Question is the game's looking at one control.
type Question struct {
	Device Device `json:"device"`
	Index  int    `json:"index,omitempty"`
}

var asked struct {
	// wanted is set by the first probe, and listening while the game's own code then runs.
	wanted, listening atomic.Bool

	mu sync.Mutex
	// questions has all that the process has asked, and true for those since TakeAsked.
	questions map[Question]bool
	// novel is set if one of those had never been asked before.
	novel bool
}

// Listen says whether the game's own code is running. inpututil looks at every control between ticks.
func Listen(on bool) {
	if asked.wanted.Load() {
		asked.listening.Store(on)
	}
}

// Ask notes a question. Any goroutine may call it.
func Ask(device Device, index int) {
	if asked.listening.Load() {
		asked.mu.Lock()
		before := len(asked.questions)
		asked.questions[Question{device, index}] = true
		asked.novel = asked.novel || len(asked.questions) > before
		asked.mu.Unlock()
	}
}

// Novel reports whether the game has asked something for the first time since TakeAsked.
func Novel() bool {
	asked.mu.Lock()
	defer asked.mu.Unlock()
	return asked.novel
}

// TakeAsked returns the questions since its last call, in a fixed order.
func TakeAsked() (questions []Question) {
	asked.mu.Lock()
	defer asked.mu.Unlock()
	for q, lately := range asked.questions {
		if lately {
			questions, asked.questions[q] = append(questions, q), false
		}
	}
	if asked.novel = false; asked.questions == nil {
		asked.questions = map[Question]bool{}
	}
	asked.wanted.Store(true)
	slices.SortFunc(questions, func(a, b Question) int { return cmp.Or(cmp.Compare(a.Device, b.Device), cmp.Compare(a.Index, b.Index)) })
	return questions
}
