package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// errLastGolden ends a script after its last golden.
var errLastGolden = errors.New("there are no more goldens")

// checkLaterGoldens plays a test again that a golden has failed, and checks the goldens after that one. One run then
// shows all that a change has done to them, and one accept takes it all. The first game cannot go on, as
// the evidence is of the tick at which it failed.
func (a *attempt) checkLaterGoldens(ctx context.Context) {
	steps := a.steps()
	game := &laterGoldens{done: a.goldensPassed + 1, total: countGoldens(steps), failed: map[string]bool{}}
	if game.done >= game.total {
		return
	}
	ctx, end := progress.Begin(ctx, progress.Text("checking the later goldens of "+a.test.Name))
	defer end()
	ctx, cancel := realtime.WithLimit(ctx, a.runner.Game.Timeout)
	defer cancel()
	a.close()
	if err := a.launch(ctx, a.runner.subjects[a.test.File].game); err != nil {
		return
	}
	game.game = a.game
	// Whatever else fails here will be reported once the goldens before it pass.
	_, _ = steps.RunOn(ctx, game, func(step script.Step) {
		switch {
		case game.failure != nil:
			place := fmt.Sprintf("step %d (%s:%d)", step.Number, a.test.File, step.Line)
			game.failure.Message = place + ": " + game.failure.Message
			a.test.Later = append(a.test.Later, game.failure)
		case game.matched:
			a.noteMatch(step)
		}
	})
}

// countGoldens returns how often a whole run of a script checks a golden, up to math.MaxInt64.
func countGoldens(s *script.Script) int64 {
	var count int64
	for params, times := range s.Calls() {
		if _, ok := params.(rpc.Golden); ok {
			count += min(times, math.MaxInt64-count)
		}
	}
	return count
}

// noteMatch notes a golden step that has passed.
func (a *attempt) noteMatch(step script.Step) {
	params, _ := step.Params.(rpc.Golden)
	a.runner.mu.Lock()
	defer a.runner.mu.Unlock()
	path := goldens.PathIn(a.runner.subjects[a.test.File].script, params)
	a.runner.matches[path] = fmt.Sprintf("%s:%d", a.test.File, step.Line)
}

// laterGoldens is a game on which a script goes on after a golden has failed.
type laterGoldens struct {
	game script.Game
	// done counts the golden steps that the first game has checked, the last of which failed.
	// reached counts those that this game has come to, and total those of the whole script.
	done, reached, total int64
	// failed has the paths of the goldens that have failed. Another check would replace what those have left.
	failed map[string]bool
	// failure and matched are how the last step went, if it checked a golden.
	failure *rpc.Error
	matched bool
}

func (g *laterGoldens) Do(ctx context.Context, params rpc.Params) (json.RawMessage, error) {
	g.failure = nil
	g.matched = false
	if g.reached == g.total {
		return nil, errLastGolden
	}
	p, ok := params.(rpc.Golden)
	if !ok {
		return g.game.Do(ctx, params)
	}
	g.reached++
	path, err := golden.PathOf(p)
	if err != nil {
		return nil, err
	}
	if g.reached == g.done {
		g.failed[path] = true
	}
	nothing := words.JSONOrNil(rpc.GoldenResult{})
	if g.reached <= g.done || g.failed[path] {
		return nothing, nil
	}
	result, err := g.game.Do(ctx, p)
	g.matched = err == nil
	if failure, ok := errors.AsType[*rpc.Error](err); ok && failure.Difference != nil {
		g.failed[path] = true
		g.failure = failure
		return nothing, nil
	}
	return result, err
}
