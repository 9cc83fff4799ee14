package explore

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// A plan is played in stretches as it is made up, whole as it is shrunk, and as a script in the end.
func TestAGameSeesAPlanAlikeHoweverItIsPlayed(t *testing.T) {
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	caches, err := os.UserCacheDir()
	must(err)
	runtime, err := os.MkdirTemp("", "ep")
	must(err)
	t.Cleanup(func() { _ = os.RemoveAll(runtime) })
	t.Setenv(rundir.EnvDir, runtime)
	t.Setenv(cache.EnvDir, filepath.Join(caches, "ebipilot-tests"))
	t.Setenv("GOFLAGS", "-trimpath -buildvcs=false")

	e := &explorer{Options: Options{Out: t.TempDir(), Stall: 2 * time.Minute}}
	e.Given.Target, e.Given.Start.Args, e.Given.Start.Timeout = "../../e2e/testdata/games/probe", []string{"-trace", "-calm"}, e.Stall
	must(e.prepare(context.Background(), t.TempDir()))
	trace := func(play func(*trial) error) string {
		game, err := e.begin(t.Context(), manner{deadline: e.Stall})
		must(err)
		defer game.close()
		must(play(game))
		r, err := rpc.Call(t.Context(), game.client, rpc.State{Path: "trace", Limit: 1 << 20})
		must(err)
		return string(r.Value)
	}

	asked := keysAsked(0, 1, 120)
	for _, d := range []probe.Device{probe.Button, probe.Cursor, probe.Wheel, probe.Chars, probe.Touch, probe.PadButton, probe.PadAxis} {
		asked = append(asked, probe.Question{Device: d})
	}
	kinds := map[kind]bool{}
	for seed := range uint64(8) {
		p := madeUp(seed, 1500, Bounds{}, asked...)
		for _, a := range p.Actions {
			kinds[a.Kind] = true
		}
		inSteps := func(step int64) func(*trial) error {
			return func(game *trial) (err error) {
				for err == nil && game.played < p.Ticks {
					_, _, err = game.play(p, min(p.Ticks, game.played+step), true)
				}
				return err
			}
		}
		whole, chopped := trace(inSteps(p.Ticks)), trace(inSteps(7))
		scripted := trace(func(game *trial) error {
			text, err := e.prelude.ScriptOf(e.dir, p.steps())
			must(err)
			s, err := script.Parse("plan", text)
			must(err)
			_, err = s.Run(t.Context(), game.client, nil)
			return err
		})
		if whole != chopped || whole != scripted {
			t.Errorf("seed %d: in stretches it is the same: %t; as a script: %t", seed, whole == chopped, whole == scripted)
		}
	}
	if len(kinds) != 10 {
		t.Errorf("only %v were played", kinds)
	}
}
