package wrappers

import (
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Numbering says which of the virtual devices' controls each of an engine's constants stands for.
// Most minor versions of the engine have renumbered its keys, and one its mouse buttons.
type Numbering struct {
	keys, buttons []group
}

// group is the controls that one constant stands for: two for a key such as KeyShift, none for a
// constant that ebipilot does not know, and otherwise one.
type group []virtual.Control

// NewNumbering takes the names of an engine's keys and mouse buttons, by their numbers.
func NewNumbering(keyNames, buttonNames []string) *Numbering {
	n := &Numbering{keys: make([]group, len(keyNames)), buttons: make([]group, len(buttonNames))}
	for number, name := range keyNames {
		n.keys[number] = keysNamed(name)
	}
	for number, name := range buttonNames {
		if button, err := keys.ParseButton(name); err == nil {
			n.buttons[number] = group{virtual.Button(button)}
		}
	}
	return n
}

func keysNamed(name string) group {
	key, err := keys.Parse(name)
	if err != nil {
		return nil
	}
	// For a modifier with no side, Parse has given the left-hand key.
	if right, err := keys.Parse(name + "Right"); err == nil {
		return group{virtual.Key(key), virtual.Key(right)}
	}
	return group{virtual.Key(key)}
}

func isKnown(groups []group, number int) bool {
	return number >= 0 && number < len(groups) && len(groups[number]) > 0
}

// AtRest returns the input before the first tick.
func (n *Numbering) AtRest() *Input {
	return &Input{numbering: n, keys: make([]Control, len(n.keys)), buttons: make([]Control, len(n.buttons))}
}

// ReadReal puts down in s the keys and buttons that the engine says are down.
func (n *Numbering) ReadReal(s *virtual.Snapshot, isKeyDown, isButtonDown func(number int) bool) {
	readReal(s, n.keys, isKeyDown)
	readReal(s, n.buttons, isButtonDown)
}

// readReal counts a modifier with no side only if neither side is down. An engine that has the
// sides numbers them first, so they have been read by then.
func readReal(s *virtual.Snapshot, groups []group, isDown func(number int) bool) {
	for number, g := range groups {
		if len(g) > 0 && g.state(s) == 0 && isDown(number) {
			*s.Switch(g[0]) = virtual.Down
		}
	}
}

// state returns what the group did in a tick, taken as one control.
func (g group) state(s *virtual.Snapshot) virtual.Switch {
	var all virtual.Switch
	for _, c := range g {
		state := *s.Switch(c)
		if state == virtual.Down {
			// One that is held throughout hides the other's edges.
			return state
		}
		all |= state
	}
	return all
}
