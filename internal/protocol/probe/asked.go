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
	// calls counts those into the game, of which a tick has three.
	calls atomic.Int64

	mu sync.Mutex
	// questions has when each was last asked, and taken when TakeAsked was last called, by calls.
	questions map[Question]int64
	taken     int64
	// novel is set if one since then had not been asked for a while.
	novel bool
}

// Listen says whether the game's own code is running. inpututil looks at every control between ticks.
func Listen(on bool) {
	if asked.wanted.Load() {
		asked.listening.Store(on)
		if on {
			asked.calls.Add(1)
		}
	}
}

// Ask notes a question. Any goroutine may call it.
func Ask(device Device, index int) {
	if asked.listening.Load() {
		asked.mu.Lock()
		const aWhile = 3 * 60
		q, now := Question{device, index}, asked.calls.Load()
		last, ever := asked.questions[q]
		asked.questions[q], asked.novel = now, asked.novel || !ever || now-last > aWhile
		asked.mu.Unlock()
	}
}

// Novel reports whether, since TakeAsked, the game has asked something that it had not for a while.
func Novel() bool {
	asked.mu.Lock()
	defer asked.mu.Unlock()
	return asked.novel
}

// TakeAsked returns the questions since its last call, in a fixed order.
func TakeAsked() (questions []Question) {
	asked.mu.Lock()
	defer asked.mu.Unlock()
	for q, when := range asked.questions {
		if when > asked.taken {
			questions = append(questions, q)
		}
	}
	if asked.novel, asked.taken = false, asked.calls.Load(); asked.questions == nil {
		asked.questions = map[Question]int64{}
	}
	asked.wanted.Store(true)
	slices.SortFunc(questions, func(a, b Question) int { return cmp.Or(cmp.Compare(a.Device, b.Device), cmp.Compare(a.Index, b.Index)) })
	return questions
}
