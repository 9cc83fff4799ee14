package owner

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/history"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestHowARewindToATickIsChecked(t *testing.T) {
	ignored := []string{"cache"}
	plain := rpc.Rewind{Ignore: ignored}
	narrow := rpc.Rewind{Ignore: ignored, Only: []string{"player"}}
	tests := map[string]struct {
		rewind rpc.Rewind
		hashes []int64
		tick   int64
		from   int64
		forks  bool
		want   method
	}{
		"a hash near the target":  {rewind: plain, hashes: []int64{400, 800}, tick: 900, want: byHash},
		"a run with no hash":      {rewind: plain, tick: 100, want: byPresent},
		"a target before any":     {rewind: plain, hashes: []int64{400}, tick: 100, want: byTwoReplays},
		"a hash long before":      {rewind: plain, hashes: []int64{100}, tick: 900, want: byPresent},
		"a hash just after":       {rewind: plain, hashes: []int64{100, 910}, tick: 900, forks: true, want: byLaterHash},
		"that, with no snapshots": {rewind: plain, hashes: []int64{100, 910}, tick: 900, want: byPresent},
		"a snapshot near it":      {rewind: plain, tick: 900, from: 850, want: byHash},
		"the present itself":      {rewind: plain, hashes: []int64{800}, tick: 1000, want: byPresent},
		"other paths left out":    {hashes: []int64{800}, tick: 900, want: byPresent},
		"only some paths":         {rewind: narrow, hashes: []int64{800}, tick: 900, want: byPresent},
		"a rewind with no checks": {rewind: rpc.Rewind{Unchecked: true}, hashes: []int64{800}, tick: 900, want: notAtAll},
	}
	for name, test := range tests {
		past := journal.Journal{Tick: 1000}
		for _, tick := range test.hashes {
			past.Entries = append(past.Entries, journal.Entry{Tick: tick, Hash: new(uint64)})
		}
		c, err := newCheck(test.rewind, ignored)
		if err != nil {
			t.Fatal(err)
		}
		c.takesSnapshots = test.forks
		if got := c.methodFor(past, history.MomentAt(past, test.tick).Past, test.from); got != test.want {
			t.Errorf("%s: got method %d, want %d", name, got, test.want)
		}
	}
}
