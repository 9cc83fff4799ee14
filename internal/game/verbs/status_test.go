package verbs_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/fakeengine"
	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/rpc"
)

// gate is game code that blocks until its channel is closed.
type gate struct{ opened chan struct{} }

func (g *gate) wait() int {
	<-g.opened
	return 0
}

// blockingError is an exporter's error, whose Error is game code too.
type blockingError struct{ gate *gate }

func (e blockingError) Error() string {
	e.gate.wait()
	return "too late"
}

// export gives the game an exporter until the test ends.
func (f *fixture) export(name string, root any) {
	registry.AddExporter(name, root)
	f.t.Cleanup(func() { registry.RemoveExporter(name) })
}

// wantStall makes a request that blocks in the gate, and checks what ping, status and exit do then.
func (f *fixture) wantStall(blocked *gate, request, name string) {
	f.t.Helper()
	waiting := f.callAside(request)
	defer func() {
		close(blocked.opened)
		<-waiting
	}()
	fakeengine.Advance(time.Millisecond)

	cause := f.fails("ping", rpc.KindStalled, "the game is stalled: "+name+" has not returned for 2s")
	if cause == nil || cause.Callback != name {
		f.t.Errorf("the cause is %+v", cause)
	}
	f.ok("status", `"state":"stalled"`, "(*gate).wait")
	f.ok("exit")
	fakeengine.Advance(watchdog.StallTimeout)
	select {
	case <-f.process.Aborted:
	default:
		f.t.Error("exit has not ended the process")
	}
}

func TestABlockedExporterIsAStall(t *testing.T) {
	requests := []string{
		`state {"path": "@view"}`,
		`state {"find": "score"}`,
		`custom {"name": ".state.view"}`,
		`expect {"condition": "@view == 1"}`,
		`wait {"condition": "Ticks > 3 && @view == 1"}`,
		`watch {"path": ["@view"], "ticks": 2}`,
		`ebipilot.mark {"state": true}`,
	}
	for _, request := range requests {
		t.Run(request, func(t *testing.T) {
			withGame(t, func(f *fixture) {
				blocked := &gate{opened: make(chan struct{})}
				f.export("other", func() int { return 1 })
				f.export("view", func() int { return blocked.wait() })
				f.wantStall(blocked, request, `the state exporter "view"`)
			})
		})
	}
}

func TestABlockedExporterIsAStallInATracedTick(t *testing.T) {
	withFixture(t, func(f *fixture) {
		f.process.Config.Trace = filepath.Join(t.TempDir(), "trace")
		f.start()
		blocked := &gate{opened: make(chan struct{})}
		f.export("view", blocked.wait)
		f.wantStall(blocked, "step", `the state exporter "view"`)
	})
}

func TestAStallInOtherGameCodeIsNamedAfterItsCommand(t *testing.T) {
	withGame(t, func(f *fixture) {
		blocked := &gate{opened: make(chan struct{})}
		f.export("view", func() (int, error) { return 0, blockingError{gate: blocked} })
		f.wantStall(blocked, `state {"path": "@view"}`, "the command state")
	})
}

func TestABlockedHandlerIsAStall(t *testing.T) {
	withGame(t, func(f *fixture) {
		blocked := &gate{opened: make(chan struct{})}
		f.register("hang", func(registry.CommandContext) { blocked.wait() })
		f.wantStall(blocked, `custom {"name": "hang"}`, "the handler of hang")
	})
}
