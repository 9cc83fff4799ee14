package e2e

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
	"github.com/ebipilot/ebipilot/testkit"
)

// launchByCommand starts a game where the testkit can find it, and returns its pid.
func launchByCommand(t *testing.T, name string) int {
	t.Helper()
	out := run(t, "", nil, "ebipilot", "launch", "--json", "--paused", "--name", name,
		"--timeout", testTimeout.String(), gameBinary(t, newestEngine(t), "probe"))
	return decodeJSON[rundir.Record](t, []byte(out)).PID
}

// This test is not parallel, as it changes the runtime folder of the whole process.
func TestTestkitAttaches(t *testing.T) {
	runtimeDir := shortTempDir(t)
	t.Setenv(rundir.EnvDir, runtimeDir)
	t.Cleanup(func() { killGames(rundir.Dir(runtimeDir)) })
	attach := func(t *testing.T, game string) *testkit.Game {
		return testkit.Attach(t, game, testkit.WithTimeout(testTimeout))
	}
	pid := launchByCommand(t, "theirs")

	var client *rpc.Client
	t.Run("by name", func(t *testing.T) {
		game := attach(t, "theirs")
		client = game.Client()
		noError(t, game.HoldKey("D", 10))
	})
	wantError(t, callError(t, client, rpc.Ping{}), rpc.KindUsage, "closed")

	t.Run("the game has gone on, and dies", func(t *testing.T) {
		game := attach(t, strconv.Itoa(pid))
		noError(t, game.Expect("x == 10"))
		wantError(t, game.PressKey("F5"), rpc.KindCrashed, "out of lives")
	})
	t.Run("a dead game is brought back", func(t *testing.T) {
		game := attach(t, "")
		noError(t, game.RewindToTick(6))
		noError(t, game.HoldKey("A", 1))
		noError(t, game.Expect("updates == 8"))
	})
	noError(t, checkNoFiles(runtimeDir))

	t.Run("shutdown", func(t *testing.T) {
		pid := launchByCommand(t, "other")
		noError(t, attach(t, "other").Shutdown())
		wantGameGone(t, pid, runtimeDir)
	})
}

func TestTestkitCanBeCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	game := launchProbe(t, newestEngine(t), testkit.WithContext(ctx))
	stepped := make(chan error)
	go func() { stepped <- game.Step(1_000_000_000) }()
	observer := dial(t, game.SocketPath())
	eventually(t, "the step has begun", func() bool { return call(t, observer, rpc.Status{}).Tick > 1 })
	cancel()
	wantError(t, <-stepped, rpc.KindInterrupted)
	wantError(t, game.Ping(), rpc.KindInterrupted)
}

func TestTestkitBuildsAgainAfterACancelledBuild(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a.json")
	writeFile(t, path, `{"commands": [{"step": {}}]}`)
	target := testkit.WithLaunch(script.Launch{Target: gameSource(t, newestEngine(t), "saver")})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	wantError(t, testkit.VerifyScript(t, path, target, testkit.WithContext(cancelled)), rpc.KindInterrupted)
	noError(t, testkit.VerifyScript(t, path, target, testkit.WithTimeout(testTimeout)))
}

func TestTestkitVerifies(t *testing.T) {
	t.Parallel()
	game := launchGame(t, newestEngine(t), "chance", testkit.WithArgs("-secret", "12"))
	noError(t, game.HoldKey("D", 5))
	noError(t, game.Verify())
	wantError(t, game.VerifySkipDraw(), rpc.KindExpectation, "without Draw", "at tick 2", "random numbers")
	noError(t, game.Step(10))
	wantError(t, game.Verify(), rpc.KindExpectation, "at tick 12", "vault.secret")
	noError(t, game.Expect("ticks == 17"))
}

func TestTestkitExplores(t *testing.T) {
	t.Parallel()
	results := filepath.Join(t.TempDir(), "results")
	explore := func(keys ...string) ([]testkit.Finding, error) {
		return testkit.Explore(t, gameBinary(t, newestEngine(t), "probe"), testkit.Search{Runs: 3, Keys: keys},
			testkit.WithResults(results), testkit.WithTimeout(testTimeout))
	}
	if findings, err := explore("D"); err != nil || len(findings) != 0 {
		t.Fatalf("got %v, %v", findings, err)
	}
	if _, err := os.Stat(results); err == nil {
		t.Error("a search that found nothing has left its folder")
	}

	findings, err := explore("F2")
	wantError(t, err, rpc.KindExpectation, "1 fault found", "panic: boom")
	if len(findings) != 1 || findings[0].Kind != "panic" || !strings.HasPrefix(findings[0].Script, results) {
		t.Fatalf("got %+v", findings)
	}
	wantError(t, launchProbe(t, newestEngine(t)).RunScript(findings[0].Script), rpc.KindCrashed, "boom")
}

// The runs have one home folder, as the state may hold its path, but none may see what another saves there.
func TestRunsSideBySideKeepTheirSavesApart(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a.json")
	writeFile(t, path, `{"commands": [
		{"step": {"ticks": 3}}, {"expect": {"condition": "saved == 1"}}, {"reset": {}},
		{"step": {"ticks": 3}}, {"expect": {"condition": "saved == 2"}}
	]}`)
	twins := script.Launch{Target: gameBinary(t, newestEngine(t), "twins"), Args: []string{"-save", "2"}}
	noError(t, testkit.VerifyScript(t, path, testkit.WithLaunch(twins), testkit.WithTimeout(testTimeout)))
}
