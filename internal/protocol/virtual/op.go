package virtual

import (
	"cmp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

// Op is one thing done to the devices. Doing the same Ops before the same ticks
// leaves them the same, holds that are under way included.
type Op struct {
	Kind string `json:"do"`

	Control    Control     `json:"control,omitempty"`
	Ticks      int64       `json:"ticks,omitempty"`
	Char       rune        `json:"char,omitempty"`
	With       []keys.Key  `json:"with,omitempty"`
	X          float64     `json:"x,omitempty"`
	Y          float64     `json:"y,omitempty"`
	ID         int         `json:"id,omitempty"`
	Pad        *Pad        `json:"pad,omitempty"`
	PadControl *PadControl `json:"pad_control,omitempty"`
	Paths      []string    `json:"paths,omitempty"`
	Focus      Focus       `json:"focus,omitempty"`
	View       *View       `json:"view,omitempty"`
	CapsLock   *bool       `json:"caps_lock,omitempty"`
	NumLock    *bool       `json:"num_lock,omitempty"`
}

// Do does what one of the methods below does.
func (d *Devices) Do(op Op) {
	if d.Log != nil {
		d.Log(op)
	}
	switch op.Kind {
	case "press":
		d.press(op.Control)
	case "release":
		d.release(op.Control)
	case "hold":
		d.hold(op.Control, op.Ticks)
	case "silence":
		d.typed = slices.DeleteFunc(d.typed, func(s stroke) bool { return s.char == 0 && Key(s.key) == op.Control })
	case "type":
		d.typeChar(op.Char, op.With)
	case "locks":
		d.setCaps, d.setNum = cmp.Or(op.CapsLock, d.setCaps), cmp.Or(op.NumLock, d.setNum)
	case "release_all":
		d.releaseAll()
	case "cursor", "reset_cursor":
		d.cursorSet, d.cursorX, d.cursorY = op.Kind == "cursor", op.X, op.Y
	case "scroll":
		d.wheelX, d.wheelY = d.wheelX+op.X, d.wheelY+op.Y
	case "finger":
		d.putFinger(Touch{op.ID, int(op.X), int(op.Y)})
	case "lift":
		d.liftFinger(op.ID)
	case "connect":
		d.disconnect(op.Pad.ID)
		d.pads = append(d.pads, &pad{Pad: *op.Pad, left: map[PadControl]int64{}})
	case "disconnect":
		d.disconnect(op.ID)
	case "pad":
		d.setPad(op.ID, *op.PadControl, op.X, op.Ticks)
	case "drop":
		d.dropped = append(d.dropped, op.Paths...)
	case "close":
		d.closing = true
	case "focus":
		d.focus = op.Focus
	case "blur":
		d.focus = Blurred
		d.releaseSwitches()
	case "view":
		d.view = *op.View
	}
}

// Press puts c down until it is released. It does nothing if c is down.
func (d *Devices) Press(c Control) { d.Do(Op{Kind: "press", Control: c}) }

// Release lets c up and ends any hold on it. It does nothing if c is up.
func (d *Devices) Release(c Control) { d.Do(Op{Kind: "release", Control: c}) }

// Hold keeps c down for the next ticks ticks and releases it on the one after.
// It replaces an earlier hold on c.
func (d *Devices) Hold(c Control, ticks int64) { d.Do(Op{Kind: "hold", Control: c, Ticks: ticks}) }

// Silence keeps the presses of c since the last tick from typing or flipping a lock.
func (d *Devices) Silence(c Control) { d.Do(Op{Kind: "silence", Control: c}) }

// Type gives the game a character on the next tick. The keys in with are down
// for that tick, and type nothing themselves.
func (d *Devices) Type(char rune, with ...keys.Key) { d.Do(Op{Kind: "type", Char: char, With: with}) }

// SetLocks sets those of the lock keys' states that are not nil.
func (d *Devices) SetLocks(caps, num *bool) { d.Do(Op{Kind: "locks", CapsLock: caps, NumLock: num}) }

// ReleaseAll lets go of every key, button, finger, stick and trigger.
func (d *Devices) ReleaseAll() { d.Do(Op{Kind: "release_all"}) }

// MoveCursor puts the cursor at a position in the game's logical pixels. It
// stays there, whatever the real mouse does, until ResetCursor.
func (d *Devices) MoveCursor(x, y float64) { d.Do(Op{Kind: "cursor", X: x, Y: y}) }

// ResetCursor hands the cursor back to the real mouse.
func (d *Devices) ResetCursor() { d.Do(Op{Kind: "reset_cursor"}) }

// Scroll turns the wheel for the next tick.
func (d *Devices) Scroll(x, y float64) { d.Do(Op{Kind: "scroll", X: x, Y: y}) }

// PutFinger puts a finger down, or moves it if it is down.
func (d *Devices) PutFinger(t Touch) {
	d.Do(Op{Kind: "finger", ID: t.ID, X: float64(t.X), Y: float64(t.Y)})
}

// LiftFinger ends a touch, though not before the game has seen it for a tick.
func (d *Devices) LiftFinger(id int) { d.Do(Op{Kind: "lift", ID: id}) }

// Connect plugs in a pad, in place of any with its id.
func (d *Devices) Connect(p Pad) { d.Do(Op{Kind: "connect", Pad: &p}) }

// Disconnect unplugs a pad, if there is one with this id.
func (d *Devices) Disconnect(id int) { d.Do(Op{Kind: "disconnect", ID: id}) }

// SetPad moves a control, for ticks ticks or with 0 for good. A button that is
// let go before the game has seen it down is down for one tick.
func (d *Devices) SetPad(id int, c PadControl, value float64, ticks int64) {
	d.Do(Op{Kind: "pad", ID: id, PadControl: &c, X: value, Ticks: ticks})
}

// Drop drops files on the window in the next tick.
func (d *Devices) Drop(paths []string) { d.Do(Op{Kind: "drop", Paths: paths}) }

// Close presses the window's close button in the next tick.
func (d *Devices) Close() { d.Do(Op{Kind: "close"}) }

// SetFocus changes what the game is told of the window's focus, and nothing else.
func (d *Devices) SetFocus(f Focus) { d.Do(Op{Kind: "focus", Focus: f}) }

// Blur takes the focus away and releases the keys and buttons, as a real window has it.
func (d *Devices) Blur() { d.Do(Op{Kind: "blur"}) }

// SetView replaces the parts of the view that are set.
func (d *Devices) SetView(v View) { d.Do(Op{Kind: "view", View: &v}) }
