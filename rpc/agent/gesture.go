package agent

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// gesture is something done to the virtual devices over some ticks. Its
// functions run on the game loop.
type gesture struct {
	// ticks is how many it takes for the game to see all of it. begin may raise it.
	ticks int64
	// begin sets up the first tick.
	begin func() error
	// then, if set, sets up each later one; done is how many have run.
	then func(done int64) error
	// undo, if set, lets go when the gesture is cut short.
	undo func()
	// container is set for a timeline, which release_all leaves to go on.
	container bool
	// awaited is set if a request waits for it.
	awaited bool
	// looks is set if it reads the screen.
	looks bool
	// unrecorded leaves it out of the recording.
	unrecorded bool

	done int64
	err  error
}

// simple returns a gesture of one tick that cannot fail.
func simple(do func()) *gesture {
	return &gesture{ticks: 1, begin: func() error {
		do()
		return nil
	}}
}

// gestures makes the gesture for each verb that a timeline can schedule.
var gestures = map[*catalog.Verb]func(*Agent, rpc.Gesture) *gesture{}

func asGesture[P rpc.Gesture](build func(*Agent, P) *gesture) {
	var zero P
	gestures[catalog.Of(zero)] = func(a *Agent, params rpc.Gesture) *gesture {
		p, _ := params.(P) // The verb decoded it.
		return build(a, p)
	}
}

// onGesture makes build both the gesture and the handler of a verb with no result.
func onGesture[P interface {
	rpc.Gesture
	rpc.Request[rpc.Ack]
}](build func(*Agent, P) *gesture, async func(P) bool) {
	asGesture(build)
	on(func(a *Agent, c caller, p P) (rpc.Ack, error) { return ack(inject(a, c, build(a, p), async(p), a.now)) })
}

// start begins g, and has the ticks to come carry it on.
func (a *Agent) start(g *gesture) error {
	defer a.actFor(g)()
	if err := g.begin(); err != nil {
		return err
	}
	a.gestures = append(a.gestures, g)
	return nil
}

// actFor puts what is done to the devices down to g, until done is called.
func (a *Agent) actFor(g *gesture) (done func()) {
	outer := a.recorder.unrecorded
	a.recorder.unrecorded = g.unrecorded
	return func() { a.recorder.unrecorded = outer }
}

// cut ends g early.
func (a *Agent) cut(g *gesture) {
	defer a.actFor(g)()
	if g.done < g.ticks && g.undo != nil {
		g.undo()
	}
	g.ticks = min(g.ticks, g.done)
}

// Input turns what the real devices did in the tick that is starting into what
// the game is to see. The agent keeps s, to report on it.
func (a *Agent) Input(s *virtual.Snapshot) {
	a.noteSettings()
	a.takeReal(s)
	mode := a.recorder.mode
	// A timeline adds to the list as it goes.
	for i := 0; i < len(a.gestures); i++ {
		g := a.gestures[i]
		if mode == inputmode.Passthrough {
			g.err = errPassthrough
		}
		if g.err == nil && g.done > 0 && g.done < g.ticks && g.then != nil {
			done := a.actFor(g)
			g.err = g.then(g.done)
			done()
		}
		if g.err != nil {
			a.cut(g)
		}
		if g.err != nil && g.container && !g.awaited && mode != inputmode.Passthrough {
			a.strayFailure = g.err
		}
		g.done++
	}
	a.gestures = slices.DeleteFunc(a.gestures, func(g *gesture) bool { return g.done >= g.ticks })
	a.devices.Merge(s, mode)
	a.seen = s
}

var errPassthrough = rpc.Errorf(rpc.KindRefused,
	`the game is in Passthrough mode, so it sees only real input; "ebipilot mode InjectionFallback" changes that`)

var errReleased = rpc.Errorf(rpc.KindRefused, "release_all cut this input short")

// inject starts g and, unless async is set, waits until the game has seen it.
// It then returns what result gives on the game loop.
func inject[R any](a *Agent, c caller, g *gesture, async bool, result func() R) (R, error) {
	var value, zero R
	g.unrecorded, g.awaited = c.unrecorded, !async
	_, err := a.perform(c, &task{looks: g.looks, undo: func() { a.cut(g) }, poll: func(ticks int64) (bool, error) {
		if ticks == 0 {
			if g.err = cmp.Or(a.canTick(), a.canAct()); inputmode.Get() == inputmode.Passthrough {
				g.err = errPassthrough
			}
			if g.err == nil {
				g.err = a.start(g)
			}
		}
		if g.err != nil || !async && ticks < g.ticks {
			return false, g.err
		}
		value = result()
		return true, nil
	}})
	if err != nil {
		return zero, err
	}
	return value, nil
}

// between returns the point that is part of the way from one to another.
func between(from, to rpc.Point, part, whole int64) (x, y int) {
	along := func(a, b int) int { return a + int(math.Round(float64(b-a)*float64(part)/float64(whole))) }
	return along(from.X, to.X), along(from.Y, to.Y)
}

func init() {
	on(func(a *Agent, c caller, p rpc.Timeline) (rpc.Ack, error) {
		return ack(inject(a, c, a.timeline(p), p.Async, a.now))
	})
	onGesture(func(a *Agent, _ rpc.ReleaseAll) *gesture {
		return simple(func() {
			for _, g := range a.gestures {
				if g.container {
					continue
				}
				// In its last tick, there is nothing left for it to do but let go.
				if g.awaited && g.done < g.ticks-1 {
					g.err = errReleased
				}
				a.cut(g)
			}
			a.devices.ReleaseAll()
		})
	}, func(p rpc.ReleaseAll) bool { return p.Async })
}

func (a *Agent) timeline(p rpc.Timeline) *gesture {
	waiting := slices.Clone(p.Events)
	slices.SortStableFunc(waiting, func(x, y rpc.Scheduled) int { return cmp.Compare(x.At, y.At) })
	var started []*gesture
	line := &gesture{ticks: p.Ticks, container: true, looks: slices.ContainsFunc(waiting, func(e rpc.Scheduled) bool {
		mouse, _ := e.Input.(rpc.Mouse)
		touch, _ := e.Input.(rpc.Touch)
		return mouse.Text != "" || touch.Text != ""
	})}
	if p.Ticks == 0 && len(waiting) > 0 {
		line.ticks = waiting[len(waiting)-1].At + 1
	}
	line.then = func(done int64) error {
		for _, g := range started {
			if g.err != nil {
				return g.err
			}
		}
		started = slices.DeleteFunc(started, func(g *gesture) bool { return g.done >= g.ticks })
		for ; len(waiting) > 0 && waiting[0].At == done; waiting = waiting[1:] {
			verb := catalog.Of(waiting[0].Input)
			g := gestures[verb](a, waiting[0].Input)
			g.unrecorded = line.unrecorded
			if err := a.start(g); err != nil {
				failure := *rpc.AsError(err, rpc.KindRefused)
				failure.Message = fmt.Sprintf("the %s at %d: %s", verb.Name, done, failure.Message)
				return &failure
			}
			if started = append(started, g); p.Ticks == 0 {
				line.ticks = max(line.ticks, done+g.ticks)
			}
		}
		return nil
	}
	line.undo = func() {
		for _, g := range started {
			a.cut(g)
		}
	}
	line.begin = func() error {
		err := line.then(0)
		if err != nil {
			line.undo()
		}
		return err
	}
	return line
}
