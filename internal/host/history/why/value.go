package why

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/watchpoint"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// shownRunes is where a message cuts a value.
	shownRunes = 100
	// maxValueBytes bounds the JSON that a replay writes several times in each tick. A struct
	// that points to others may reach all of the game.
	maxValueBytes = 8 << 10
	// maxDepth is the most levels of a value that are compared, and unseenDepth is for one that
	// the game could not show.
	maxDepth    = 16
	unseenDepth = 2
)

var (
	errUnsupported = errors.New("writes can be caught only on Linux on amd64")
	errFirstTick   = errors.New("the first tick runs before writes can be caught")
)

// askValue reads as many levels of the value as fit maxValueBytes, and at least one.
func (q *Question) askValue(ctx context.Context, game *rpc.Client) error {
	for depth := 1; depth <= maxDepth; depth++ {
		state, err := rpc.Call(ctx, game, rpc.State{Path: q.Path, Depth: depth, Limit: inquiry.MaxItems})
		if errors.Is(err, expr.ErrPathNotFound) {
			// The path may have led somewhere before.
			*q = Question{Why: q.Why, Tick: rpc.AsError(err, rpc.KindNotFound).Tick, asked: true, missing: err}
			return nil
		}
		if err != nil {
			return err
		}
		if depth > 1 && len(state.Value) > maxValueBytes {
			break
		}
		q.Tick = state.Tick
		q.value = state.Value
		q.depth = depth
		if !state.Truncated {
			// The value may have been deeper before, as a pointer that is now nil was.
			q.depth = max(depth, unseenDepth)
			break
		}
	}
	// Any other reason that a value has no route is for the answer to give.
	if route, _ := rpc.Call(ctx, game, inquiry.Locate{Path: q.Path, Lost: -1}); route.Constant {
		return rpc.Errorf(rpc.KindRefused, "%s is a constant, so nothing changes it", q.Path)
	}
	return nil
}

func (q Question) answerValue(ctx context.Context, r replayer) (rpc.WhyResult, error) {
	// Many values change in every tick. Watching the last one on the way then saves a replay.
	guess := watchPlan{tick: q.Tick, place: inquiry.Locate{Path: q.Path, Lost: -1}}
	subject := inquiry.Subject{Path: q.Path, Depth: cmp.Or(q.depth, unseenDepth)}
	var changes inquiry.ChangesResult
	var caught catch
	err := r.replay(ctx, subject, q.Tick, func(replay *rpc.Client) (err error) {
		if caught, err = guess.run(ctx, r, replay); err != nil {
			return err
		}
		changes, err = rpc.Call(ctx, replay, inquiry.Changes{})
		return err
	})
	if err == nil {
		err = q.checkValue(changes.Value)
	}
	if err == nil {
		changes, err = r.lookFurtherBack(ctx, subject, changes)
	}
	if err == nil {
		err = q.checkPath(changes)
	}
	if err != nil {
		return rpc.WhyResult{}, err
	}

	result := rpc.WhyResult{Reply: rpc.Reply{Tick: q.Tick}, Value: changes.Value, Change: changes.Last}
	if changes.Cut {
		const format = "only the first %s of %s could be compared; ask about a part of it for the rest"
		result.Notes = append(result.Notes, fmt.Sprintf(format, words.Count(subject.Depth, "level"), q.Path))
	}
	change := changes.Last
	// A set has no line in the game.
	if change == nil || slices.Equal(change.During, []string{"the command set"}) {
		return result, nil
	}
	p := watchPlan{tick: change.Tick, place: inquiry.Locate{Path: change.Path, Lost: changes.Lost}}
	if p.tick != guess.tick || p.place != guess.place {
		if caught, err = p.replay(ctx, r); err != nil {
			return result, err
		}
	}
	if caught.missed != nil {
		p.preferred = caught.missed
		if caught, err = p.replay(ctx, r); err != nil {
			return result, err
		}
	}
	result.Notes = append(result.Notes, caught.explain(change)...)
	return result, nil
}

