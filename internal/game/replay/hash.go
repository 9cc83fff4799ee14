package replay

import "github.com/ebipilot/ebipilot/internal/protocol/journal"

// HashCheck is the outcome of comparing the state with a hash that was made of it earlier.
type HashCheck struct {
	// Tick is 0 if nothing has been compared.
	Tick    int64
	Differs bool
}

// AddHash journals the hash that the state has now.
func (r *Recorder) AddHash(hash uint64) { r.add(journal.Entry{Hash: &hash}) }

// HashCheck returns what came of the replay's last hash.
func (r *Recorder) HashCheck() HashCheck { return r.hashCheck }

// checkHash skips all hashes but the last, as a difference that has passed by then does no harm.
func (r *Recorder) checkHash(entry journal.Entry) {
	if r.options.HashState != nil && entry.Tick == r.playback.lastHashTick {
		r.hashCheck = HashCheck{Tick: entry.Tick, Differs: r.options.HashState() != *entry.Hash}
	}
}
