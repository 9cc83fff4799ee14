package virtual

import "github.com/ebipilot/ebipilot/internal/protocol/keys"

// The kinds of Op, as the journal stores them.
const (
	opPress       = "press"
	opRelease     = "release"
	opHold        = "hold"
	opSilence     = "silence"
	opType        = "type"
	opCompose     = "compose"
	opLocks       = "locks"
	opReleaseAll  = "release_all"
	opCursor      = "cursor"
	opResetCursor = "reset_cursor"
	opScroll      = "scroll"
	opFinger      = "finger"
	opLift        = "lift"
	opConnect     = "connect"
	opDisconnect  = "disconnect"
	opPad         = "pad"
	opDrop        = "drop"
	opClose       = "close"
	opFocus       = "focus"
	opBlur        = "blur"
	opView        = "view"
)

// Op is one thing done to the devices, in a form that the journal can store. Doing the same
// Ops before the same ticks leaves the devices in the same state, including any holds that
// are under way.
//
// Each method of Devices in this file makes one kind of Op, and shows which fields it has.
type Op struct {
	Kind string `json:"do"`

	Control    Control     `json:"control,omitempty"`
	Ticks      int64       `json:"ticks,omitempty"`
	Char       rune        `json:"char,omitempty"`
	Text       string      `json:"text,omitempty"`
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

// Do logs an Op and applies it. Every change to the devices goes through Do, so that the
// journal misses none.
func (d *Devices) Do(op Op) {
	if d.Log != nil {
		d.Log(op)
	}
	switch op.Kind {
	case opPress:
		d.press(op.Control)
	case opRelease:
		d.release(op.Control)
	case opHold:
		d.hold(op.Control, op.Ticks)
	case opSilence:
		d.silence(op.Control)
	case opType:
		d.typeChar(op.Char, op.With)
	case opCompose:
		d.strokes = append(d.strokes, stroke{composition: &Composition{Text: op.Text}})
	case opLocks:
		d.capsLock.request(op.CapsLock)
		d.numLock.request(op.NumLock)
	case opReleaseAll:
		d.releaseAll()
	case opCursor:
		d.cursorSet = true
		d.cursorX, d.cursorY = op.X, op.Y
	case opResetCursor:
		d.cursorSet = false
		d.cursorX, d.cursorY = 0, 0
	case opScroll:
		d.wheelX += op.X
		d.wheelY += op.Y
	case opFinger:
		d.putFinger(Touch{ID: op.ID, X: int(op.X), Y: int(op.Y)})
	case opLift:
		d.liftFinger(op.ID)
	case opConnect:
		d.connect(*op.Pad)
	case opDisconnect:
		d.disconnect(op.ID)
	case opPad:
		d.setPad(op.ID, *op.PadControl, op.X, op.Ticks)
	case opDrop:
		d.dropped = append(d.dropped, op.Paths...)
	case opClose:
		d.closing = true
	case opFocus:
		d.focus = op.Focus
	case opBlur:
		d.focus = Blurred
		d.releaseSwitches()
	case opView:
		d.view = *op.View
	}
}

// Press puts c down until it is released. It does nothing if c is down.
func (d *Devices) Press(c Control) { d.Do(Op{Kind: opPress, Control: c}) }

// Release lets c up and ends any hold on it. It does nothing if c is up.
func (d *Devices) Release(c Control) { d.Do(Op{Kind: opRelease, Control: c}) }

// Hold keeps c down for the next ticks ticks and releases it on the one after.
// It replaces an earlier hold on c.
func (d *Devices) Hold(c Control, ticks int64) { d.Do(Op{Kind: opHold, Control: c, Ticks: ticks}) }

// Silence keeps the presses of c since the last tick from typing or flipping a lock.
func (d *Devices) Silence(c Control) { d.Do(Op{Kind: opSilence, Control: c}) }

// Type gives the game a character on the next tick. The keys in with are down
// for that tick, and type nothing themselves.
func (d *Devices) Type(char rune, with ...keys.Key) { d.Do(Op{Kind: opType, Char: char, With: with}) }

// Compose has the input method report text as its composition on the next tick, or cancel the one that it
// has if text is empty. The next character that is typed is committed in its place.
func (d *Devices) Compose(text string) { d.Do(Op{Kind: opCompose, Text: text}) }

// SetLocks turns Caps Lock and Num Lock on or off. A nil leaves that lock as it is.
func (d *Devices) SetLocks(caps, num *bool) { d.Do(Op{Kind: opLocks, CapsLock: caps, NumLock: num}) }

// ReleaseAll lets go of every key, button, finger, stick and trigger.
func (d *Devices) ReleaseAll() { d.Do(Op{Kind: opReleaseAll}) }

// MoveCursor puts the cursor at a position in the game's logical pixels. It
// stays there, whatever the real mouse does, until ResetCursor.
func (d *Devices) MoveCursor(x, y float64) { d.Do(Op{Kind: opCursor, X: x, Y: y}) }

// ResetCursor hands the cursor back to the real mouse.
func (d *Devices) ResetCursor() { d.Do(Op{Kind: opResetCursor}) }

// Scroll turns the wheel for the next tick.
func (d *Devices) Scroll(x, y float64) { d.Do(Op{Kind: opScroll, X: x, Y: y}) }

// PutFinger puts a finger down, or moves it if it is down.
func (d *Devices) PutFinger(t Touch) {
	d.Do(Op{Kind: opFinger, ID: t.ID, X: float64(t.X), Y: float64(t.Y)})
}

// LiftFinger ends a touch, though not before the game has seen it for a tick.
func (d *Devices) LiftFinger(id int) { d.Do(Op{Kind: opLift, ID: id}) }

// Connect plugs in a pad, in place of any with its id.
func (d *Devices) Connect(p Pad) { d.Do(Op{Kind: opConnect, Pad: &p}) }

// Disconnect unplugs a pad, if there is one with this id.
func (d *Devices) Disconnect(id int) { d.Do(Op{Kind: opDisconnect, ID: id}) }

// SetPad moves a control for this many ticks, or until it is moved again if ticks is 0.
// A button that is let go before the game has seen it down is down for one tick.
func (d *Devices) SetPad(id int, c PadControl, value float64, ticks int64) {
	d.Do(Op{Kind: opPad, ID: id, PadControl: &c, X: value, Ticks: ticks})
}

// Drop drops files on the window in the next tick.
func (d *Devices) Drop(paths []string) { d.Do(Op{Kind: opDrop, Paths: paths}) }

// Close presses the window's close button in the next tick.
func (d *Devices) Close() { d.Do(Op{Kind: opClose}) }

// SetFocus changes what the game is told of the window's focus, and nothing else.
func (d *Devices) SetFocus(f Focus) { d.Do(Op{Kind: opFocus, Focus: f}) }

// Blur takes the focus away and releases the keys and buttons, as happens to a real window.
func (d *Devices) Blur() { d.Do(Op{Kind: opBlur}) }

// SetView replaces the virtual view. The parts of v that are zero are left to the real window.
func (d *Devices) SetView(v View) { d.Do(Op{Kind: opView, View: &v}) }
