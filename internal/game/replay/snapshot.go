package replay

import (
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
)

// Position returns how far the game is in its input.
func (r *Recorder) Position() handoff.Position {
	p := r.position
	p.Tick = r.options.Tick()
	return p
}

// ContinueIn gives a copy that was restored from a snapshot a journal of its own. past is what that
// holds, and must pass the present position. The caller has checked the state, and must call CatchUp.
func (r *Recorder) ContinueIn(writer *journal.Writer, past journal.Journal) {
	tick := r.options.Tick()
	rest := past.After(r.position)
	next := &playback{entries: rest.Entries, until: rest.Tick}
	if last := rest.LastHashTick(); last > tick {
		next.lastHashTick = last
	}
	if r.playback != nil {
		next.nextReal = r.playback.nextReal
	}
	r.playback = next
	r.options.Journal = writer
	r.hashCheck = HashCheck{Tick: tick}
	writer.SetTick(tick)
}
