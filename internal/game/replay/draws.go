package replay

import "github.com/ebipilot/ebipilot/internal/protocol/journal"

// AddDraw journals a Draw that is about to run only because someone looks. late is true if its
// tick is already over.
func (r *Recorder) AddDraw(late bool) {
	r.add(journal.Entry{Draw: !late, LateDraw: late})
}

// ReplaysDraw reports whether the tick under way is a replay of one that was drawn because
// someone looked.
func (r *Recorder) ReplaysDraw() bool {
	if r.playback == nil {
		return false
	}
	tick := r.options.Tick()
	for _, entry := range r.playback.entries {
		if entry.Tick > tick {
			break
		}
		if entry.Draw {
			return true
		}
	}
	return false
}
