package explore

import (
	"os"
	"path/filepath"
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
	must(t, e.prepare(t.Context(), t.TempDir()))
	return e
}

// traceOf starts a trial, calls play with it, and returns the input that the game saw.
func traceOf(t *testing.T, e *explorer, play func(*trial)) string {
	t.Helper()
	started, err := e.startTrial(t.Context(), trialOptions{tickTimeout: e.Stall})
	must(t, err)
	defer discard(started.game)
	play(started)
	state, err := session.Call(t.Context(), started.game, rpc.State{Path: "trace", Limit: 1 << 20})
	must(t, err)
	return string(state.Value)
}

func traceInSegments(t *testing.T, e *explorer, p plan, ticks int64) string {
	t.Helper()
	return traceOf(t, e, func(started *trial) {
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
	return traceOf(t, e, func(started *trial) {
		_, err := started.game.Play(t.Context(), s, nil)
		must(t, err)
	})
}

// A plan is played in segments as it is generated, whole as it is shrunk, and as a script in the end.
func TestAGameSeesAPlanAlikeHoweverItIsPlayed(t *testing.T) {
	if testing.Short() {
		t.Skip("this test builds a game")
	}
	e := prepareProbeGame(t)
	asked := keysAsked(0, 1, 120)
	devices := []probe.Device{
		probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch, probe.PadButton, probe.PadAxis,
	}
	for _, device := range devices {
		asked = append(asked, probe.Question{Device: device})
	}

	kinds := map[inputKind]bool{}
	for seed := range uint64(8) {
		p := generatePlan(seed, 1500, Bounds{}, asked)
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
