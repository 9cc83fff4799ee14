// Package wrappers has the input that the functions of module library report in place of the
// engine's own. It numbers keys and buttons as the game's engine does, whatever its version.
package wrappers

import (
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Control is what the engine would report of a key or a mouse button.
type Control struct {
	JustPressed, JustReleased bool
	// Duration is for how many ticks the control has been pressed, or 0 if it is not.
	Duration int
}

// Input is one tick's input. It does not change once it has been made.
type Input struct {
	CursorX, CursorY int
	WheelX, WheelY   float64
	Chars            []rune

	numbering     *Numbering
	keys, buttons []Control
}

var shown atomic.Pointer[Input]

// Show makes the wrappers report in. Any goroutine may call it.
func Show(in *Input) { shown.Store(in) }

// Shown returns what Show was last given. While that is nil, the wrappers ask the engine.
func Shown() *Input { return shown.Load() }

// Key returns what is shown of a key. ok is false if the engine must be asked.
func Key(number int) (c Control, ok bool) {
	in := Shown()
	if in == nil || !isKnown(in.numbering.keys, number) {
		return Control{}, false
	}
	return in.keys[number], true
}

// Button is Key for a mouse button.
func Button(number int) (c Control, ok bool) {
	in := Shown()
	if in == nil || !isKnown(in.numbering.buttons, number) {
		return Control{}, false
	}
	return in.buttons[number], true
}

// Next returns the input of the tick after in's.
func (in *Input) Next(s *virtual.Snapshot) *Input {
	return &Input{
		CursorX:   int(s.CursorX),
		CursorY:   int(s.CursorY),
		WheelX:    s.WheelX,
		WheelY:    s.WheelY,
		Chars:     append([]rune(nil), s.Chars...),
		numbering: in.numbering,
		keys:      advanceAll(in.keys, in.numbering.keys, s),
		buttons:   advanceAll(in.buttons, in.numbering.buttons, s),
	}
}

func advanceAll(previous []Control, groups []group, s *virtual.Snapshot) []Control {
	next := make([]Control, len(previous))
	for number, g := range groups {
		next[number] = previous[number].advance(g.state(s))
	}
	return next
}

// advance returns c a tick later. A control that went down and up within the tick counts as pressed in it.
func (c Control) advance(state virtual.Switch) Control {
	next := Control{JustPressed: state&virtual.Pressed != 0, JustReleased: state&virtual.Released != 0}
	switch {
	case next.JustPressed:
		next.Duration = 1
	case state&virtual.Down != 0:
		next.Duration = c.Duration + 1
	}
	return next
}
