// Package virtual holds the virtual input devices, and the rules by which they
// merge with the real ones.
package virtual

import (
	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Devices is a virtual keyboard, mouse, touch screen, window and set of gamepads.
// What is done to it between two ticks reaches the game, in order, on the second.
// The zero value is ready for use. Only the game loop's goroutine may call its methods.
type Devices struct {
	// Log, if set, is called with everything that is done to the devices, before it takes effect.
	Log func(Op)

	// switches is what the virtual keys and mouse buttons will report on the next tick.
	switches [ControlCount]Switch
	// holdTicks is how many ticks are left of the hold on each control, or 0 if it has none.
	holdTicks [ControlCount]int64
	// shown is what the game saw of each control, virtual and real together, on the last tick.
	shown [ControlCount]Switch

	// cursorSet is true while cursorX and cursorY override the real cursor.
	cursorSet        bool
	cursorX, cursorY float64
	// wheelX and wheelY are how far the wheel has turned since the last tick.
	wheelX, wheelY float64

	// strokes lists the key presses since the last tick, which are to become characters.
	strokes           []stroke
	capsLock, numLock lock
	accents           keys.Accents

	fingers []finger
	pads    []*pad
	// dropped has the files that were dropped on the window since the last tick.
	dropped []string
	// closing is true if the window's close button was pressed since the last tick.
	closing bool
	focus   Focus
	view    View
}

// Cursor returns the injected position, if there is one.
func (d *Devices) Cursor() (x, y float64, set bool) { return d.cursorX, d.cursorY, d.cursorSet }

// View returns the parts of the view that have been set.
func (d *Devices) View() View { return d.view }

// Merge turns s from what the real devices did in a tick into what the game
// is to see, and moves the virtual devices on by that tick.
func (d *Devices) Merge(s *Snapshot, mode inputmode.Mode) {
	switch mode {
	case inputmode.InjectionOnly:
		s.dropRealInput()
	case inputmode.Passthrough:
		d.dropVirtualInput()
	case inputmode.InjectionFallback:
		// Both sides count.
	}
	// Typing comes first, because it needs the real keys as they are before the merge.
	d.mergeTyping(s)
	d.mergeSwitches(s)
	d.mergeMouse(s)
	d.mergeTouches(s)
	d.mergePads(s)
	d.mergeWindow(s)
}

// dropVirtualInput resets the devices. It keeps shown, so that the game gets the release of
// a key that it saw go down.
func (d *Devices) dropVirtualInput() {
	*d = Devices{Log: d.Log, shown: d.shown, view: d.view}
}

func (d *Devices) mergeMouse(s *Snapshot) {
	if d.cursorSet {
		s.CursorX, s.CursorY = d.cursorX, d.cursorY
	}
	s.WheelX += d.wheelX
	s.WheelY += d.wheelY
	d.wheelX, d.wheelY = 0, 0
}

func (d *Devices) mergeWindow(s *Snapshot) {
	s.Dropped = append(s.Dropped, d.dropped...)
	d.dropped = nil
	if d.closing {
		s.Closing = true
		d.closing = false
	}
	if d.focus != FocusReal {
		s.Focus = d.focus
	}
}

func (d *Devices) releaseAll() {
	d.releaseSwitches()
	d.fingers = d.fingers[:0]
	for _, p := range d.pads {
		p.PadValues = PadValues{}
		clear(p.holdTicks)
	}
}
