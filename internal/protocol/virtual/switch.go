package virtual

import "github.com/ebipilot/ebipilot/internal/protocol/keys"

// Control names one key or mouse button. The keys come first.
type Control int

// ControlCount is the number of controls.
const ControlCount = keys.Count + keys.ButtonCount

// Key returns the control for a key.
func Key(k keys.Key) Control { return Control(k) }

// Button returns the control for a mouse button.
func Button(b keys.Button) Control { return Control(keys.Count + int(b)) }

// Switch is what one key or button did in a tick.
type Switch uint8

// The bits of a Switch. It has both edges, Pressed and Released, if it went down and up or
// up and down within one tick; Down then tells which came last.
const (
	// Down is set if the switch is down at the end of the tick.
	Down Switch = 1 << iota
	// Pressed is set if the switch went down during the tick.
	Pressed
	// Released is set if the switch went up during the tick.
	Released

	bothEdges = Pressed | Released
)

func (s Switch) isDown() bool { return s&Down != 0 }

func (s Switch) hasBothEdges() bool { return s&bothEdges == bothEdges }

// heldThroughout reports whether the switch was down for the whole tick.
func (s Switch) heldThroughout() bool { return s == Down }

func (d *Devices) press(c Control) {
	if d.switches[c].isDown() {
		return
	}
	d.switches[c] |= Down | Pressed
	if c < keys.Count {
		d.addStroke(keys.Key(c))
	}
}

func (d *Devices) release(c Control) {
	d.holdTicks[c] = 0
	if d.switches[c].isDown() {
		d.switches[c] &^= Down
		d.switches[c] |= Released
	}
}

func (d *Devices) hold(c Control, ticks int64) {
	d.press(c)
	d.holdTicks[c] = ticks
}

func (d *Devices) releaseSwitches() {
	for c := range Control(ControlCount) {
		d.release(c)
	}
}

// mergeSwitches merges the virtual keys and buttons into s, and moves them on by a tick.
// It runs on every tick, so it skips those that are idle on both sides.
func (d *Devices) mergeSwitches(s *Snapshot) {
	var idle [ControlCount]Switch
	if s.AtRest() && d.switches == idle && d.shown == idle {
		return
	}
	for c := range Control(ControlCount) {
		state := s.Switch(c)
		if *state == 0 && d.switches[c] == 0 && d.shown[c] == 0 {
			continue
		}
		*state = combine(d.switches[c], *state, d.shown[c])
		d.shown[c] = *state
		d.advance(c)
	}
}

// combine returns a switch that is down while either the virtual or the real one is.
// previous is what it returned for the tick before. Edges come from the combined level, so
// each fires once whichever side caused it, even across a change of mode.
func combine(virtual, actual, previous Switch) Switch {
	combined := (virtual | actual) & Down
	switch {
	case combined.isDown() && !previous.isDown():
		combined |= Pressed
	case !combined.isDown() && previous.isDown():
		combined |= Released
	}
	// Two edges in one tick leave the level as it was. They show unless the other side
	// held the switch down throughout.
	virtualBounceShows := virtual.hasBothEdges() && !actual.heldThroughout()
	actualBounceShows := actual.hasBothEdges() && !virtual.heldThroughout()
	if virtualBounceShows || actualBounceShows {
		combined |= bothEdges
	}
	return combined
}

// advance clears the edges that the game has now seen, and counts down any hold on c.
func (d *Devices) advance(c Control) {
	d.switches[c] &= Down
	switch {
	case d.holdTicks[c] == 1:
		d.release(c)
	case d.holdTicks[c] > 1:
		d.holdTicks[c]--
	}
}
