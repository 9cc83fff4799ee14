package gestures

import (
	"fmt"
	"image"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// lingerTicks is how long a target that shakes must stay over one point to count as still.
const lingerTicks = 20

// Approach is a mouse or a touch that waits until its target is on the screen, still and
// uncovered, and then presses it. It belongs to the game loop.
//
// A target that is ready costs no tick. A mouse hovers for a tick anyway, and sees in that
// whether the target moves. A finger has no such tick, and goes by the frame before.
type Approach struct {
	player *Player
	input  rpc.Gesture
	target *Target
	limit  time.Duration
	// start begins a gesture on behalf of the request.
	start    func(*Gesture) error
	scroller scroller

	// last is the match of the tick before, or nil.
	last *match
	// hover is the move of the cursor onto last, or nil. restedBefore is true if last was then known to be still.
	hover        *Gesture
	restedBefore bool
	// hasMoved is true once the target has been seen to move.
	hasMoved bool
	// anchor is a point that the target has been over for anchorTicks.
	anchor      image.Point
	anchorTicks int

	// press is the gesture that ends the approach, once it has begun after pressedAt ticks.
	press     *Gesture
	pressedAt int64
	warning   string
}

// NewApproach takes an input that has a target, and how much game time it may wait.
func NewApproach(player *Player, input rpc.Gesture, limit time.Duration, start func(*Gesture) error) *Approach {
	target := TargetOf(input)
	return &Approach{
		player:   player,
		input:    input,
		target:   target,
		limit:    limit,
		start:    start,
		scroller: scroller{player: player, maxLeg: limit / 3, watchesImages: target.Text == ""},
	}
}

// Cut lets go of whatever has been pressed.
func (a *Approach) Cut() {
	if a.press != nil {
		a.player.Cut(a.press)
	}
}

// Warning returns what may have kept the press from landing, or "".
func (a *Approach) Warning() string { return a.warning }

// Poll is called before the first tick and after each, with the ticks and the game time so far.
func (a *Approach) Poll(ticks int64, elapsed time.Duration) (done bool, err error) {
	if a.press == nil {
		a.pressedAt = ticks
		if err := a.advance(ticks, elapsed); err != nil || a.press == nil {
			return false, err
		}
	}
	if ticks == a.pressedAt+1 && a.target.finger != nil && !a.target.Force {
		a.checkTouch()
	}
	return ticks-a.pressedAt >= a.press.Ticks, a.press.Err()
}

// advance looks at the screen, and sets up the next tick.
func (a *Approach) advance(ticks int64, elapsed time.Duration) error {
	found, err := a.player.screen.find(a.target)
	before := a.last
	hover := a.hover
	a.last = found
	a.hover = nil
	lingers := a.lingers(found)
	moves := a.moves(before, found)

	if hover != nil {
		if err := hover.Err(); err != nil {
			return err
		}
		// Hovering may well replace the target, or nudge it.
		replaced := !a.hasMoved && (found == nil || found.Text != before.Text)
		stillUnder := found != nil && scene.Middle(before.Box).In(found.Box)
		switch {
		case a.target.Force || replaced || (found != nil && !moves):
			return a.click(before, hover, true)
		case stillUnder && (lingers || a.restedBefore):
			return a.click(before, hover, false)
		}
	}
	if err != nil {
		return err
	}
	a.hasMoved = a.hasMoved || moves

	timedOut := elapsed >= a.limit
	timeout := func(why string) error {
		return rpc.Errorf(rpc.KindTimeout, "after %s, %s", words.Count(ticks, "tick"), why)
	}
	blocked := found == nil || a.player.isCovered(a.target, found)
	switch {
	case blocked && timedOut:
		return timeout(a.player.explain(a.target, found))
	case blocked && a.target.scroll:
		return a.start(a.scroller.next(elapsed))
	case blocked:
		return nil
	case moves && timedOut:
		const format = "%v is still moving, and is now %v; force aims at it anyway"
		return timeout(fmt.Sprintf(format, a.target, golden.BoxOf(found.Box)))
	case a.target.finger == nil:
		return a.moveOnto(found)
	case moves && !lingers:
		return nil
	}
	return a.touch(found, !moves)
}

// moves reports whether the target, which was at before a tick ago, has moved too far to be pressed.
func (a *Approach) moves(before, found *match) bool {
	switch {
	case found == nil || a.target.Force:
		return false
	case before != nil:
		return !isSlight(scene.Middle(found.Box).Sub(scene.Middle(before.Box)), found.Box)
	case a.target.finger == nil:
		return false
	}
	shift, known := found.shift()
	return known && !isSlight(shift, found.Box)
}

// isSlight reports whether a tick's shift of a box is no more than a label that bobs has.
func isSlight(shift image.Point, box image.Rectangle) bool {
	limit := max(2, min(box.Dx(), box.Dy())/8)
	return max(shift.X, -shift.X, shift.Y, -shift.Y) <= limit
}

// lingers notes this tick's match, and reports whether it has long been over one point.
func (a *Approach) lingers(found *match) bool {
	switch {
	case found == nil:
		a.anchorTicks = 0
	case a.anchorTicks > 0 && a.anchor.In(found.Box):
		a.anchorTicks++
	default:
		a.anchor = scene.Middle(found.Box)
		a.anchorTicks = 1
	}
	return a.anchorTicks > lingerTicks
}

func (a *Approach) moveOnto(found *match) error {
	p, _ := a.input.(rpc.Mouse)
	at := a.target.pointOn(found)
	shift, known := found.shift()
	a.restedBefore = known && isSlight(shift, found.Box)
	a.hover = mouse(a.player, rpc.Mouse{Action: rpc.Position, X: &at.X, Y: &at.Y, SubX: p.SubX, SubY: p.SubY})
	return a.start(a.hover)
}

// click works the button, now that the cursor has been on a match for a tick. still is true if
// that tick alone showed the match to be still.
func (a *Approach) click(on *match, hover *Gesture, still bool) error {
	p, _ := a.input.(rpc.Mouse)
	a.press = &Gesture{}
	if p.Button != "" {
		a.press = mouseButton(a.player.devices, p)
		if err := a.start(a.press); err != nil {
			return err
		}
	}
	if !hover.Unrecorded {
		aim := a.target.aimAt(on)
		aim.Ago = 1
		aim.Still = still
		a.player.recording.AddAim(aim)
	}
	return nil
}

func (a *Approach) touch(on *match, still bool) error {
	p, _ := a.input.(rpc.Touch)
	at := rpc.Point(a.target.pointOn(on))
	p.From = &at
	a.press = touchAtPoint(a.player, p)
	if err := a.start(a.press); err != nil {
		return err
	}
	if !a.press.Unrecorded {
		aim := a.target.aimAt(on)
		aim.Still = still
		a.player.recording.AddAim(aim)
	}
	return nil
}

// checkTouch warns of a target that was not known to move, and has left the finger in the first tick.
// The touch itself may have moved it, so touching it again could press it twice.
func (a *Approach) checkTouch() {
	found, _ := a.player.screen.find(a.target)
	if found == nil || found.Text != a.last.Text || scene.Middle(a.last.Box).In(found.Box) {
		return
	}
	const format = "%v moved to %v on the tick of the touch, which may have missed it"
	a.warning = fmt.Sprintf(format, a.target, golden.BoxOf(found.Box))
}
