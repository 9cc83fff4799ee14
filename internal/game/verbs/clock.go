package verbs

import (
	"errors"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxYears is how far the clock can be advanced in all. The overlay's clock ends after about 18.
const (
	maxYears   = 10
	maxElapsed = maxYears * 366 * 24 * time.Hour
)

// An advance is journalled before it is made, since the timers that it fires run the game's code.
var clockChange = change[rpc.Clock, struct{}]{check: checkAdvance, apply: applyAdvance}

func init() { onRecorded(clockChange, clock) }

func clock(g *Game, r request, p rpc.Clock) (rpc.ClockResult, error) {
	return read(g, r, func() (rpc.ClockResult, error) {
		if p.Advance > 0 {
			if _, err := clockChange.commit(g, r, p); err != nil {
				return rpc.ClockResult{}, err
			}
		}
		now, _, ownClock := g.Process.Runtime.Date()
		if !ownClock {
			now = realtime.Now()
		}
		return rpc.ClockResult{Reply: g.reply(), Time: now.Format(time.RFC3339Nano), Zone: now.Location().String()}, nil
	})
}

func checkAdvance(g *Game, p rpc.Clock) error {
	if err := g.Loop.CanTick(); err != nil {
		return err
	}
	_, elapsed, ownClock := g.Process.Runtime.Date()
	if !ownClock {
		return errors.New("this game reads the real clock, which cannot be advanced; " +
			"let ebipilot build and launch it, without --real-clock")
	}
	if left := max(maxElapsed-elapsed, 0); p.Advance > left {
		const format = "the clock can be advanced by %d years in all, which leaves %v; launch with a later --time instead"
		return fmt.Errorf(format, maxYears, left.Truncate(time.Hour))
	}
	return nil
}

func applyAdvance(g *Game, p rpc.Clock) (struct{}, error) {
	g.Process.Runtime.Jump(p.Advance)
	return struct{}{}, nil
}
