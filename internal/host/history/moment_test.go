package history

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

func TestAMomentKeepsTheCallsOfItsTick(t *testing.T) {
	set := &journal.Call{Verb: "set"}
	input := &virtual.Op{}
	run := journal.Journal{Tick: 9, Entries: []journal.Entry{
		{Tick: 2, Op: input},
		{Tick: 5, Call: set},
		{Tick: 5, Op: input},
		{Tick: 5, Call: set},
		{Tick: 5, Op: input},
		{Tick: 6, Call: set},
	}}
	for tick, want := range map[int64]int{2: 0, 4: 1, 5: 4, 6: 6, 9: 6} {
		past := MomentAt(run, tick).Past
		if past.Tick != tick || len(past.Entries) != want {
			t.Errorf("tick %d: got tick %d with %d entries, want %d entries", tick, past.Tick, len(past.Entries), want)
		}
	}
}
