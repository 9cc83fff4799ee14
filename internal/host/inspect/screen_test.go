package inspect

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// watch follows a game for ten seconds of a fake clock. A look at it takes some time, and tickAt gives its tick
// after some time. It returns the ticks that were shown.
func watch(t *testing.T, status rpc.StatusResult, look time.Duration, tickAt func(time.Duration) int64) []int64 {
	t.Helper()
	var shown []int64
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		screen := NewScreen(fakeGame(func(params rpc.Params) any {
			status.Tick = tickAt(time.Since(start))
			if _, isLook := params.(rpc.Screenshot); isLook {
				time.Sleep(look)
			}
			return status
		}))
		ctx, cancel := context.WithTimeout(t.Context(), 10*time.Second)
		defer cancel()
		for ctx.Err() == nil {
			if frame, err := screen.Next(ctx, false); err == nil {
				shown = append(shown, frame.Tick)
			}
		}
	})
	return shown
}

func ticksAt(rate float64) func(time.Duration) int64 {
	return func(elapsed time.Duration) int64 { return 1 + int64(elapsed.Seconds()*rate) }
}

func TestHowOftenAGameIsLookedAt(t *testing.T) {
	running := rpc.StatusResult{PID: 1, Phase: rpc.Running, TPS: 60, Speed: 1}
	fast := rpc.StatusResult{PID: 1, Phase: rpc.Running, TPS: 60, Speed: 8}
	paused := rpc.StatusResult{PID: 1, Phase: rpc.Paused, TPS: 60, Speed: 1}
	tests := []struct {
		name        string
		status      rpc.StatusResult
		look        time.Duration
		rate        float64
		least, most int
	}{
		{name: "on time", status: running, look: 10 * time.Millisecond, rate: 60, least: 595, most: 601},
		{name: "on time, with slow looks", status: running, look: 40 * time.Millisecond, rate: 60, least: 200, most: 251},
		{name: "behind", status: running, look: 40 * time.Millisecond, rate: 20, least: 45, most: 51},
		{name: "sped up", status: fast, look: time.Millisecond, rate: 480, least: 600, most: 750},
		{name: "stepped at full speed", status: paused, look: 20 * time.Millisecond, rate: 9000, least: 80, most: 101},
		{name: "at rest", status: paused, look: time.Millisecond, least: 1, most: 1},
		{name: "skipping Draw", status: rpc.StatusResult{PID: 1, Phase: rpc.Running, SkipDraw: true}, rate: 60},
		{name: "replaying", status: rpc.StatusResult{PID: 1, Phase: rpc.Relaunching}, rate: 9000},
	}
	for _, test := range tests {
		looks := len(watch(t, test.status, test.look, ticksAt(test.rate)))
		if looks < test.least || looks > test.most {
			t.Errorf("%s: %d looks, want %d to %d", test.name, looks, test.least, test.most)
		}
	}
}

func TestTheTickAtWhichAGameStopsIsShownWithoutARest(t *testing.T) {
	paused := rpc.StatusResult{PID: 1, Phase: rpc.Paused}
	shown := watch(t, paused, 3*time.Second, func(elapsed time.Duration) int64 { return min(ticksAt(100)(elapsed), 50) })
	if len(shown) != 2 || shown[1] != 50 {
		t.Errorf("it showed the ticks %v", shown)
	}
}
