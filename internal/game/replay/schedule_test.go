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
		var schedule replay.Schedule
		var played, spent time.Duration
		for played < time.Minute {
			played += tick
			if schedule.Play(tick) {
				schedule.Done(cost)
				spent += cost
			}
		}
		if spent == 0 || spent > played*6/100 {
			t.Errorf("work of %v among ticks of %v took %v in %v", cost, tick, spent, played)
		}
	}
}

func TestAShortRunSchedulesNoWork(t *testing.T) {
	var schedule replay.Schedule
	if schedule.Play(400 * time.Millisecond) {
		t.Error("work is due")
	}
}
