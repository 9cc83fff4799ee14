// Package recording makes a script of what a launched game's journal has.
package recording

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Recording is a game's input as inputs to inject, which a game with no real
// devices cannot tell from those that it had.
type Recording struct {
	Options launch.Options
	transcript
}

// Of returns a game's recording so far. client is nil if its process has ended.
func Of(ctx context.Context, game rundir.Record, client *rpc.Client) (*Recording, error) {
	now, err := launch.Look(ctx, game, client, false)
	if err != nil {
		return nil, err
	}
	r := &Recording{}
	if r.Options, err = launch.OptionsIn(game.History); err != nil {
		return nil, err
	}
	if r.transcript, err = transcribe(now.Past, r.Options.Desktop); err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	if r.platform == nil {
		return nil, rpc.Errorf(rpc.KindMismatch, `the game was built with a release of ebipilot that records nothing; update it, or run "ebipilot patch" again`)
	}
	return r, nil
}

// Empty reports whether there has been no input.
func (r *Recording) Empty() bool { return len(r.events) == 0 }

// Tick returns the tick at which the recording ends.
func (r *Recording) Tick() int64 { return r.end }

// Cleared returns the tick at which it was last cleared, or 0.
func (r *Recording) Cleared() int64 { return r.cleared }

// Repeats reports whether the game's randomness and clock were under control.
func (r *Recording) Repeats() bool { return r.platform.Seeded.Random && r.platform.Seeded.Clock }
