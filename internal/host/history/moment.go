package history

import (
	"context"
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Moment is a game between two ticks.
type Moment struct {
	// Past is the input that leads there.
	Past journal.Journal
	// State is nil if it was not asked for, or the game could not say.
	State json.RawMessage `json:",omitempty"`
}

// MomentAt returns the moment of a run at which a tick has run, and so have the calls such
// as "set" that were made at that tick. Input after the last of those is for the next tick,
// and is left out.
func MomentAt(run journal.Journal, tick int64) Moment {
	count := 0
	for i, entry := range run.Entries {
		if entry.Tick < tick || entry.Tick == tick && entry.Call != nil {
			count = i + 1
		}
	}
	entries := run.Entries[:count:count]
	// A check that passed at that tick still holds, whatever input came before it.
	for _, entry := range run.Entries[count:] {
		if entry.Tick == tick && entry.Check != nil {
			entries = append(entries, entry)
		}
	}
	return Moment{Past: journal.Journal{Tick: tick, Entries: entries}}
}

// Present is a game as Look found it.
type Present struct {
	Moment
	// Phase is empty if the game does not answer.
	Phase rpc.Phase
	// Failure, if set, is why the game cannot run ticks.
	Failure error
}

// Look finds the moment that a game is at. That works whatever has become of the game,
// as its journal is a file. client is nil if its process has ended.
func Look(ctx context.Context, game rundir.Record, client *rpc.Client, withState bool) (Present, error) {
	var now Present
	var mark catalog.MarkResult
	var err error
	if client != nil {
		mark, err = now.ask(ctx, client, withState)
	}
	switch {
	case err != nil && (game.Journal == "" || !envelope.IsGameLost(err)):
		return now, err
	case err != nil:
		now.Failure = err
	case game.Journal == "":
		return now, rpc.Errorf(rpc.KindRefused, `this game has no recording; start it with "ebipilot launch"`)
	}
	if now.Past, err = journal.Read(game.Journal, mark.Size); err != nil {
		return now, rpc.AsError(err, rpc.KindIO)
	}
	// A game that has crashed in a replay is short of where its journal leads.
	if mark.Size > 0 && (now.Failure == nil || mark.Tick == now.Past.Tick) {
		now.Past.Tick = mark.Tick
		now.State = mark.State
	}
	return now, nil
}

// ask fills in Phase and Failure, and returns where the game is in its journal. A stalled
// game cannot say, so its mark is zero.
func (p *Present) ask(ctx context.Context, client *rpc.Client, withState bool) (catalog.MarkResult, error) {
	status, err := rpc.Call(ctx, client, rpc.Status{})
	if err != nil {
		return catalog.MarkResult{}, err
	}
	p.Phase = status.Phase
	if failure := envelope.FailureIn(status); failure != nil {
		p.Failure = failure
	}
	if status.Phase == rpc.Stalled {
		return catalog.MarkResult{}, nil
	}
	return rpc.Call(ctx, client, catalog.Mark{State: withState})
}
