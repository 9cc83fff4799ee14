package journal

import "slices"

// LastHashTick returns the tick of the last hash of the state, or 0 if there is none.
func (j Journal) LastHashTick() int64 {
	for i := len(j.Entries) - 1; i >= 0; i-- {
		if j.Entries[i].Hash != nil {
			return j.Entries[i].Tick
		}
	}
	return 0
}

// HashTickAfter returns the tick of the first hash of the state that is later than a tick, or 0 if there is none.
func (j Journal) HashTickAfter(tick int64) int64 {
	i := slices.IndexFunc(j.Entries, func(e Entry) bool { return e.Hash != nil && e.Tick > tick })
	if i < 0 {
		return 0
	}
	return j.Entries[i].Tick
}

// WithoutHashes returns the journal for another build of the game, whose hashes mean nothing to this one.
func (j Journal) WithoutHashes() Journal {
	j.Entries = slices.DeleteFunc(slices.Clone(j.Entries), func(e Entry) bool { return e.Hash != nil })
	return j
}
