package explore

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

var (
	plainGame = probe.Result{Totals: &probe.Totals{}}
	// slowDraw is the verdict on a game whose Draw takes 5 ms and changes nothing.
	slowDraw = verdict{same: true, ticks: 200, drawnCost: time.Second, skippedCost: time.Millisecond}
)

func skippingPolicy(t *testing.T) *drawPolicy {
	t.Helper()
	p := newDrawPolicy(SkipAuto, plainGame)
	p.addFirstCheck(slowDraw)
	if !p.skips() {
		t.Fatal("a slow Draw that changes nothing is not skipped")
	}
	return p
}

func TestOnlyACostlyRunAsksForACheck(t *testing.T) {
	tests := []struct {
		name  string
		mode  SkipMode
		first probe.Result
		ticks int64
		cost  time.Duration
		want  bool
	}{
		{name: "a slow game", mode: SkipAuto, first: plainGame, ticks: 100, cost: time.Second, want: true},
		{name: "a quick game", mode: SkipAuto, first: plainGame, ticks: 100, cost: 5 * time.Millisecond},
		{name: "a slow start", mode: SkipAuto, first: plainGame, ticks: 2, cost: time.Second},
		{name: "turned off", mode: SkipOff, first: plainGame, ticks: 100, cost: time.Second},
		{name: "forced", mode: SkipOn, first: plainGame, ticks: 100, cost: time.Second},
		{name: "an old game", mode: SkipAuto, ticks: 100, cost: time.Second},
	}
	for _, test := range tests {
		if got := newDrawPolicy(test.mode, test.first).wantsFirstCheck(test.ticks, test.cost, costlyTick); got != test.want {
			t.Errorf("%s: wantsFirstCheck is %v", test.name, got)
		}
	}
}

func TestASlowUpdateIsCheckedEverMoreRarely(t *testing.T) {
	p := newDrawPolicy(SkipAuto, plainGame)
	var checked []int64
	for run := int64(1); run <= 40; run++ {
		p.addDrawnPlay(time.Second)
		if p.wantsFirstCheck(100, time.Second, costlyTick) {
			checked = append(checked, run)
			p.addFirstCheck(verdict{same: true, drawnCost: time.Second, skippedCost: time.Second, cost: 2 * time.Second})
		}
	}
	if want := []int64{1, 3, 7, 15, 31}; p.skips() || !slices.Equal(checked, want) {
		t.Errorf("skips is %v after checks in the runs %v, want false after %v", p.skips(), checked, want)
	}
}

func TestAnObstacleEndsTheSkippingForGood(t *testing.T) {
	p := skippingPolicy(t)
	p.addFindingCheck(verdict{obstacle: &Obstacle{Kind: UsesRandom}})
	p.addFirstCheck(slowDraw)
	if p.skips() || p.wantsFirstCheck(100, time.Second, costlyTick) {
		t.Error("the policy still skips, or wants to")
	}
}

func TestNewPlacesAreCheckedLatestFirstAndNearOnesTogether(t *testing.T) {
	p := skippingPolicy(t)
	p.endRun(0, 0, time.Hour)
	p.addPlaces(plan{Ticks: 920}, []int64{10, 40, 300, 900})
	var ends []int64
	for place, due := p.takePlace(); due; place, due = p.takePlace() {
		ends = append(ends, place.Ticks)
	}
	if want := []int64{920, 350, 60}; !slices.Equal(ends, want) {
		t.Errorf("the checks end at the ticks %v, want %v", ends, want)
	}
}

func TestDrawnRunsAndChecksKeepTheirShare(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		someCost := func() time.Duration { return time.Duration(1 + random.Int64N(int64(2*time.Second))) }
		p := skippingPolicy(t)
		var plain, drawn, checks time.Duration
		for range 1000 {
			cost := someCost()
			stretch := p.startRun()
			p.endRun(stretch, 0, cost)
			if stretch > 0 {
				drawn += cost
			} else {
				plain += cost
			}
			p.addPlaces(plan{Ticks: 100}, []int64{1})
			if _, due := p.takePlace(); due {
				v := slowDraw
				v.cost = someCost()
				p.addPlaceCheck(v)
				checks += v.cost
			}
		}
		for name, cost := range map[string]time.Duration{"drawn runs": drawn, "checks": checks} {
			if (cost - plain/drawShare).Abs() > 3*time.Second {
				t.Errorf("seed %d: %s cost %v, and plain runs %v", seed, name, cost, plain)
			}
		}
	}
}

func TestASearchThatMustRepeatIgnoresTheClock(t *testing.T) {
	const measured, estimated = 1, 2
	if got := (Options{Jobs: 1, Runs: 5}).costOf(measured, estimated); got != estimated {
		t.Error("a search with one job and a number of runs goes by the clock")
	}
	if got := (Options{Jobs: 1, Time: time.Minute}).costOf(measured, estimated); got != measured {
		t.Error("a timed search goes by estimates")
	}
}
