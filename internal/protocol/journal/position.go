package journal

import (
	"encoding/binary"
	"encoding/json"
	"hash/fnv"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// isInput reports whether a replay of the entry acts on the game.
func (e Entry) isInput() bool {
	return e.Op != nil || e.Real != nil || e.View != nil || e.Mode != nil || e.Call != nil || e.Draw || e.LateDraw
}

// Advance returns the position after one more entry. It leaves the tick alone.
func Advance(p handoff.Position, e Entry) handoff.Position {
	if !e.isInput() {
		return p
	}
	// An entry that does not encode ends the journal, after which no position is of any use.
	line, _ := json.Marshal(e)
	digest := fnv.New64a()
	_, _ = digest.Write(binary.LittleEndian.AppendUint64(line, p.Digest))
	p.Inputs++
	p.Digest = digest.Sum64()
	return p
}

// After returns what is left to replay from a position that the journal passes.
func (j Journal) After(p handoff.Position) Journal {
	for left := p.Inputs; left > 0 && len(j.Entries) > 0; j.Entries = j.Entries[1:] {
		if j.Entries[0].isInput() {
			left--
		}
	}
	return j
}

// Route tells which positions a journal passes.
type Route struct {
	end    int64
	inputs []Entry
	// digests has the digest of the first so many inputs, from none to all.
	digests []uint64
}

// Route returns the journal's route.
func (j Journal) Route() Route {
	r := Route{end: j.Tick, digests: []uint64{0}}
	var p handoff.Position
	for _, e := range j.Entries {
		if e.isInput() {
			p = Advance(p, e)
			r.inputs = append(r.inputs, e)
			r.digests = append(r.digests, p.Digest)
		}
	}
	return r
}

// Passes reports whether a game at a position has had what a replay of the journal would have given it by then.
func (r Route) Passes(p handoff.Position) bool {
	if p.Tick > r.end || p.Inputs > len(r.inputs) || r.digests[p.Inputs] != p.Digest {
		return false
	}
	if p.Inputs == len(r.inputs) {
		return true
	}
	// A tick's own Draw is part of it. Any other input comes after its tick.
	next := r.inputs[p.Inputs]
	return next.Tick > p.Tick || next.Tick == p.Tick && !next.Draw
}
