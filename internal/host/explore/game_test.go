package explore

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// prepareProbeGame returns an explorer for a real game that keeps a trace of all the input that it sees.
func prepareProbeGame(t *testing.T) *explorer {
	t.Helper()
	userCache, err := os.UserCacheDir()
	must(t, err)
	// The path of t.TempDir can be too long to hold a socket.
	runtimeDir, err := os.MkdirTemp("", "ep")
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(runtimeDir) })
	t.Setenv(rundir.EnvDir, runtimeDir)
	t.Setenv(cache.EnvDir, filepath.Join(userCache, "ebipilot-tests"))
	t.Setenv("GOFLAGS", "-trimpath -buildvcs=false")

	o := Options{Out: t.TempDir(), Stall: 2 * time.Minute}
	o.Game.Target = "../../e2e/testdata/games/probe"
	o.Game.Args = []string{"-trace", "-calm"}
	o.Game.Timeout = o.Stall
	e := newExplorer(o)
	e.coverDir = t.TempDir()
	e.launcher.pool, err = session.NewPool()
	must(t, err)
	t.Cleanup(e.launcher.pool.Close)
	must(t, e.prepare(t.Context()))
	return e
}

// traceOf starts a trial, calls play with it, and returns the input that the game saw.
func traceOf(t *testing.T, e *explorer, route plan, play func(*trial)) string {
	t.Helper()
	o := trialOptions{tickTimeout: e.Stall, route: route, sharedTicks: route.Ticks}
	started, err := e.startTrial(t.Context(), o)
	must(t, err)
	defer discard(started.game)
	play(started)
	state, err := session.Call(t.Context(), started.game, rpc.State{Path: "trace", Limit: 1 << 20})
	must(t, err)
	return string(state.Value)
}

func traceInSegments(t *testing.T, e *explorer, p plan, ticks int64) string {
	t.Helper()
	return traceOf(t, e, plan{}, func(started *trial) {
		for started.played < p.Ticks {
			_, _, err := started.play(t.Context(), p, min(p.Ticks, started.played+ticks), true)
			must(t, err)
		}
	})
}

func traceAsScript(t *testing.T, e *explorer, p plan) string {
	t.Helper()
	text, err := e.launcher.scriptText(e.absOut, p.steps())
	must(t, err)
	s, err := script.Parse("plan", text)
	must(t, err)
	return traceOf(t, e, plan{}, func(started *trial) {
		_, err := started.game.Play(t.Context(), s, nil)
		must(t, err)
	})
}

func everyDevice() []probe.Question {
	asked := keysAsked(0, 1, 120)
	devices := []probe.Device{
		probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch, probe.PadButton, probe.PadAxis,
	}
	for _, device := range devices {
		asked = append(asked, probe.Question{Device: device})
	}
	return asked
}

// A plan is played in segments as it is generated, whole as it is shrunk, and as a script in the end.
func TestAGameSeesAPlanAlikeHoweverItIsPlayed(t *testing.T) {
	if testing.Short() {
		t.Skip("this test builds a game")
	}
	e := prepareProbeGame(t)
	kinds := map[inputKind]bool{}
	for seed := range uint64(8) {
		p := generatePlan(seed, 1500, Bounds{}, everyDevice())
		for _, a := range p.Actions {
			kinds[a.Kind] = true
		}
		whole := traceInSegments(t, e, p, p.Ticks)
		if traceInSegments(t, e, p, 7) != whole {
			t.Errorf("seed %d: the game saw other input when the plan was played in segments", seed)
		}
		if traceAsScript(t, e, p) != whole {
			t.Errorf("seed %d: the game saw other input when the plan was played as a script", seed)
		}
	}
	if len(kinds) != 10 {
		t.Errorf("only %v were played", kinds)
	}
}

// Plans that part from one another, and end their holds at other ticks, start from each other's waypoints.
func TestARestoredGameSeesAPlanAsAFreshOneDoes(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("this test builds a game, and needs snapshots")
	}
	e := prepareProbeGame(t)
	var restored, retimed int
	for seed := range uint64(6) {
		random := rand.New(rand.NewPCG(seed, 1))
		whole := generatePlan(seed, 600, Bounds{}, everyDevice())
		for range 8 {
			p := whole.until(100 + random.Int64N(500)).released()
			p.Ticks += 50
			// Waypoints are then as close as they can be.
			e.drawnWaypoints.snapshotCost = 0
			if from := e.drawnWaypoints.latestOn(p); from != nil && from.plan.Ticks > 0 {
				restored++
				retimed += len(from.plan.retimed(p))
			}
			got := traceOf(t, e, p, func(started *trial) {
				_, _, err := started.play(t.Context(), p, p.Ticks, false)
				must(t, err)
			})
			if got != traceInSegments(t, e, p, p.Ticks) {
				t.Fatalf("seed %d: the game saw other input in a plan of %d ticks", seed, p.Ticks)
			}
		}
	}
	if obstacle := e.launcher.snapshotObstacle(); restored < 20 || retimed < 5 || obstacle != "" {
		t.Errorf("only %d games were restored, with %d holds to retime: %s", restored, retimed, obstacle)
	}
}
