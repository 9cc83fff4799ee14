package replay

import "github.com/ebipilot/ebipilot/internal/protocol/journal"

// Live reports whether what happens now is added to the journal.
func (r *Recorder) Live() bool { return r.Records() && r.playback == nil }

// AddAim journals what an input landed on.
func (r *Recorder) AddAim(aim journal.Aim) { r.add(journal.Entry{Aim: &aim, Unrecorded: r.unrecorded}) }
