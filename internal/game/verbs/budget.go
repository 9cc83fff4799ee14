package verbs

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() { on(budget) }

func budget(g *Game, r request, p rpc.Budget) (rpc.BudgetResult, error) {
	_, countsAllocations := g.Process.Runtime.Allocations()
	if p.Allocations != nil && g.Process.Page != nil {
		return rpc.BudgetResult{}, bridge.Allocations.Refusal()
	}
	if p.Allocations != nil && !countsAllocations {
		return rpc.BudgetResult{}, rpc.Errorf(rpc.KindRefused,
			"this game cannot count allocations; that needs amd64 or arm64, and the overlay that ebipilot launch builds with")
	}
	result, err := measureUsage(g, r, p.Ticks)
	if err != nil {
		return rpc.BudgetResult{}, err
	}
	result.AllocationsUnknown = !countsAllocations
	return result, checkBounds(p, result)
}

// measureUsage runs ticks and sums them up. With none to run, it sums up all the ticks so far.
func measureUsage(g *Game, r request, ticksToRun int64) (rpc.BudgetResult, error) {
	if ticksToRun == 0 {
		return read(g, r, func() (rpc.BudgetResult, error) {
			return rpc.BudgetResult{Reply: g.reply(), Usage: g.Loop.TotalUsage()}, nil
		})
	}
	var sum rpc.Usage
	poll := func(ticks int64) (bool, error) {
		if !g.Loop.Drives() {
			return false, rpc.Errorf(rpc.KindRefused,
				"the engine paces this game, so a Draw belongs to no one tick; pause the game first")
		}
		if ticks > 0 {
			g.Loop.LatestUsage().AddTo(&sum)
		}
		return ticks >= ticksToRun, nil
	}
	// No Draw of these ticks may be skipped.
	r.looks = true
	return await(g, r, poll, func() rpc.BudgetResult { return rpc.BudgetResult{Reply: g.reply(), Usage: sum} })
}

// checkBounds returns an error that names every bound that a tick went over.
func checkBounds(p rpc.Budget, r rpc.BudgetResult) error {
	figures := []struct {
		name  string
		bound *int64
		peak  rpc.Peak
	}{
		{"draws", p.Draws, r.Draws.Peak},
		{"draw_calls", p.DrawCalls, r.DrawCalls.Peak},
		{"allocations", p.Allocations, r.Allocations.Peak},
		{"texture_bytes", p.TextureBytes, r.TextureBytes},
	}
	var expected, actual []string
	for _, figure := range figures {
		switch {
		case figure.bound == nil:
		case r.Unmeasured > 0:
			return rpc.Errorf(rpc.KindRefused,
				"%s cannot be checked, as %s had no Draw to count; give ticks, to run and check new ones",
				figure.name, words.Count(r.Unmeasured, "tick"))
		case figure.peak.Max > *figure.bound:
			expected = append(expected, fmt.Sprintf("%s <= %d", figure.name, *figure.bound))
			actual = append(actual, fmt.Sprintf("%s was %d at tick %d", figure.name, figure.peak.Max, figure.peak.WorstTick))
		}
	}
	if len(expected) == 0 {
		return nil
	}
	failure := &rpc.Error{
		Kind:     rpc.KindExpectation,
		Tick:     r.Tick,
		Expected: strings.Join(expected, " && "),
		Actual:   strings.Join(actual, ", "),
	}
	failure.Message = fmt.Sprintf("expected %s in every tick; %s", failure.Expected, failure.Actual)
	return failure
}
