package script

import (
	"iter"
	"math"

	"github.com/ebipilot/ebipilot/rpc"
)

// Calls yields the verb of each step in the file, with how many times a whole run calls it.
// A count that would be more than [math.MaxInt64] is that.
func (s *Script) Calls() iter.Seq2[rpc.Params, int64] {
	return func(yield func(rpc.Params, int64) bool) { yieldCalls(s.steps, 1, yield) }
}

func yieldCalls(steps []step, times int64, yield func(rpc.Params, int64) bool) (more bool) {
	for _, s := range steps {
		switch {
		case s.params != nil:
			more = yield(s.params, times)
		case s.times > 0 && times > math.MaxInt64/s.times:
			more = yieldCalls(s.body, math.MaxInt64, yield)
		default:
			more = yieldCalls(s.body, times*s.times, yield)
		}
		if !more {
			return false
		}
	}
	return true
}
