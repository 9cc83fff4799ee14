package session

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// LaunchToPlay is [Built.Launch] for a game that only [Session.Play] is to move, with one script.
// After that script's last look, the game may discard its drawing; see [Session.HasDiscarded].
//
// It starts paused even with Realtime, since ticks that passed between a script's steps would
// move its inputs. Play then runs the script's own ticks in real time.
func (b Built) LaunchToPlay(ctx context.Context) (*Session, error) {
	paced := b.Realtime
	b.Realtime = false
	if paced && b.Seed == nil && !b.NoSeed {
		b.Seed = new(process.RandomSeed())
		b.seedIsPicked = true
	}
	game, err := b.Launch(ctx)
	if err != nil {
		return nil, err
	}
	game.pacesScripts = paced
	game.playsOnce = true
	return game, nil
}

// Play runs a script's steps on the game, whatever its launch block says. each, if not
// nil, is called after every step that succeeds.
func (s *Session) Play(ctx context.Context, steps *script.Script, each func(script.Step)) (script.Outcome, error) {
	game := newFollower(s)
	defer game.finish()
	switch {
	case s.pacesScripts:
		game.game = &pacedGame{session: s}
	case s.playsOnce:
		game.game = s.discarding(steps)
	}
	return steps.RunOn(ctx, game, each)
}

// pacedGame plays a script in real time, through all the processes that its steps give the game.
type pacedGame struct {
	session *Session
	// paced is true once the game's present process has been told to keep to real time.
	paced bool
}

func (g *pacedGame) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	verb := catalog.Of(params)
	switch {
	case catalog.IsForOwner(params):
		g.paced = false
	case verb.RunsTicks && !g.paced:
		if err := g.pace(ctx); err != nil {
			return nil, err
		}
		g.paced = true
	}
	return g.session.Do(ctx, params)
}

func (g *pacedGame) pace(ctx context.Context) error {
	_, err := g.session.Do(ctx, catalog.Pace{})
	if err != nil && rpc.AsError(err, rpc.KindRefused).Kind == rpc.KindMismatch {
		// A game that was built with an older release keeps to real time only while it runs freely.
		_, err = g.session.Do(ctx, rpc.Resume{})
	}
	return err
}
