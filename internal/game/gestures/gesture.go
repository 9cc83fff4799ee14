// Package gestures works the virtual devices over time. A gesture is an input that may
// span ticks, such as a hold, a drag or a timeline. The Player carries each one on at the
// start of every tick, which is what lets async inputs and a timeline's events overlap.
//
// To add an input verb, declare it in package rpc and call Define for it here. The verb
// then works in timelines, and needs no handler unless its result is more than an rpc.Ack.
package gestures

import (
	"math"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Gesture is something done to the virtual devices over some ticks. Its functions run
// on the game loop.
type Gesture struct {
	// Ticks is how many ticks it takes for the game to see all of it. Begin may raise it.
	Ticks int64
	// Begin sets up the first tick.
	Begin func() error
	// Continue, if set, sets up each later tick. elapsed is how many have run.
	Continue func(elapsed int64) error
	// Undo, if set, lets go of the controls when the gesture is cut short.
	Undo func()

	// Looks is set if the gesture reads the screen.
	Looks bool
	// Awaited is set if a request waits for the gesture.
	Awaited bool
	// Unrecorded leaves the gesture out of the recording.
	Unrecorded bool

	// isTimeline is set for a timeline, which release_all leaves to go on.
	isTimeline bool
	elapsed    int64
	err        error
}

// Err returns why the gesture was cut short, or nil.
func (g *Gesture) Err() error { return g.err }

// Stop ends the gesture without undoing it. What a timeline has started goes on.
func (g *Gesture) Stop() { g.Ticks = min(g.Ticks, g.elapsed) }

func (g *Gesture) isOver() bool { return g.elapsed >= g.Ticks }

// instant returns a gesture of one tick that cannot fail.
func instant(do func()) *Gesture {
	begin := func() error {
		do()
		return nil
	}
	return &Gesture{Ticks: 1, Begin: begin}
}

// sequence returns the gesture that is first, which must take one tick, and then second.
func sequence(first, second *Gesture) *Gesture {
	return &Gesture{
		Ticks: 1 + second.Ticks,
		Begin: first.Begin,
		Undo:  second.Undo,
		Continue: func(elapsed int64) error {
			if elapsed == 1 {
				return second.Begin()
			}
			if second.Continue == nil {
				return nil
			}
			return second.Continue(elapsed - 1)
		},
	}
}

// between returns the point that is step steps of the way from one point to another.
func between(from, to rpc.Point, step, steps int64) rpc.Point {
	along := func(start, end int) int {
		distance := float64(end-start) * float64(step) / float64(steps)
		return start + int(math.Round(distance))
	}
	return rpc.Point{X: along(from.X, to.X), Y: along(from.Y, to.Y)}
}

// definition is what Define was given, with the type of the parameters erased.
type definition struct {
	build   func(*Player, rpc.Gesture) *Gesture
	isAsync func(rpc.Gesture) bool
}

var definitions = map[*catalog.Verb]definition{}

// Define says how the verb whose parameters are a P works the devices. build may rely on
// the verb's own checks of the parameters, and must leave the devices alone until the
// gesture begins. Call Define while packages initialise.
func Define[P rpc.Gesture](build func(*Player, P) *Gesture, isAsync func(P) bool) {
	var zero P
	definitions[catalog.Of(zero)] = definition{
		build:   func(player *Player, params rpc.Gesture) *Gesture { return build(player, params.(P)) },
		isAsync: func(params rpc.Gesture) bool { return isAsync(params.(P)) },
	}
}

// Defined reports whether Define has been called for a verb.
func Defined(verb *catalog.Verb) bool {
	_, found := definitions[verb]
	return found
}

// Build returns the gesture for a verb's parameters. Any goroutine may call it.
func Build(player *Player, params rpc.Gesture) *Gesture {
	g := definitions[catalog.Of(params)].build(player, params)
	return computeAtStart(player, g, params)
}

// IsAsync reports whether the parameters ask for an answer before any tick has run.
func IsAsync(params rpc.Gesture) bool { return definitions[catalog.Of(params)].isAsync(params) }
