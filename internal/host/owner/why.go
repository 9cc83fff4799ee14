package owner

import (
	"context"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/host/history/why"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/rpc"
)

// why changes nothing, so it is cancelled if the caller hangs up.
func (r request) why(ctx context.Context, p rpc.Why) (rpc.WhyResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go r.cancelOnHangUp(ctx, cancel)
	ctx, end := progress.Begin(ctx, progress.Text("replaying the run to find out why"))
	defer end()

	var question why.Question
	err := r.withClient(func(game *rpc.Client) (err error) {
		question, err = why.Ask(ctx, game, p)
		return err
	})
	lost := envelope.IsGameLost(err)
	if err != nil && !lost {
		return rpc.WhyResult{}, err
	}
	// This comes second, so that a game that is running has all of the question's tick in its journal.
	now, err := r.look(ctx, false)
	if err != nil {
		return rpc.WhyResult{}, err
	}
	if lost {
		question = why.Question{Why: p, Tick: max(now.Past.Tick-1, 1)}
	}
	run := history.Run{Spec: r.game.log.Spec, Past: now.Past, Snapshots: r.game.files.Snapshots}
	run.Spec.Home.InUse = true
	result, err := question.Answer(ctx, run, r.deadline)
	if lost {
		const format = "the game does not answer, so this is as of tick %d, the last that it is sure to have finished"
		result.Notes = append(result.Notes, fmt.Sprintf(format, question.Tick))
	}
	return result, err
}
