package explore

import (
	"math/rand/v2"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

func blocksAt(end int64, blocks ...uint64) stretch {
	s := stretch{end: end}
	for _, block := range blocks {
		s.hits = append(s.hits, probe.HitOf(block, 0))
	}
	return s
}

func TestACoverTakesTheRunsThatAddMostAndCutsThem(t *testing.T) {
	var c coverer
	c.add(plan{Ticks: 9000}, []stretch{blocksAt(100, 1, 2), blocksAt(9000)})
	c.add(plan{Ticks: 9000}, []stretch{blocksAt(200, 1, 2, 3, 4), blocksAt(500, 5), blocksAt(9000)})
	c.add(plan{Ticks: 9000}, []stretch{blocksAt(300, 1, 6)})
	plans := c.choose(5, 100_000)
	if len(plans) != 2 || plans[0].Ticks != 500+afterTicks || plans[1].Ticks != 300+afterTicks {
		t.Errorf("the plans are %v", plans)
	}
}

// randomCoverer also returns each run's stretches, by the tick of its plan's only action.
func randomCoverer(seed uint64) (*coverer, map[int64][]stretch) {
	random := rand.New(rand.NewPCG(seed, 0))
	c := &coverer{}
	runs := map[int64][]stretch{}
	for number := range int64(20) {
		var end int64
		for range 10 {
			end += 30 + random.Int64N(300)
			runs[number] = append(runs[number], blocksAt(end, random.Uint64N(60), random.Uint64N(60)))
		}
		c.add(plan{Actions: []action{{At: number}}, Ticks: end}, runs[number])
	}
	return c, runs
}

func TestACoverKeepsToItsLimitsAndElseHasEveryBlock(t *testing.T) {
	for seed := range uint64(50) {
		c, runs := randomCoverer(seed)
		var ticks int64
		limited := c.choose(3, 2000)
		for _, p := range limited {
			ticks += p.Ticks - afterTicks
		}
		if len(limited) == 0 || len(limited) > 3 || ticks > 2000 {
			t.Fatalf("seed %d: %d plans have %d ticks", seed, len(limited), ticks)
		}
		covered := map[probe.Hit]bool{}
		for _, p := range c.choose(100, 1_000_000) {
			for _, s := range runs[p.Actions[0].At] {
				for _, hit := range s.hits {
					covered[hit] = covered[hit] || s.end <= p.Ticks
				}
			}
		}
		for hit := range c.soonest {
			if !covered[hit] {
				t.Fatalf("seed %d: block %d is not covered", seed, hit.Block())
			}
		}
	}
}
