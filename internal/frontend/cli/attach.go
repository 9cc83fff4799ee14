package cli

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

var commandWording = session.Wording{
	Launch:     `"ebipilot launch TARGET"`,
	Pick:       "--pid or --game",
	PickByPID:  "--pid",
	PIDPrefix:  "--pid ",
	NamePrefix: "--game ",
}

// attach returns a session with the game that the global flags select.
func (a *app) attach(calls session.Calls) (*session.Session, error) {
	return session.Attach(session.AttachOptions{
		Selector:     a.selector,
		Calls:        calls,
		Wording:      commandWording,
		CanSupervise: true,
	})
}

// askInPassing returns a verb's result, or the zero value if no game answers soon.
func askInPassing[R any](ctx context.Context, a *app, request rpc.Request[R]) R {
	var result R
	game, err := a.attach(session.Calls{Deadline: min(a.calls.Deadline, session.BriefDeadline)})
	if err != nil {
		return result
	}
	defer game.Close()
	result, _ = session.Call(ctx, game, request)
	return result
}

// attachToRunning is attach, but fails at once for a game that has ended.
func (a *app) attachToRunning(calls session.Calls) (*session.Session, error) {
	game, err := a.attach(calls)
	if err != nil {
		return nil, err
	}
	if ended, _ := game.Ended(); ended != nil {
		game.Close()
		return nil, ended
	}
	return game, nil
}
