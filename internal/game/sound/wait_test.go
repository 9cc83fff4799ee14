package sound

import (
	"bytes"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

func TestOnlyAGameThatWaitsPlaysSoundWithoutTicks(t *testing.T) {
	const rate = 1000
	tests := []struct {
		name         string
		calls, polls int
		sleep        time.Duration
		betweenCalls bool
		want         time.Duration
	}{
		{name: "waits", calls: 1, polls: 21, sleep: 100 * time.Millisecond, want: 2 * time.Second},
		{name: "spins", calls: 1, polls: spinPolls + 2, want: 3 * waitStep},
		{name: "looks often", calls: 1, polls: 1000},
		{name: "sleeps long and looks seldom", calls: 1, polls: 3, sleep: time.Second},
		{name: "sleeps a little in each call", calls: 10, polls: 20, sleep: 10 * time.Millisecond},
		{name: "looks while paused", calls: 1, polls: 21, sleep: time.Second, betweenCalls: true},
	}
	for _, test := range tests {
		d, _ := newDevice(rate, 60)
		var call determinism.Call
		d.currentCall = func() (determinism.Call, bool) { return call, !test.betweenCalls }
		v := d.NewVoice(bytes.NewReader(make([]byte, 60*rate*frameBytes)), 0)
		v.Play()
		for range test.calls {
			call.ID++
			for range test.polls {
				v.Poll()
				call.Clock += test.sleep
			}
		}
		if got := v.Position(); got != test.want {
			t.Errorf("a game that %s: the position is %v, want %v", test.name, got, test.want)
		}
	}
}
