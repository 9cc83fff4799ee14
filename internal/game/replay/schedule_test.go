package replay_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/replay"
)

func TestScheduledWorkIsASmallShareOfPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		tick := time.Duration(1+random.IntN(20_000)) * time.Microsecond
		cost := time.Duration(1+random.IntN(200)) * time.Millisecond
		for share, takesChances := range map[time.Duration]bool{20: false, 12: true} {
			var schedule replay.Schedule
			var played, spent time.Duration
			for played < time.Minute {
				played += tick
				isDue := schedule.Play(tick)
				if isDue || takesChances && schedule.IsWorthwhile() && schedule.IsAffordable() {
					schedule.Done(cost)
					spent += cost
				}
			}
			if spent == 0 || spent > played/share+2*cost {
				t.Errorf("work of %v among ticks of %v took %v in %v", cost, tick, spent, played)
			}
		}
	}
}

func TestCostlyWorkMayBeEarlyLongBeforeItIsDue(t *testing.T) {
	const cost = 300 * time.Millisecond
	var schedule replay.Schedule
	schedule.Play(time.Second)
	schedule.Done(cost)
	schedule.Play(cost)
	if schedule.IsWorthwhile() {
		t.Error("it is worthwhile where a replay would be as quick")
	}
	if isDue := schedule.Play(2 * cost); isDue || !schedule.IsWorthwhile() || !schedule.IsAffordable() {
		t.Errorf("after three times its cost, the schedule is %+v", schedule)
	}
}

func TestAShortRunSchedulesNoWork(t *testing.T) {
	for ticks, each := range map[int]time.Duration{400: time.Millisecond, 20: time.Second} {
		var schedule replay.Schedule
		for range ticks {
			if schedule.Play(each) {
				t.Fatalf("work is due within %d ticks of %v", ticks, each)
			}
		}
	}
}
