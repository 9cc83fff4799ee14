package probe

import (
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

// resultOf returns what a Play reports of a number that has these values, from a tick on.
func resultOf(values []int, first int64) Result {
	var r Result
	for i, value := range values {
		r.Tick = first + int64(i)
		r.AddPeak(Peak{Name: "n", Height: float64(value), Tick: r.Tick, Holds: true})
		r.AddPeak(Peak{Name: "n", Low: true, Height: -float64(value), Tick: r.Tick, Holds: true})
		r.AddValue(strconv.Itoa(value))
		r.Asked = append(r.Asked, Question{Device: Key, Index: value})
	}
	return r
}

func TestTwoPlaysInARowReportWhatOneDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		values := make([]int, 1+random.IntN(12))
		for i := range values {
			values[i] = random.IntN(5)
		}
		// A Play starts with a check of the tick at which the last one ended.
		cut := random.IntN(len(values))
		earlier := resultOf(values[:cut+1], 0)
		later := resultOf(values[cut:], int64(cut))
		earlier.Hits = []Hit{7, 2}
		later.Hits = []Hit{3}
		whole := resultOf(values, 0)
		whole.Hits = []Hit{3, 7, 2}

		got := earlier.Then(later)
		want := Result{}.Then(whole)
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("%v, cut at %d:\n got %+v\nwant %+v", values, cut, got, want)
		}
	}
}