// lookFurtherBack replays the ticks before those that changes covers, until it has seen all of the last change.
func (r replayer) lookFurtherBack(
	ctx context.Context, subject inquiry.Subject, changes inquiry.ChangesResult,
) (inquiry.ChangesResult, error) {
	// A replay from a snapshot sees no more of that tick than the commands after it.
	for changes.Since > 0 && (changes.Last == nil || changes.Last.Tick == changes.Since) {
		end := changes.Since
		err := r.replay(ctx, subject, end, func(replay *rpc.Client) error {
			if err := r.advance(ctx, replay, end); err != nil {
				return err
			}
			earlier, err := rpc.Call(ctx, replay, inquiry.Changes{})
			changes.Since = earlier.Since
			changes.Last = earlier.Last
			return err
		})
		if err != nil {
			return changes, err
		}
	}
	return changes, nil
}

// checkValue fails if a replay has gone another way than the game.
func (q Question) checkValue(replayed []byte) error {
	if !q.asked || bytes.Equal(replayed, q.value) {
		return nil
	}
	shown := func(value []byte) string { return words.Clip(cmp.Or(string(value), "nothing"), shownRunes) }
	return rpc.Errorf(rpc.KindExpectation,
		`the run does not repeat: at tick %d, %s is %s in the game and %s in a replay; "ebipilot verify" finds the cause`,
		q.Tick, q.Path, shown(q.value), shown(replayed))
}

// checkPath fails if the path has never led anywhere.
func (q Question) checkPath(changes inquiry.ChangesResult) error {
	if changes.Value != nil || changes.Last != nil {
		return nil
	}
	if q.missing != nil {
		return q.missing
	}
	return rpc.Errorf(rpc.KindNotFound, "%s led nowhere in ticks 1 to %d", q.Path, q.Tick)
}

// watchPlan is a tick in which to catch the writes to a value.
type watchPlan struct {
	tick  int64
	place inquiry.Locate
	// preferred is for watchpoint.Start.
	preferred []int
}

// obstacle returns why no replay can catch the writes, or nil.
func (p watchPlan) obstacle(r replayer) error {
	switch {
	case r.run.Spec.Browser:
		return bridge.Writes.Refusal()
	case !watchpoint.Supported:
		return errUnsupported
	case p.tick <= 1:
		return errFirstTick
	}
	return nil
}

// replay catches the writes in a new process.
func (p watchPlan) replay(ctx context.Context, r replayer) (catch, error) {
	caught := catch{failure: p.obstacle(r)}
	if caught.failure != nil {
		return caught, nil
	}
	err := r.replay(ctx, inquiry.Subject{}, p.tick, func(replay *rpc.Client) (err error) {
		caught, err = p.run(ctx, r, replay)
		return err
	})
	return caught, err
}

// run takes a new replay to the end of the tick, whether or not the writes can be caught.
func (p watchPlan) run(ctx context.Context, r replayer, replay *rpc.Client) (catch, error) {
	if obstacle := p.obstacle(r); obstacle != nil {
		return catch{failure: obstacle}, r.advance(ctx, replay, p.tick)
	}
	if err := r.advance(ctx, replay, p.tick-1); err != nil {
		return catch{}, err
	}
	watch, route, failure := p.watch(ctx, replay)
	if err := r.advance(ctx, replay, p.tick); err != nil || failure != nil {
		return catch{failure: failure}, err
	}
	// This call also waits for a Draw that was skipped, and that the tick has yet to make up for.
	routeAfter, err := rpc.Call(ctx, replay, p.place)
	if err != nil {
		return catch{failure: err}, nil
	}
	caught := catch{
		route:  route,
		before: watch.Before,
		after:  watch.Read(routeAfter),
		hits:   watch.Hits(),
		missed: watch.Missed(),
	}
	var traps inquiry.Traps
	for _, hit := range caught.hits {
		traps = append(traps, hit.Trap)
	}
	symbols, err := rpc.Call(ctx, replay, inquiry.Symbolize{Traps: traps})
	caught.sites = symbols.Sites
	return caught, err
}

func (p watchPlan) watch(ctx context.Context, replay *rpc.Client) (*watchpoint.Watch, watched.Route, error) {
	route, err := rpc.Call(ctx, replay, p.place)
	if err != nil {
		return nil, route, err
	}
	status, err := rpc.Call(ctx, replay, rpc.Status{})
	if err != nil {
		return nil, route, err
	}
	watch, err := watchpoint.Start(status.PID, route, p.preferred)
	if err != nil {
		return nil, route, fmt.Errorf("the replay cannot be watched (%w); a debugger needs the same permission", err)
	}
	return watch, route, nil
}
