package browser

import (
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

func TestWhenASilentPageIsStuck(t *testing.T) {
	const deadline = time.Minute
	step := catalog.Of(rpc.Step{})
	status := catalog.Of(rpc.Status{})
	for _, test := range []struct {
		name string
		verb *catalog.Verb
		// Each of two rounds takes so long in the game, and then in the agent.
		game, agent time.Duration
		want        bool
	}{
		{name: "a step within its deadline", verb: step, game: deadline / 3},
		{name: "a step past it", verb: step, game: deadline, want: true},
		{name: "an unknown verb past it", game: deadline, want: true},
		{name: "a step after long rendering", verb: step, game: deadline / 3, agent: time.Hour},
		{name: "a step in a loop that reads pixels", verb: step, game: deadline / 2, agent: time.Second, want: true},
		{name: "status", verb: status, game: quickTimeout, want: true},
		{name: "status after long rendering", verb: status, agent: time.Hour},
		{name: "version", verb: catalog.Of(rpc.Version{}), agent: versionTimeout, want: true},
	} {
		now := time.Hour
		w := watchdog{now: func() time.Duration { return now }}
		w.noteLife()
		for range 2 {
			now += test.game
			w.noteWork(true)
			now += test.agent
			w.noteWork(false)
		}
		if got := w.isStuckFor(test.verb, deadline); got != test.want {
			t.Errorf("%s: got %v", test.name, got)
		}
		w.noteLife()
		if w.isStuckFor(test.verb, deadline) {
			t.Errorf("%s: the page is stuck after a sign of life", test.name)
		}
	}
}
