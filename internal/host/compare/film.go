package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// frameSize is the longest side of a film's frames, in pixels.
	frameSize = 640
	// A film has as many frames as can be rendered in filmTime, and at least minFrames, unless filmTimeout ends it.
	filmTime    = 6 * time.Second
	minFrames   = 3
	filmTimeout = 20 * time.Second
)

// filmOffsets has the ticks of a film, counted from the first that differs, the most telling first.
// A small difference takes some time to show.
var filmOffsets = []int64{30, 120, -30, 4, 240, 60, 15, -1, -120, 1}

// filmTicks returns up to count ticks to add to a film, in order.
func filmTicks(d *report.Difference, both plays, count int) []int64 {
	last := max(both[base].LastTick, both[head].LastTick)
	var ticks []int64
	add := func(tick int64) {
		isShown := slices.Contains(ticks, tick) || len(d.Film) > 0 && d.Film[0].Tick == tick
		if tick >= 1 && tick <= last && !isShown && len(ticks) < count {
			ticks = append(ticks, tick)
		}
	}
	if d.Crash != nil {
		add(both[head].LastTick)
	}
	for _, offset := range filmOffsets {
		add(d.Tick + offset)
	}
	slices.Sort(ticks)
	return ticks
}

// film adds to a difference's film the ticks around it, and the last one before a crash.
func (j *job) film(ctx context.Context, r *run, both plays) error {
	ctx, cancel := context.WithTimeout(ctx, filmTimeout)
	defer cancel()
	d := r.Difference
	ticks := filmTicks(d, both, max(int(filmTime/max(r.frameCost, 1)), minFrames))
	frames := [2]map[int64][]byte{{}, {}}
	var errs [2]error
	eachSide(func(side int) {
		reached, _ := slices.BinarySearch(ticks, both[side].LastTick+1)
		shoot := func(tick int64, replay *rpc.Client) (err error) {
			frames[side][tick], err = screenshot(ctx, replay, frameSize)
			return err
		}
		errs[side] = both[side].Revisit(ctx, j.Game.Deadline, ticks[:reached], shoot)
	})
	for _, tick := range ticks {
		pair := report.Sides[[]byte]{Base: frames[base][tick], Head: frames[head][tick]}
		if pair.Base != nil || pair.Head != nil {
			d.Film = append(d.Film, report.FramePair{Tick: tick, Sides: pair})
		}
	}
	slices.SortFunc(d.Film, func(a, b report.FramePair) int { return cmp.Compare(a.Tick, b.Tick) })
	if ctx.Err() != nil {
		return fmt.Errorf("it took over %v", filmTimeout)
	}
	return cmp.Or(errs[base], errs[head])
}
