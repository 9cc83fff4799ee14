package history

import (
	"cmp"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxJitter is how far a hand may move the cursor during what is still a click, and not a drag.
const maxJitter = 8

// aim is what an input landed on, as it was found once some ticks had run.
type aim struct {
	journal.Aim
	tick int64
}

// locating puts locators in place of positions. It does so only where the step then gives the
// same input on the same ticks, to a game that has not changed.
type locating struct {
	events []event
	start  int64
	// cursors has, for each event, the last one up to it that put the cursor somewhere.
	cursors []rpc.Mouse
	// replaced has what takes the place of an event, by the event's index. That may be nothing.
	replaced map[int][]event
}

// eventsWithLocators returns the events, with a locator in each that is known to have landed on something.
func (t *transcript) eventsWithLocators() []event {
	l := locating{events: t.events, start: t.start, replaced: map[int][]event{}}
	var cursor rpc.Mouse
	for _, e := range t.events {
		if move, ok := e.params.(rpc.Mouse); ok && move.X != nil {
			cursor = move
		}
		l.cursors = append(l.cursors, cursor)
	}
	for _, a := range t.aims {
		switch {
		case a.Finger != nil:
			l.locateTouch(a)
		case a.Real:
			l.locateRealClick(a)
		case !l.locateClick(a, a.tick+1):
			l.locateMove(a)
		}
	}

	var events []event
	for i, e := range t.events {
		if others, ok := l.replaced[i]; ok {
			events = append(events, others...)
		} else {
			events = append(events, e)
		}
	}
	return events
}

// find returns the index of the first event at a tick whose parameters are a P that fits, or -1.
func find[P catalog.Params](l *locating, tick int64, fits func(P) bool) (index int, params P) {
	first, _ := slices.BinarySearchFunc(l.events, tick, func(e event, tick int64) int { return cmp.Compare(e.tick, tick) })
	for i := first; i < len(l.events) && l.events[i].tick == tick; i++ {
		if params, ok := l.events[i].params.(P); ok && fits(params) {
			return i, params
		}
	}
	return -1, params
}

func (l *locating) isFree(index int) bool {
	_, taken := l.replaced[index]
	return index >= 0 && !taken
}

func (l *locating) locateTouch(a aim) {
	i, touch := find(l, a.tick, func(p rpc.Touch) bool {
		return p.ID == *a.Finger && p.From != nil && *p.From == rpc.Point{X: a.X, Y: a.Y}
	})
	if !l.isFree(i) {
		return
	}
	touch.From = nil
	touch.Text = a.Text
	touch.Sprite = a.Sprite
	touch.Image = a.Image
	touch.Nth = a.Nth
	touch.Force = a.Force
	l.replaced[i] = []event{{tick: a.tick, params: touch, staysAsync: !a.Still}}
}

// moveTo returns the move onto the aim's target that gives the position which the cursor has after an event.
// ok is false if the cursor is somewhere else.
func (l *locating) moveTo(a aim, index int) (_ rpc.Mouse, ok bool) {
	cursor := l.cursors[index]
	move := rpc.Mouse{
		Action: rpc.Position,
		Text:   a.Text,
		Sprite: a.Sprite,
		Image:  a.Image,
		Nth:    a.Nth,
		Force:  a.Force,
		DX:     a.DX,
		DY:     a.DY,
		SubX:   cursor.SubX,
		SubY:   cursor.SubY,
		Async:  true,
	}
	return move, cursor.X != nil && *cursor.X == a.X && *cursor.Y == a.Y
}

func (l *locating) findPress(a aim, tick int64) (index int, press rpc.Mouse) {
	return find(l, tick, func(p rpc.Mouse) bool { return p.Button == a.Button && p.Button != "" })
}

// locateClick makes one step of the button that is worked at a tick, and the hover of the tick before.
// It reports whether it could.
func (l *locating) locateClick(a aim, pressTick int64) bool {
	hoverTick := pressTick - 1
	i, press := l.findPress(a, pressTick)
	// The step works its button as the tick starts, which is after any other step of that tick.
	otherAtPress, _ := find(l, pressTick, func(p rpc.Mouse) bool { return p != press })
	otherButton, _ := find(l, hoverTick, func(p rpc.Mouse) bool { return p.Button != "" })
	if !l.isFree(i) || otherAtPress >= 0 || press.X != nil || otherButton >= 0 || hoverTick < l.start {
		return false
	}
	click, ok := l.moveTo(a, i)
	if !ok {
		return false
	}
	click.Action = press.Action
	click.Button = press.Button
	click.DurationTicks = press.DurationTicks
	step := event{tick: hoverTick, params: click, staysAsync: !a.Still}

	if move, _ := find(l, hoverTick, func(rpc.Mouse) bool { return true }); move >= 0 {
		if !l.isFree(move) {
			return false
		}
		l.replaced[move] = []event{step}
		l.replaced[i] = nil
		return true
	}
	// The cursor was there already, so the step comes before the others at the press's tick.
	first, _ := find(l, pressTick, func(catalog.Params) bool { return true })
	waitsThrough := first > 0 && l.events[first-1].tick+l.events[first-1].runs > hoverTick
	if waitsThrough || !l.isFree(first) {
		return false
	}
	l.replaced[first] = []event{step, l.events[first]}
	l.replaced[i] = nil
	if first == i {
		l.replaced[i] = []event{step}
	}
	return true
}

// locateMove gives the locator to the cursor's move alone.
func (l *locating) locateMove(a aim) {
	i, _ := find(l, a.tick, func(p rpc.Mouse) bool { return p.X != nil && p.Button == "" })
	if !l.isFree(i) {
		return
	}
	if move, ok := l.moveTo(a, i); ok {
		l.replaced[i] = []event{{tick: a.tick, params: move, staysAsync: !a.Still}}
	}
}

// locateRealClick makes one step of a person's click if both the cursor and the target were at rest
// before it. Otherwise it moves the cursor onto the target on the very tick of the press.
func (l *locating) locateRealClick(a aim) {
	i, press := l.findPress(a, a.tick)
	if !l.isFree(i) {
		return
	}
	move, ok := l.moveTo(a, i)
	if !ok {
		return
	}
	if !a.Still || !l.locateClick(a, a.tick) {
		// The locator has the position.
		button := rpc.Mouse{Action: press.Action, Button: press.Button, DurationTicks: press.DurationTicks, Async: true}
		l.replaced[i] = []event{{tick: a.tick, params: move}, {tick: a.tick, params: button}}
	}
	l.followJitter(a, i, a.tick+press.DurationTicks)
}

// followJitter makes the cursor's small moves relative, from the event after one up to a tick.
// A button that has moved is then also released where it was pressed.
func (l *locating) followJitter(a aim, after int, until int64) {
	for i := after + 1; i < len(l.events) && l.events[i].tick <= until; i++ {
		move, ok := l.events[i].params.(rpc.Mouse)
		if !ok || move.X == nil {
			continue
		}
		from := l.cursors[i-1]
		hasFraction := move.SubX != 0 || move.SubY != 0 || from.SubX != 0 || from.SubY != 0
		isDrag := max(*move.X-a.X, a.X-*move.X, *move.Y-a.Y, a.Y-*move.Y) > maxJitter
		if hasFraction || isDrag || move.Button != "" || !l.isFree(i) {
			return
		}
		relative := rpc.Mouse{DX: *move.X - *from.X, DY: *move.Y - *from.Y, Async: true}
		l.replaced[i] = []event{{tick: l.events[i].tick, params: relative}}
	}
}

func hasLocator(p rpc.Mouse) bool { return p.Text != "" || p.Sprite != "" || p.Image != "" }

// imageOf returns the file of the picture that a step aims at, or "".
func imageOf(params catalog.Params) string {
	switch p := params.(type) {
	case rpc.Mouse:
		return p.Image
	case rpc.Touch:
		return p.Image
	default:
		return ""
	}
}
