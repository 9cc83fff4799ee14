package journal_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
)

func randomJournal(random *rand.Rand) journal.Journal {
	var j journal.Journal
	for range 20 {
		j.Tick += random.Int64N(3)
		entry := journal.Entry{Tick: j.Tick, Hash: new(random.Uint64())}
		if random.IntN(3) > 0 {
			entry = journal.Entry{Tick: j.Tick, Real: &journal.Real{Chars: string(rune('a' + random.IntN(26)))}}
		}
		j.Entries = append(j.Entries, entry)
	}
	return j
}

func TestAJournalPassesItsOwnPositionsAndNoOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		j := randomJournal(random)
		cut := random.IntN(len(j.Entries))
		var p handoff.Position
		for _, entry := range j.Entries[:cut] {
			p = journal.Advance(p, entry)
		}
		p.Tick = j.Entries[cut].Tick
		if !j.Route().Passes(p) || !j.WithoutHashes().Route().Passes(p) {
			t.Fatalf("%+v does not pass %+v", j, p)
		}
		rest := j.After(p).WithoutHashes().Entries
		if want := (journal.Journal{Entries: j.Entries[cut:]}).WithoutHashes().Entries; !slices.Equal(rest, want) {
			t.Fatalf("after %+v come %+v, want %+v", p, rest, want)
		}

		earlier := journal.Entry{Tick: p.Tick - 1, Real: &journal.Real{Chars: "!"}}
		others := map[string]journal.Journal{
			"ends earlier":       {Tick: p.Tick - 1, Entries: j.Entries[:cut]},
			"has one more input": {Tick: j.Tick, Entries: slices.Insert(slices.Clone(j.Entries), random.IntN(cut+1), earlier)},
			"draws in that tick": {Tick: j.Tick, Entries: append(j.Entries[:cut:cut], journal.Entry{Tick: p.Tick, Draw: true})},
		}
		for name, other := range others {
			if other.Route().Passes(p) {
				t.Fatalf("a journal that %s passes %+v", name, p)
			}
		}
	}
}
