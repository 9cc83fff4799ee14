package replay

import (
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
)

// AddCheck journals a check that has just passed, having run some ticks.
func (r *Recorder) AddCheck(params catalog.Params, ticks int64) {
	// Parameters that have been decoded always encode.
	call, _ := journal.CallOf(params)
	r.add(journal.Entry{Check: &journal.Check{Call: call, Ticks: ticks}})
}
