package verbs

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// change is what a Recorded verb with parameters P does to the game. The verb's handler
// makes it through commit, and a replay makes it again from the journal. Its functions
// run on the game loop.
type change[P catalog.Params, V any] struct {
	// apply changes the game. What it returns is for the handler; a replay drops it. The
	// call is journalled if apply succeeds.
	apply func(*Game, P) (V, error)
	// check is set for an apply that runs the game's own code, which may never return or
	// may fail halfway. The call is then journalled once check has passed, before apply.
	check func(*Game, P) error
}

// changeOf returns the change for an apply that has nothing to tell the handler.
func changeOf[P catalog.Params](apply func(*Game, P) error) change[P, struct{}] {
	return change[P, struct{}]{
		apply: func(g *Game, p P) (struct{}, error) { return struct{}{}, apply(g, p) },
	}
}

// replays has, for each Recorded verb, the function that makes a journalled call again.
var replays = map[*catalog.Verb]func(*Game, catalog.Params) error{}

// onRecorded is on for a Recorded verb. handle must commit c to change the game.
func onRecorded[P rpc.Request[R], R, V any](c change[P, V], handle func(*Game, request, P) (R, error)) {
	on(handle)
	var zero P
	replays[catalog.Of(zero)] = func(g *Game, params catalog.Params) error {
		return c.replay(g, params.(P))
	}
}

// commit makes the change and journals it, unless a replay is under way.
func (c change[P, V]) commit(g *Game, r request, p P) (V, error) {
	var zero V
	if err := refuseDuringReplay(g); err != nil {
		return zero, err
	}
	former := g.Recorder.SetUnrecorded(r.unrecorded)
	defer g.Recorder.SetUnrecorded(former)

	if c.check != nil {
		if err := c.check(g, p); err != nil {
			return zero, err
		}
		g.Recorder.AddCall(p)
		return c.apply(g, p)
	}
	value, err := c.apply(g, p)
	if err != nil {
		return zero, err
	}
	g.Recorder.AddCall(p)
	return value, nil
}

// replay makes the change again. It fails only where commit would not have journalled it.
func (c change[P, V]) replay(g *Game, p P) error {
	if c.check == nil {
		_, err := c.apply(g, p)
		return err
	}
	if err := c.check(g, p); err != nil {
		return err
	}
	// If the game's code fails now, it did so the first time too.
	_, _ = c.apply(g, p)
	return nil
}

// CallAgain makes a call that the journal has kept. It belongs to the game loop.
func (g *Game) CallAgain(call journal.Call) error {
	params, err := call.Decode()
	if err != nil {
		return err
	}
	verb := catalog.Of(params)
	if !verb.Recorded {
		return fmt.Errorf("%s cannot be replayed", verb.Name)
	}
	if g.Follower != nil {
		defer g.Follower.Observe(g.Loop.Tick(), "the command "+verb.Name)
	}
	return replays[verb](g, params)
}

// refuseDuringReplay returns an error while the journal is all that may change the game.
// A replay that a panic has stopped will never end, so it does not count.
func refuseDuringReplay(g *Game) error {
	until, replaying := g.Recorder.Replaying()
	if replaying && g.Loop.Crash() == nil {
		return fmt.Errorf("the game is being replayed to tick %d", until)
	}
	return nil
}
