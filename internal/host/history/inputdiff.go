package history

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// differ is given what a game saw in each tick. It lists the async verbs that take a game with no real devices from
// each tick's input to the next one's.
type differ struct {
	// fineCursor is set if the game reads fractions of the cursor's position.
	fineCursor bool
	// last and lastView are what the game saw in the previous tick.
	last     virtual.Snapshot
	lastView virtual.View
	// keyboard has had all the key presses so far, and so knows what one more would type.
	keyboard virtual.Devices
	// openPresses has the index in events of each press that may yet become a hold.
	openPresses map[virtual.Control]int

	// tick is how many ticks have run before the one that is being compared.
	tick   int64
	events []event
}

func newDiffer(view virtual.View, fineCursor bool) *differ {
	return &differ{
		fineCursor:  fineCursor,
		last:        journal.Untouched(),
		lastView:    view,
		openPresses: map[virtual.Control]int{},
	}
}

// add adds a verb before the tick that is being compared.
func (d *differ) add(params catalog.Params) { d.addAt(d.tick, params) }

// addAt adds a verb that comes once some ticks have run.
func (d *differ) addAt(tick int64, params catalog.Params) {
	d.events = append(d.events, event{tick: tick, params: params})
}

// advance adds the verbs that make a game see want and view in its next tick, once some ticks have run.
// It may round the cursor's position in want.
func (d *differ) advance(tick int64, want *virtual.Snapshot, view virtual.View) {
	d.tick = tick
	if !d.fineCursor {
		want.CursorX = math.Trunc(want.CursorX)
		want.CursorY = math.Trunc(want.CursorY)
	}

	d.diffPads(want.Pads)
	d.diffTouches(want.Touches)
	if len(want.Dropped) > 0 {
		d.add(rpc.Drop{Path: slices.Clone(want.Dropped), Async: true})
	}
	if want.WheelX != 0 || want.WheelY != 0 {
		d.add(rpc.Wheel{X: want.WheelX, Y: want.WheelY, Async: true})
	}
	d.diffMouse(want)

	desktop := desktopOf(changedParts(d.lastView, view))
	d.keyboard.SetView(virtual.View{Layout: view.Layout})
	desktop.CapsLock, desktop.NumLock = d.diffKeyboard(want)
	if want.Composition != nil {
		d.add(rpc.Type{Text: want.Composition.Text, Compose: true, Async: true})
	}
	if want.Focus != d.last.Focus {
		desktop.Focused = new(want.Focus == virtual.Focused)
	}
	if desktop != (rpc.Desktop{}) {
		desktop.Async = true
		d.add(desktop)
	}
	if want.Closing {
		d.add(rpc.Window{Action: rpc.Close, Async: true})
	}

	d.last = *want
	d.last.Touches = slices.Clone(want.Touches)
	d.lastView = view
}

// changedParts returns the parts of after that differ from before. The others are zero.
func changedParts(before, after virtual.View) virtual.View {
	var changed virtual.View
	if after.Width != before.Width || after.Height != before.Height {
		changed.Width = after.Width
		changed.Height = after.Height
	}
	if after.Scale != before.Scale {
		changed.Scale = after.Scale
	}
	if after.MonitorWidth != before.MonitorWidth || after.MonitorHeight != before.MonitorHeight {
		changed.MonitorWidth = after.MonitorWidth
		changed.MonitorHeight = after.MonitorHeight
	}
	if after.Layout != before.Layout {
		changed.Layout = after.Layout
	}
	return changed
}

// desktopOf returns the verb that sets the parts of a view which are not zero.
func desktopOf(view virtual.View) rpc.Desktop {
	desktop := rpc.Desktop{Scale: view.Scale, Layout: string(view.Layout)}
	if view.Width > 0 {
		width := strconv.FormatFloat(view.Width, 'f', -1, 64)
		height := strconv.FormatFloat(view.Height, 'f', -1, 64)
		desktop.Size = width + "x" + height
	}
	if view.MonitorWidth > 0 {
		desktop.Monitor = fmt.Sprintf("%dx%d", view.MonitorWidth, view.MonitorHeight)
	}
	return desktop
}

// diffTouches moves, lifts and puts down fingers. A game can see their order, and a new finger comes last.
// So a finger that is out of order is lifted and put down again.
func (d *differ) diffTouches(want []virtual.Touch) {
	for _, old := range d.last.Touches {
		if len(want) == 0 || want[0].ID != old.ID {
			d.add(rpc.Touch{Action: rpc.Release, ID: old.ID, Async: true})
			continue
		}
		if want[0] != old {
			d.add(touchVerb(rpc.Move, want[0]))
		}
		want = want[1:]
	}
	for _, touch := range want {
		d.add(touchVerb(rpc.Press, touch))
	}
}

func touchVerb(action rpc.Action, touch virtual.Touch) rpc.Touch {
	return rpc.Touch{Action: action, ID: touch.ID, From: &rpc.Point{X: touch.X, Y: touch.Y}, Async: true}
}
