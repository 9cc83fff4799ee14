package history

import (
	"math"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxCoordinate limits the cursor's position, so that it fits in an int.
const maxCoordinate = 1e9

// edges returns the presses and releases that take a key or a button from its state in one tick to that in the next.
func edges(before, after virtual.Switch) []rpc.Action {
	const bounce = virtual.Pressed | virtual.Released
	down := before&virtual.Down != 0
	endsDown := after&virtual.Down != 0
	count := 0
	if down != endsDown {
		count++
	}
	if after&bounce == bounce {
		count += 2
	}

	var actions []rpc.Action
	for range count {
		down = !down
		if down {
			actions = append(actions, rpc.Press)
		} else {
			actions = append(actions, rpc.Release)
		}
	}
	return actions
}

// addEdges adds a verb for each of a control's edges in this tick.
// A lone release adds none, and turns the earlier press into a hold, which is how a person would write it.
func (d *differ) addEdges(c virtual.Control, actions []rpc.Action, verb func(rpc.Action) catalog.Params) {
	if len(actions) == 0 {
		return
	}
	index, isOpen := d.openPresses[c]
	delete(d.openPresses, c)
	if isOpen && len(actions) == 1 {
		press := &d.events[index]
		if ticks := d.tick - press.tick; ticks <= maxVerbTicks {
			press.params = asHold(press.params, ticks)
			return
		}
	}
	for _, action := range actions {
		d.add(verb(action))
	}
	if actions[len(actions)-1] == rpc.Press {
		d.openPresses[c] = len(d.events) - 1
	}
}

// asHold returns the press of a key or a mouse button as a hold.
func asHold(press catalog.Params, ticks int64) catalog.Params {
	switch hold := press.(type) {
	case rpc.Input:
		hold.Action = rpc.Hold
		hold.DurationTicks = ticks
		return hold
	case rpc.Mouse:
		hold.Action = rpc.Hold
		hold.DurationTicks = ticks
		return hold
	default:
		return press
	}
}

// diffMouse adds the cursor's move and the buttons' edges. The move shares the first button's verb, if there is one.
func (d *differ) diffMouse(want *virtual.Snapshot) {
	var move rpc.Mouse
	if want.CursorX != d.last.CursorX || want.CursorY != d.last.CursorY {
		move.X, move.SubX = splitCoordinate(want.CursorX)
		move.Y, move.SubY = splitCoordinate(want.CursorY)
	}
	for button := range keys.Button(keys.ButtonCount) {
		actions := edges(d.last.Buttons[button], want.Buttons[button])
		d.addEdges(virtual.Button(button), actions, func(action rpc.Action) catalog.Params {
			click := move
			click.Action = action
			click.Button = button.String()
			click.Async = true
			move = rpc.Mouse{}
			return click
		})
	}
	if move.X != nil {
		move.Async = true
		d.add(move)
	}
}

func splitCoordinate(position float64) (pixel *int, fraction float64) {
	whole, fraction := math.Modf(clamp(position, -maxCoordinate, maxCoordinate))
	return new(int(whole)), fraction
}

func clamp(value, low, high float64) float64 { return max(low, min(value, high)) }

// keyOrder has every key, with the modifiers first, since they decide what the others type.
var keyOrder = func() []keys.Key {
	order := []keys.Key{keys.ShiftLeft, keys.ShiftRight, keys.ControlLeft, keys.ControlRight, keys.AltLeft, keys.AltRight}
	for key := range keys.Key(keys.Count) {
		if !slices.Contains(order, key) {
			order = append(order, key)
		}
	}
	return order
}()

// diffKeyboard adds the keys' edges and the typed text.
// It returns the states that the locks must be set to afterwards, or nil for a lock that the keys leave right.
//
// The key presses do the typing if the virtual keyboard's layout gives what the game saw. Otherwise the presses are
// silent, and the text is typed apart from them.
func (d *differ) diffKeyboard(want *virtual.Snapshot) (capsLock, numLock *bool) {
	if !d.keyboardChanges(want) {
		return nil, nil
	}
	keyboard, got := d.simulateKeys(want, false)
	silent := !strings.HasPrefix(string(want.Chars), string(got.Chars))
	if silent {
		keyboard, got = d.simulateKeys(want, true)
	}

	if got.CapsLock != want.CapsLock {
		capsLock = new(want.CapsLock)
	}
	if got.NumLock != want.NumLock {
		numLock = new(want.NumLock)
	}
	// The locks change only when the devices run a tick.
	keyboard.SetLocks(capsLock, numLock)
	keyboard.Merge(new(journal.Untouched()), inputmode.InjectionFallback)
	d.keyboard = keyboard

	for _, key := range keyOrder {
		actions := edges(d.last.Keys[key], want.Keys[key])
		d.addEdges(virtual.Key(key), actions, func(action rpc.Action) catalog.Params {
			return rpc.Input{Key: key.String(), Action: action, Silent: silent && action == rpc.Press, Async: true}
		})
	}
	if untyped := want.Chars[len(got.Chars):]; len(untyped) > 0 {
		d.add(rpc.Type{Text: string(untyped), AtOnce: true, Async: true})
	}
	return capsLock, numLock
}

// keyboardChanges reports whether anything may have happened on the keyboard. It is a quick way out for most ticks.
func (d *differ) keyboardChanges(want *virtual.Snapshot) bool {
	if want.Keys != d.last.Keys || len(want.Chars) > 0 {
		return true
	}
	if want.CapsLock != d.last.CapsLock || want.NumLock != d.last.NumLock {
		return true
	}
	// A key can bounce in the same way in two ticks in a row.
	hasEdge := func(state virtual.Switch) bool { return state&^virtual.Down != 0 }
	return slices.ContainsFunc(want.Keys[:], hasEdge)
}

// simulateKeys gives this tick's edges to a copy of d.keyboard. It returns the copy, and what a game would see of it.
func (d *differ) simulateKeys(want *virtual.Snapshot, silent bool) (virtual.Devices, virtual.Snapshot) {
	keyboard := d.keyboard
	for _, key := range keyOrder {
		c := virtual.Key(key)
		for _, action := range edges(d.last.Keys[key], want.Keys[key]) {
			if action == rpc.Release {
				keyboard.Release(c)
				continue
			}
			keyboard.Press(c)
			if silent {
				keyboard.Silence(c)
			}
		}
	}
	got := journal.Untouched()
	keyboard.Merge(&got, inputmode.InjectionFallback)
	return keyboard, got
}
