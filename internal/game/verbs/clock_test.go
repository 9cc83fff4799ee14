package verbs_test

import (
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

func TestTheClockIsAdvancedWithinItsLimit(t *testing.T) {
	withGame(t, func(f *fixture) {
		f.ok("clock", `"time":"2025-01-01T00:00:00Z"`, `"zone":"UTC"`)
		f.ok(`clock {"advance": "36h"}`, `"time":"2025-01-02T12:00:00Z"`, `"tick":1`)
		f.fails(`clock {"advance": "-1h"}`, rpc.KindUsage, "must not be negative")
		f.fails(`clock {"advance": "87805h"}`, rpc.KindRefused, "10 years in all, which leaves 87804h")
		if calls := journalledCalls(f.journal()); len(calls) != 1 {
			t.Errorf("only the advance is to be journalled, but the journal has %+v", calls)
		}
	})
}
