package compare

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// findOrigin gives a difference the line that wrote its first value, or else the one that drew
// a pixel, which may be nil.
func (j *job) findOrigin(ctx context.Context, r *run, both plays, pixel *rpc.Point) (err error) {
	d := r.Difference
	switch {
	case d.Tick > min(both[base].LastTick, both[head].LastTick):
	case len(d.Values) > 0 && d.Tick == 1:
		// No write can be caught before the first tick is over.
	case len(d.Values) > 0:
		d.Origin, err = j.writerOf(ctx, both, askable(d.Values[0].Path), d.Tick)
	case pixel != nil:
		d.Origin, err = j.drawerOf(ctx, both, pixel, d.Tick)
	}
	return err
}

// askable returns the path of a change as why takes it.
func askable(path string) string {
	if list, isLength := strings.CutPrefix(path, "len("); isLength {
		return strings.TrimSuffix(list, ")")
	}
	return path
}

// writerOf asks the head, and then the base, as a value also differs if only that one has written it.
func (j *job) writerOf(ctx context.Context, both plays, path string, tick int64) (*report.Origin, error) {
	var obstacle error
	for _, side := range []int{head, base} {
		answer, err := both[side].Answer(ctx, session.Question{Why: rpc.Why{Path: path}, Tick: tick}, j.Game.Deadline)
		obstacle = cmp.Or(obstacle, err)
		change := answer.Change
		if change == nil || change.Tick != tick {
			continue
		}
		for _, write := range slices.Backward(change.Writes) {
			if write.Place != "" && write.Place == cmp.Or(change.Place, write.Place) {
				return &report.Origin{Path: change.Path, InBase: side == base, CallSite: write.CallSite}, nil
			}
		}
		if len(answer.Notes) > 0 {
			return nil, errors.New(strings.TrimPrefix(answer.Notes[len(answer.Notes)-1], "there is no line: "))
		}
	}
	return nil, obstacle
}

// drawerOf returns the first draw to reach a pixel that the builds do not share.
func (j *job) drawerOf(ctx context.Context, both plays, pixel *rpc.Point, tick int64) (*report.Origin, error) {
	var answers [2]rpc.WhyResult
	var errs [2]error
	eachSide(func(side int) {
		question := session.Question{Why: rpc.Why{Pixel: pixel}, Tick: tick}
		answers[side], errs[side] = both[side].Answer(ctx, question, j.Game.Deadline)
	})
	if err := cmp.Or(errs[base], errs[head]); err != nil {
		return nil, err
	}
	return firstUnsharedDraw(answers[base].Draws, answers[head].Draws), nil
}

// firstUnsharedDraw prefers the head's, unless the base has more draws there.
func firstUnsharedDraw(was, now []rpc.PixelDraw) *report.Origin {
	areAlike := func(a, b rpc.PixelDraw) bool { return a.Kind == b.Kind && a.Box == b.Box && a.Color == b.Color }
	for len(was) > 0 && len(now) > 0 && areAlike(was[0], now[0]) {
		was = was[1:]
		now = now[1:]
	}
	origin := &report.Origin{InBase: len(was) > len(now)}
	rest := now
	if origin.InBase {
		rest = was
	}
	first := slices.IndexFunc(rest, func(draw rpc.PixelDraw) bool { return draw.Place != "" })
	if first < 0 {
		return nil
	}
	origin.CallSite = rest[first].CallSite
	return origin
}
