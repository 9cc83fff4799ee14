package browser

import (
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestWhenASilentPageIsStuck(t *testing.T) {
	const deadline = time.Hour
	step := catalog.Of(rpc.Step{})
	status := catalog.Of(rpc.Status{})
	for _, test := range []struct {
		name    string
		verb    *catalog.Verb
		silence time.Duration
		working bool
		want    bool
	}{
		{name: "a step within its deadline", verb: step, silence: time.Minute},
		{name: "a step past it", verb: step, silence: deadline, want: true},
		{name: "an unknown verb past it", silence: deadline, want: true},
		{name: "a step during the agent's work", verb: step, silence: deadline, working: true},
		{name: "status", verb: status, silence: quickTimeout, want: true},
		{name: "status during the agent's work", verb: status, silence: deadline, working: true},
		{name: "version", verb: catalog.Of(rpc.Version{}), silence: versionTimeout, working: true, want: true},
	} {
		var w watchdog
		w.lastMessage.Store(int64(realtime.Elapsed() - test.silence))
		w.noteWork(true)
		if !test.working {
			w.noteWork(false)
		}
		if got := w.isStuckFor(test.verb, deadline); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
	}
}
