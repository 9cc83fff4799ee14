package launch

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultLastTicks = 120

// LastFrames saves the frames of a game whose process has died, by replaying it
// to the last tick that it is sure to have finished.
func LastFrames(ctx context.Context, r rundir.Record, p rpc.Frames, deadline time.Duration) (result json.RawMessage, err error) {
	past, err := PastOf(r)
	if err != nil {
		return nil, err
	}
	last := max(past.Tick()-1, 1)
	started := false
	err = past.Revisit(ctx, deadline, []int64{max(last-cmp.Or(p.Last, defaultLastTicks)+1, 1), last}, func(_ int64, game *rpc.Client) (err error) {
		if started {
			result, err = game.Do(ctx, p)
			return err
		}
		started = true
		_, err = rpc.Call(ctx, game, rpc.Frames{Action: "start", BudgetMB: 1024})
		return err
	})
	return result, err
}
