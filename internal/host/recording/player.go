package recording

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// player finds the async inputs that take a game with no real devices from one
// tick's input to the next one's.
type player struct {
	fine bool // The game reads fractions of the cursor's position.
	last virtual.Snapshot
	view virtual.View
	// keyboard has had the key presses so far, and so knows what one more types.
	keyboard virtual.Devices
	// pressed has the place in events of each press that may yet become a hold.
	pressed map[virtual.Control]int

	tick   int64
	events []event
}

func newPlayer(view virtual.View, fine bool) *player {
	return &player{fine: fine, last: journal.Untouched(), view: view, pressed: map[virtual.Control]int{}}
}

func (p *player) add(params catalog.Params) { p.events = append(p.events, event{p.tick, params}) }

// reach appends the inputs that make the tick after tick see want.
func (p *player) reach(events []event, tick int64, want *virtual.Snapshot, view virtual.View) []event {
	p.events, p.tick = events, tick
	if !p.fine {
		want.CursorX, want.CursorY = math.Trunc(want.CursorX), math.Trunc(want.CursorY)
	}
	desktop := p.surroundings(want, view)
	p.pads(want.Pads)
	p.touches(want.Touches)
	if len(want.Dropped) > 0 {
		p.add(rpc.Drop{Path: slices.Clone(want.Dropped), Async: true})
	}
	if want.WheelX != 0 || want.WheelY != 0 {
		p.add(rpc.Wheel{X: want.WheelX, Y: want.WheelY, Async: true})
	}
	p.mouse(want)
	p.keys(want, &desktop)
	if desktop != (rpc.Desktop{}) {
		desktop.Async = true
		p.add(desktop)
	}
	if want.Closing {
		p.add(rpc.Window{Action: rpc.Close, Async: true})
	}
	p.last, p.view = *want, view
	p.last.Touches = slices.Clone(want.Touches)
	return p.events
}

func (p *player) surroundings(want *virtual.Snapshot, view virtual.View) rpc.Desktop {
	if view.Width == p.view.Width && view.Height == p.view.Height {
		view.Width = 0
	}
	if view.Scale == p.view.Scale {
		view.Scale = 0
	}
	if view.MonitorWidth == p.view.MonitorWidth && view.MonitorHeight == p.view.MonitorHeight {
		view.MonitorWidth = 0
	}
	d := desktopOf(view)
	if want.Focus != p.last.Focus {
		d.Focused = new(want.Focus == virtual.Focused)
	}
	return d
}

func desktopOf(v virtual.View) rpc.Desktop {
	d := rpc.Desktop{Scale: v.Scale}
	if v.Width > 0 {
		d.Size = strconv.FormatFloat(v.Width, 'f', -1, 64) + "x" + strconv.FormatFloat(v.Height, 'f', -1, 64)
	}
	if v.MonitorWidth > 0 {
		d.Monitor = fmt.Sprintf("%dx%d", v.MonitorWidth, v.MonitorHeight)
	}
	return d
}

// edges returns the presses and releases that take a switch from one tick to the next.
func edges(before, after virtual.Switch) (actions []rpc.Action) {
	const bounce = virtual.Pressed | virtual.Released
	down, flips := before&virtual.Down != 0, 0
	if (before^after)&virtual.Down != 0 {
		flips++
	}
	if after&bounce == bounce {
		flips += 2
	}
	for ; flips > 0; flips-- {
		if down = !down; down {
			actions = append(actions, rpc.Press)
		} else {
			actions = append(actions, rpc.Release)
		}
	}
	return actions
}

// work adds a control's edges. A plain release turns its press into a hold.
func (p *player) work(c virtual.Control, actions []rpc.Action, input func(rpc.Action) catalog.Params) {
	if len(actions) == 0 {
		return
	}
	i, open := p.pressed[c]
	if delete(p.pressed, c); open && len(actions) == 1 && p.tick-p.events[i].tick <= maxDelay {
		switch press := p.events[i].params.(type) {
		case rpc.Input:
			press.Action, press.DurationTicks = rpc.Hold, p.tick-p.events[i].tick
			p.events[i].params = press
		case rpc.Mouse:
			press.Action, press.DurationTicks = rpc.Hold, p.tick-p.events[i].tick
			p.events[i].params = press
		}
		return
	}
	for _, action := range actions {
		p.add(input(action))
	}
	if actions[len(actions)-1] == rpc.Press {
		p.pressed[c] = len(p.events) - 1
	}
}

