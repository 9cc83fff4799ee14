//go:build linux

package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestCommandInABrowser(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/browser", newestEngine(t))
}

func launchWebby(t *testing.T) *testkit.Game {
	t.Helper()
	return platform{engine: newestEngine(t), browser: true}.launch(t, "webby")
}

func TestABusyPageIsAStallAndACrashedTabAFailure(t *testing.T) {
	t.Parallel()
	g := launchWebby(t)
	noError(t, g.HoldKey("F1", 1))
	hasty := dial(t, g.SocketPath())
	hasty.Deadline = 3 * time.Second
	noError(t, g.Step(10))
	call(t, g.Client(), rpc.Input{Key: "F4", Async: true})
	eventually(t, "the game is stuck in the next tick", func() bool {
		// A busy machine can make any call look like a stall.
		err := callError(t, hasty, rpc.Step{Ticks: 1})
		wantError(t, err, rpc.KindStalled, "its page has been busy for")
		return rpc.AsError(err, rpc.KindStalled).Tick == 14
	})
	if status := call(t, hasty, rpc.Status{}); status.Phase != rpc.Stalled || status.Cause.Tick != 14 {
		t.Errorf("the status is %+v", status)
	}
	if lines := call(t, hasty, rpc.Logs{}).Lines; len(lines) == 0 || lines[0] != (rpc.LogLine{Tick: 2, Text: "from Go"}) {
		t.Errorf("the log is %+v", lines)
	}

	killRenderers(t, g.PID())
	eventually(t, "the browser has ended", func() bool { return processEnded(g.PID()) })
	err := g.Ping()
	wantError(t, err, rpc.KindCrashed, "the browser's tab crashed at tick 14")
	if cause := rpc.AsError(err, rpc.KindCrashed).Cause; cause == nil || cause.Kind != rpc.CauseTabCrash {
		t.Errorf("the cause is %+v", cause)
	}
}

// killRenderers kills the processes that hold the pages of a browser which this test has launched.
func killRenderers(t *testing.T, browser int) {
	t.Helper()
	for _, entry := range must(os.ReadDir("/proc"))(t) {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		// A process may end at any time.
		group, _ := syscall.Getpgid(pid)
		command, _ := os.ReadFile(filepath.Join("/proc", entry.Name(), "cmdline"))
		if group == browser && bytes.Contains(command, []byte("--type=renderer")) {
			_ = killProcess(pid)
		}
	}
}

func TestABrowserDiesWithItsOwner(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	// The browser's socket for its other instances must have a short path.
	sh.tmp = shortTempDir(t)
	sh.env = append(sh.env, fmt.Sprint(tempVariable, "=", sh.tmp))
	dir := gameSource(t, newestEngine(t), "webby")
	game := sh.launch("--browser", "--dir", dir, dir)
	// Even a page that never gives way must go.
	sh.start("input", "F4", "--deadline", "2s").wantExit(3, "its page has been busy for")

	noError(t, killProcess(parentOf(t, game.PID)))
	noError(t, waitForNoProcesses(sh.runtime))
	// Nothing was there to tidy up, so the next command does.
	sh.start("list").wantExit(0, "no games")
	sh.wantNoLeftovers()
}
