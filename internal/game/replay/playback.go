package replay

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxFailures is how many of a replay's failed calls are reported.
const maxFailures = 5

// playback is what is left to play of the journal that a game was launched with.
type playback struct {
	entries []journal.Entry
	// until is the tick at which the replay is over.
	until int64
	// lastHashTick is the tick of the journal's last hash of the state, or 0.
	lastHashTick int64
	// nextReal is what the real devices did in the next tick, or nil if they were left alone.
	nextReal *journal.Real
}

// Replaying reports whether a replay is under way, and up to which tick.
func (r *Recorder) Replaying() (until int64, replaying bool) {
	if r.playback == nil {
		return 0, false
	}
	return r.playback.until, true
}

// Failures describes the first few calls that did not work in the replay.
func (r *Recorder) Failures() []string { return r.failures }

// CatchUp plays the entries that came after the ticks run so far. Call it before the
// first tick and after each. callAgain makes a journalled call of a verb.
// It stops at a late Draw, which the caller must run before it calls CatchUp again.
func (r *Recorder) CatchUp(callAgain func(journal.Call) error) (needsDraw bool) {
	p := r.playback
	if p == nil {
		return false
	}
	tick := r.options.Tick()
	for len(p.entries) > 0 && p.entries[0].Tick <= tick {
		entry := p.entries[0]
		p.entries = p.entries[1:]
		r.position = journal.Advance(r.position, entry)
		if entry.LateDraw {
			return true
		}
		r.play(entry, callAgain)
	}
	if tick >= p.until {
		r.endReplay()
	}
	return false
}

func (r *Recorder) endReplay() {
	r.playback = nil
	r.add(journal.Entry{Platform: &r.options.Platform})
	if r.options.ReplayOver != nil {
		r.options.ReplayOver()
	}
}

func (r *Recorder) play(entry journal.Entry, callAgain func(journal.Call) error) {
	switch {
	case entry.Op != nil:
		r.options.Devices.Do(*entry.Op)
	case entry.Real != nil:
		r.playback.nextReal = entry.Real
	case entry.View != nil:
		r.view = *entry.View
	case entry.Mode != nil:
		r.mode = *entry.Mode
		r.options.Mode.Set(*entry.Mode)
	case entry.Hash != nil:
		r.checkHash(entry)
	case entry.Call != nil:
		if err := callAgain(*entry.Call); err != nil {
			r.noteFailure(entry.Call.Verb, err)
		}
	}
}

func (r *Recorder) noteFailure(verb string, err error) {
	if len(r.failures) == maxFailures {
		return
	}
	message := rpc.AsError(err, rpc.KindRefused).Message
	r.failures = append(r.failures, fmt.Sprintf("the %s at tick %d: %s", verb, r.options.Tick(), message))
}