func (p *player) mouse(want *virtual.Snapshot) {
	var move rpc.Mouse
	if want.CursorX != p.last.CursorX || want.CursorY != p.last.CursorY {
		x, subX := math.Modf(max(-1e9, min(want.CursorX, 1e9)))
		y, subY := math.Modf(max(-1e9, min(want.CursorY, 1e9)))
		move = rpc.Mouse{X: new(int(x)), Y: new(int(y)), SubX: subX, SubY: subY}
	}
	for b := range keys.Button(keys.ButtonCount) {
		p.work(virtual.Button(b), edges(p.last.Buttons[b], want.Buttons[b]), func(action rpc.Action) catalog.Params {
			click := move
			click.Action, click.Button, click.Async, move = action, b.String(), true, rpc.Mouse{}
			return click
		})
	}
	if move.X != nil {
		move.Async = true
		p.add(move)
	}
}

// keyOrder has the modifiers first, as they decide what the others type.
var keyOrder = func() []keys.Key {
	order := []keys.Key{keys.ShiftLeft, keys.ShiftRight, keys.ControlLeft, keys.ControlRight, keys.AltLeft, keys.AltRight}
	for k := range keys.Key(keys.Count) {
		if !slices.Contains(order, k) {
			order = append(order, k)
		}
	}
	return order
}()

// keys leaves the typing to the key presses if a US keyboard gives just what the
// game saw. For another layout, the presses are silent and the text is typed apart.
func (p *player) keys(want *virtual.Snapshot, desktop *rpc.Desktop) {
	if want.Keys == p.last.Keys && len(want.Chars) == 0 && want.CapsLock == p.last.CapsLock && want.NumLock == p.last.NumLock &&
		!slices.ContainsFunc(want.Keys[:], func(s virtual.Switch) bool { return s&^virtual.Down != 0 }) {
		return
	}
	try := func(silent bool) (virtual.Devices, virtual.Snapshot) {
		keyboard, got := p.keyboard, journal.Untouched()
		for _, k := range keyOrder {
			for _, action := range edges(p.last.Keys[k], want.Keys[k]) {
				if c := virtual.Key(k); action == rpc.Release {
					keyboard.Release(c)
				} else if keyboard.Press(c); silent {
					keyboard.Silence(c)
				}
			}
		}
		keyboard.Merge(&got, inputmode.InjectionFallback)
		return keyboard, got
	}
	keyboard, got := try(false)
	silent := !strings.HasPrefix(string(want.Chars), string(got.Chars))
	if silent {
		keyboard, got = try(true)
	}
	if got.CapsLock != want.CapsLock {
		desktop.CapsLock = new(want.CapsLock)
	}
	if got.NumLock != want.NumLock {
		desktop.NumLock = new(want.NumLock)
	}
	keyboard.SetLocks(desktop.CapsLock, desktop.NumLock)
	keyboard.Merge(new(journal.Untouched()), inputmode.InjectionFallback)
	p.keyboard = keyboard

	for _, k := range keyOrder {
		p.work(virtual.Key(k), edges(p.last.Keys[k], want.Keys[k]), func(action rpc.Action) catalog.Params {
			return rpc.Input{Key: k.String(), Action: action, Silent: silent && action == rpc.Press, Async: true}
		})
	}
	if rest := want.Chars[len(got.Chars):]; len(rest) > 0 {
		p.add(rpc.Type{Text: string(rest), AtOnce: true, Async: true})
	}
}

// touches keeps the fingers in their order, which a game can see.
func (p *player) touches(want []virtual.Touch) {
	kept := 0
	for _, old := range p.last.Touches {
		if kept == len(want) || want[kept].ID != old.ID {
			p.add(rpc.Touch{Action: rpc.Release, ID: old.ID, Async: true})
			continue
		}
		if t := want[kept]; t != old {
			p.add(rpc.Touch{Action: rpc.Move, ID: t.ID, From: &rpc.Point{X: t.X, Y: t.Y}, Async: true})
		}
		kept++
	}
	for _, t := range want[kept:] {
		p.add(rpc.Touch{Action: rpc.Press, ID: t.ID, From: &rpc.Point{X: t.X, Y: t.Y}, Async: true})
	}
}
