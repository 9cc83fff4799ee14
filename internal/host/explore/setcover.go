package explore

import (
	"sync"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

const (
	// afterTicks is how long a chosen plan goes on after the last code that it was chosen for, so that
	// what that code did gets to show.
	afterTicks = 120
	// scriptCostTicks is what one more script counts for, so that a few long ones win over many short ones.
	scriptCostTicks = 4000
)

// stretch is a part of a run, with the code that it was the run's first to reach so often.
type stretch struct {
	// end is the tick of the plan at which it ends.
	end  int64
	hits []probe.Hit
}

// tracedPlan is a run's plan, with its stretches in order.
type tracedPlan struct {
	plan      plan
	stretches []stretch
}

// coverer keeps the runs that have reached something first. Any goroutine may use it.
type coverer struct {
	mu   sync.Mutex
	runs []tracedPlan
	// soonest has the least ticks in which any run has come to each hit.
	soonest map[probe.Hit]int64
}

// add keeps a run if it has a new hit, or a much quicker way to a known one.
func (c *coverer) add(p plan, stretches []stretch) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.soonest == nil {
		c.soonest = map[probe.Hit]int64{}
	}
	isOfUse := false
	for _, s := range stretches {
		for _, hit := range s.hits {
			if ticks, isKnown := c.soonest[hit]; !isKnown || muchShorter(s.end, ticks) {
				c.soonest[hit] = s.end
				isOfUse = true
			}
		}
	}
	if isOfUse {
		c.runs = append(c.runs, tracedPlan{plan: p, stretches: stretches})
	}
}

// choose returns up to count plans that last up to some ticks in all. It is the greedy set cover: each
// plan is the start of a run that adds the most for what it costs.
func (c *coverer) choose(count int, ticks int64) []plan {
	c.mu.Lock()
	defer c.mu.Unlock()
	var plans []plan
	covered := map[probe.Hit]bool{}
	for len(plans) < count {
		best := c.bestStart(covered, ticks, count-len(plans))
		if best.stretches == nil {
			break
		}
		for _, s := range best.stretches {
			for _, hit := range s.hits {
				covered[hit] = true
			}
		}
		end := best.stretches[len(best.stretches)-1].end
		plans = append(plans, best.plan.until(end+afterTicks))
		ticks -= end
	}
	return plans
}

// bestStart returns the run that adds the most within some ticks, with only the stretches that are worth
// playing. Those are nil if no run adds anything. plansLeft says among how many plans the ticks are shared.
func (c *coverer) bestStart(covered map[probe.Hit]bool, ticks int64, plansLeft int) tracedPlan {
	// With ticks to spare, what is scarce is the number of plans.
	fixedCost := max(scriptCostTicks, ticks/int64(plansLeft))
	var best tracedPlan
	bestValue := 0.0
	for _, run := range c.runs {
		gain := 0.0
		for i, s := range run.stretches {
			if s.end > ticks {
				break
			}
			gain += gainOf(s.hits, covered)
			if value := gain / float64(fixedCost+s.end); value > bestValue {
				best = tracedPlan{plan: run.plan, stretches: run.stretches[:i+1]}
				bestValue = value
			}
		}
	}
	return best
}

// gainOf weighs the hits that are not covered. A block's first run weighs far more than its further ones.
func gainOf(hits []probe.Hit, covered map[probe.Hit]bool) float64 {
	gain := 0.0
	for _, hit := range hits {
		switch {
		case covered[hit]:
		case hit == probe.HitOf(hit.Block(), 0):
			gain += blockWeight * blockWeight
		default:
			gain += hitCountWeight
		}
	}
	return gain
}
