package process

import (
	"math/rand/v2"
	"testing"
)

func TestTheSeriesIsShortAndDenseNearThePresent(t *testing.T) {
	const maxInterval = 100
	random := rand.New(rand.NewPCG(1, 2))
	var series []int64
	var present int64
	for range 10_000 {
		present += 1 + random.Int64N(maxInterval)
		series = thinned(append(series, present))
		if len(series) > 32 || series[len(series)-1] != present {
			t.Fatalf("at tick %d the series is %v", present, series)
		}
		for i, tick := range series[1:] {
			if gap := tick - series[i]; gap > max(present-tick, maxInterval) {
				t.Fatalf("at tick %d there are %d ticks to replay before tick %d", present, gap, tick)
			}
		}
	}
}
