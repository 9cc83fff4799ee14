package e2e

import (
	"fmt"
	"testing"

	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/session/selftest"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// testdata/oldest/older_engine.txtar has the command's side of the option.
func TestTheTestkitAndMCPTakeAnotherEngine(t *testing.T) {
	t.Parallel()
	oldest := engines(t)[0]
	files := selftest.Source(false)
	files["go.mod"] = fmt.Appendf(nil, "module example.com/old\n\ngo 1.22\n\nrequire %s v2.6.7\n", protocol.EngineModule)
	source := tidyModule(t, files)

	g := launchTarget(t, source, testkit.WithEngine(semver.MajorMinor(oldest)))
	noError(t, g.HoldKey("D", 3))
	noError(t, g.Expect("x == 3"))
	if status := call(t, g.Client(), rpc.Status{}); status.Engine != oldest {
		t.Errorf("the testkit's game is on %s, want %s", status.Engine, oldest)
	}

	c := newMCPClient(t)
	c.call("launch", fmt.Sprintf(`{"target": %q, "engine": %q}`, source, oldest))
	c.call("status", "{}", oldest)
}
