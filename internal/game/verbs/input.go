package verbs

import (
	"cmp"
	"fmt"
	"image"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/game/gestures"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// These are the input verbs that need more than playGesture.
func init() {
	on(typeText)
	on(mouse)
	on(drag)
	on(touch)
	on(gamepad)
	on(window)
	on(timeline)
}

// playGesture is the handler of each input verb that has none of its own.
func playGesture(g *Game, r request, params catalog.Params) (any, error) {
	p := params.(rpc.Gesture)
	return inject(g, r, gestures.Build(g.Gestures, p), gestures.IsAsync(p), g.ack)
}

// inject starts a gesture and, unless async is set, waits until the game has seen it.
// It then returns what result gives on the game loop.
func inject[R any](g *Game, r request, gesture *gestures.Gesture, async bool, result func() R) (R, error) {
	gesture.Unrecorded = r.unrecorded
	gesture.Awaited = !async
	task := &tasks.Task{
		Looks: gesture.Looks,
		Undo:  func() { g.Gestures.Cut(gesture) },
		Poll: func(ticks int64) (bool, error) {
			if ticks == 0 {
				if err := startGesture(g, gesture); err != nil {
					return false, err
				}
			}
			return async || ticks >= gesture.Ticks, gesture.Err()
		},
	}
	return awaitTask(g, r, task, result)
}

func startGesture(g *Game, gesture *gestures.Gesture) error {
	if g.Process.Mode.Get() == inputmode.Passthrough {
		return gestures.ErrPassthrough
	}
	if err := g.Loop.CanTick(); err != nil {
		return err
	}
	if err := refuseDuringReplay(g); err != nil {
		return err
	}
	err := g.Gestures.Start(gesture)
	if gesture.Awaited {
		g.ExpectStop(g.Loop.Tick() + gesture.Ticks)
	}
	return err
}

func typeText(g *Game, r request, p rpc.Type) (rpc.Ack, error) {
	result := func() rpc.Ack {
		ack := g.ack()
		composition := g.Gestures.LastInput().Composition
		if p.Compose && !p.Async && (composition == nil || !composition.Delivered) {
			ack.Warning = "the game did not see it: no field of exp/textinput is taking input"
		}
		return ack
	}
	return inject(g, r, gestures.Build(g.Gestures, p), p.Async, result)
}

func mouse(g *Game, r request, p rpc.Mouse) (rpc.MouseResult, error) {
	result := func(warning string) rpc.MouseResult {
		cursor := cursorResult(g)
		// A captured cursor has no bounds, and is moved by dx and dy.
		if p.X != nil {
			cursor.Ack = ackAt(g, &rpc.Point{X: *p.X, Y: *p.Y})
		}
		cursor.Warning = cmp.Or(warning, cursor.Warning)
		return cursor
	}
	return point(g, r, p, result)
}

func cursorResult(g *Game) rpc.MouseResult {
	x, y, _ := g.Gestures.Devices().Cursor()
	return rpc.MouseResult{Ack: g.ack(), X: int(x), Y: int(y)}
}

func drag(g *Game, r request, p rpc.Drag) (rpc.Ack, error) {
	result := func() rpc.Ack { return ackAt(g, p.From, p.To) }
	return inject(g, r, gestures.Build(g.Gestures, p), p.Async, result)
}

// ackAt acknowledges an input at some points, and warns of the first that is off the screen. It skips a nil
// point. The screen is empty before the first frame.
func ackAt(g *Game, points ...*rpc.Point) rpc.Ack {
	ack := g.ack()
	screen := image.Rectangle{Max: g.Engine.Describe().Screen}
	for _, point := range points {
		if point != nil && !screen.Empty() && !image.Point(*point).In(screen) {
			ack.Warning = fmt.Sprintf("%d,%d is off the screen, which is %dx%d", point.X, point.Y, screen.Dx(), screen.Dy())
			break
		}
	}
	return ack
}

func touch(g *Game, r request, p rpc.Touch) (rpc.Ack, error) {
	result := func(warning string) rpc.Ack {
		ack := ackAt(g, p.From, p.To)
		ack.Warning = cmp.Or(warning, ack.Warning)
		return ack
	}
	return point(g, r, p, result)
}

// point is inject for a mouse or a touch, which first runs ticks until its target, if it has one,
// can be pressed. result is given a warning, or "".
func point[R any](g *Game, r request, p rpc.Gesture, result func(warning string) R) (R, error) {
	target := gestures.TargetOf(p)
	async := gestures.IsAsync(p)
	if target == nil || async {
		return inject(g, r, gestures.Build(g.Gestures, p), async, func() R { return result("") })
	}
	limit := defaultWaitTimeout
	if target.Timeout != nil {
		limit = *target.Timeout
	}
	start := func(gesture *gestures.Gesture) error {
		gesture.Unrecorded = r.unrecorded
		gesture.Awaited = true
		return startGesture(g, gesture)
	}
	approach := gestures.NewApproach(g.Gestures, p, limit, start)
	var clock loop.Stopwatch
	task := &tasks.Task{
		Looks: true,
		Undo:  approach.Cut,
		Poll: func(ticks int64) (bool, error) {
			clock.Observe(g.Loop.TicksPerSecond())
			return approach.Poll(ticks, clock.Elapsed())
		},
	}
	return awaitTask(g, r, task, func() R { return result(approach.Warning()) })
}

func gamepad(g *Game, r request, p rpc.Gamepad) (rpc.GamepadResult, error) {
	var id int
	result := func() rpc.GamepadResult { return rpc.GamepadResult{Ack: g.ack(), ID: id} }
	return inject(g, r, gestures.Gamepad(g.Gestures, p, &id), p.Async, result)
}

func window(g *Game, r request, p rpc.Window) (rpc.WindowResult, error) {
	result := func() rpc.WindowResult { return rpc.WindowResult{Ack: g.ack(), Exited: g.Loop.Quitting()} }
	return inject(g, r, gestures.Build(g.Gestures, p), p.Async, result)
}

func timeline(g *Game, r request, p rpc.Timeline) (rpc.Ack, error) {
	return inject(g, r, gestures.Timeline(g.Gestures, p.Ticks, p.Events), p.Async, g.ack)
}
