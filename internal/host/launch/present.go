package launch

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/host/trouble"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Present is a game as it was found.
type Present struct {
	Past journal.Journal
	// State is nil if it was not asked for, or the game could not say.
	State json.RawMessage

	phase rpc.Phase // Empty if it does not answer.
	// trouble is why it cannot run ticks.
	trouble error
}

// Look works whatever has become of a game, as its journal is a file. client is nil if its process has ended.
func Look(ctx context.Context, game rundir.Record, client *rpc.Client, withState bool) (now Present, err error) {
	var mark catalog.MarkResult
	if client != nil {
		var status rpc.StatusResult
		status, err = rpc.Call(ctx, client, rpc.Status{})
		if now.phase = status.Phase; trouble.Of(status) != nil {
			now.trouble = trouble.Of(status)
		}
		if err == nil && status.Phase != rpc.Stalled {
			mark, err = rpc.Call(ctx, client, catalog.Mark{State: withState})
		}
	}
	switch {
	case err != nil && (game.Journal == "" || !trouble.Lost(err)):
		return now, err
	case err != nil:
		now.trouble = err
	case game.Journal == "":
		return now, rpc.Errorf(rpc.KindRefused, `this game has no recording; start it with "ebipilot launch"`)
	}
	if now.Past, err = journal.Read(game.Journal, mark.Size); err != nil {
		return now, rpc.AsError(err, rpc.KindIO)
	}
	// A game that has crashed in a replay is short of where its journal leads.
	if mark.Size > 0 && (now.trouble == nil || mark.Tick == now.Past.Tick) {
		now.Past.Tick, now.State = mark.Tick, mark.State
	}
	return now, nil
}

func (e errand) look(withState bool) (Present, error) {
	p := e.current.Load()
	client, ended := p.connect(e.deadline)
	if ended == nil {
		defer func() { _ = client.Close() }()
	}
	now, err := Look(e.ctx, p.Record, client, withState)
	if ended != nil {
		now.trouble = ended
	}
	return now, err
}
