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

// findWriter gives a difference the line that wrote its first value, if it has one.
func (j *job) findWriter(ctx context.Context, d *report.Difference, both plays) (err error) {
	// No write can be caught before the first tick is over.
	if len(d.Values) > 0 && d.Tick > 1 && both.haveFinished(d.Tick) {
		d.Origin, err = j.writerOf(ctx, both, askable(d.Values[0].Path), d.Tick)
	}
	return err
}

// findDrawer gives a difference that is only in the picture the line that drew its first pixel. That renders
// the picture twice more in each build, so it is done only for a cause's first run.
func (j *job) findDrawer(ctx context.Context, r *run, both plays) (err error) {
	if d := r.Difference; isOnlyInPicture(d) && both.haveFinished(d.Tick) {
		d.Origin, err = j.drawerOf(ctx, both, &r.firstPixel, d.Tick)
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
