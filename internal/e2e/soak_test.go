//go:build soak

package e2e

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/testkit"
)

var cycles = flag.Int("cycles", 500, "how many games the soak launches, plays and ends")

// A cycle launches a game, plays it and ends it. Every timeout is the default one.
var ways = []struct {
	name  string
	cycle func(t *testing.T, w *shell, game string)
}{
	{"shell", func(_ *testing.T, w *shell, game string) {
		w.start("launch", "--paused", game).wantExit(0)
		w.start("input", "D", "-d", "10").wantExit(0)
		w.start("golden", "walked").wantExit(0, "matches")
		w.start("exit").wantExit(0)
	}},
	// The foreground passes on the game's status, which shows a crash on the way out.
	{"real time", func(t *testing.T, w *shell, game string) {
		j := w.start("launch", "--foreground", game)
		eventually(t, "it answers", func() bool { return w.start("ping").Wait() == nil })
		w.start("input", "D", "-d", "10").wantExit(0)
		w.start("golden", "walked").wantExit(0, "matches")
		w.start("input", "F6", "--action", "press", "--async").wantExit(0)
		j.wantExit(0, "RunGame returned nil")
		w.start("exit").wantExit(3, "exit status 0")
	}},
	{"test", func(_ *testing.T, w *shell, game string) { w.start("test", "--launch", game).wantExit(0, "1 passed") }},
	{"testkit", func(t *testing.T, w *shell, game string) {
		t.Setenv(rundir.EnvDir, w.runtime)
		t.Chdir(w.dir)
		t.Run("game", func(t *testing.T) {
			g := testkit.Launch(t, game)
			noError(t, errors.Join(g.HoldKey("D", 10), g.Golden("walked"), g.Shutdown()))
		})
	}},
	{"rewind", func(_ *testing.T, w *shell, game string) {
		w.start("launch", "--paused", game).wantExit(0)
		w.start("input", "D", "-d", "10").wantExit(0)
		w.start("checkpoint", "here").wantExit(0)
		w.start("input", "F2").wantExit(3, "panicked in Update")
		w.start("rewind", "here").wantExit(0, "the state matches")
		w.start("golden", "walked").wantExit(0, "matches")
		w.start("exit").wantExit(0)
	}},
	{"run", func(_ *testing.T, w *shell, game string) {
		w.start("run", "--launch", game, "walk.pilot.json").wantExit(0, "matches")
	}},
	{"kill", func(t *testing.T, w *shell, game string) {
		pid := w.launch(game).PID
		w.start("input", "D").wantExit(0)
		noError(t, syscall.Kill(pid, syscall.SIGKILL))
		eventually(t, "it is gone", func() bool { return processEnded(pid) })
		w.start("exit").wantExit(3, "signal: killed")
	}},
}

func TestSoak(t *testing.T) {
	cacheDir, goldens := t.TempDir(), t.TempDir()
	var games []string
	for _, engine := range engines(t) {
		games = append(games, filepath.Join(gamesModule(t, engine), "probe"))
	}
	t.Setenv(cache.EnvDir, cacheDir)
	script := fmt.Sprintf(`{"commands": [{"input": {"key": "D", "duration_ticks": 10}}, {"golden": {"name": "walked", "dir": %q}}]}`, goldens)
	for _, game := range games {
		newShell(t).start("run", "--update", "--launch", game, "--inline", script).wantExit(0)
	}
	size := func() string { return strings.Fields(run(t, "", nil, "du", "-sm", "--apparent-size", cacheDir))[0] }
	before := size()

	for i := range *cycles {
		// The two counts have no common factor, so every way meets every engine.
		way, game := ways[i%len(ways)], games[i%len(games)]
		t.Run(fmt.Sprint(i, " ", way.name, " ", engines(t)[i%len(games)]), func(t *testing.T) {
			w := newShell(t)
			w.write("walk.pilot.json", script)
			noError(t, os.Symlink(goldens, filepath.Join(w.dir, "testdata")))
			way.cycle(t, w, game)
			w.wantNoLeftovers()
		})
	}
	if after := size(); after != before {
		t.Errorf("the cache has grown from %s MiB to %s", before, after)
	}

	// Games that die and are never asked about are remembered only so far.
	w := newShell(t)
	for range 25 {
		w.start("input", "F5", "--pid", fmt.Sprint(w.launch(games[len(games)-1]).PID)).wantExit(3, "out of lives")
	}
	w.start("clean").wantExit(0, "forgot 20 ended games")
	w.wantNoLeftovers()
	if left := must(filepath.Glob(filepath.Join(cacheDir, "*", "*")))(t); left != nil {
		t.Errorf("clean has left %v", left)
	}
	t.Logf("%d cycles; the cache had %s MiB before and after", *cycles, before)
}
