//go:build soak

package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/testkit"
)

var cycles = flag.Int("cycles", 500, "how many games the soak launches, plays and ends")

// soakCycles are the ways to launch a game, play it and end it. They leave ebipilot's timeouts at their defaults,
// except in the launch of cycleWithKill.
var soakCycles = []struct {
	name string
	run  func(t *testing.T, sh *shell, game string)
}{
	{name: "shell", run: cycleInShell},
	{name: "real time", run: cycleInRealTime},
	{name: "test", run: cycleWithTest},
	{name: "testkit", run: cycleWithTestkit},
	{name: "rewind", run: cycleWithRewind},
	{name: "run", run: cycleWithRun},
	{name: "kill", run: cycleWithKill},
}

func cycleInShell(_ *testing.T, sh *shell, game string) {
	sh.start("launch", "--paused", game).wantExit(0)
	sh.start("input", "D", "-d", "10").wantExit(0)
	sh.start("golden", "walked").wantExit(0, "matches")
	sh.start("exit").wantExit(0)
}

func cycleInRealTime(t *testing.T, sh *shell, game string) {
	// In the foreground, launch passes on the game's status, which shows a crash on the way out.
	j := sh.start("launch", "--foreground", game)
	eventually(t, "the game answers", func() bool { return sh.start("ping").Wait() == nil })
	sh.start("input", "D", "-d", "10").wantExit(0)
	sh.start("golden", "walked").wantExit(0, "matches")
	sh.start("input", "F6", "--action", "press", "--async").wantExit(0) // The probe quits.
	j.wantExit(0, "RunGame returned nil")
	sh.start("exit").wantExit(3, "exit status 0")
}

func cycleWithTest(_ *testing.T, sh *shell, game string) {
	sh.start("test", "--launch", game).wantExit(0, "1 passed")
}

func cycleWithTestkit(t *testing.T, sh *shell, game string) {
	t.Setenv(rundir.EnvDir, sh.runtime)
	t.Chdir(sh.dir)
	// The subtest makes the testkit clean up before the cycle's check for leftovers.
	t.Run("game", func(t *testing.T) {
		g := testkit.Launch(t, game)
		noError(t, g.HoldKey("D", 10))
		noError(t, g.Golden("walked"))
		noError(t, g.Shutdown())
	})
}

func cycleWithRewind(_ *testing.T, sh *shell, game string) {
	sh.start("launch", "--paused", game).wantExit(0)
	sh.start("input", "D", "-d", "10").wantExit(0)
	sh.start("checkpoint", "here").wantExit(0)
	sh.start("input", "F2").wantExit(3, "panicked in Update")
	sh.start("rewind", "here").wantExit(0, "no difference found")
	sh.start("golden", "walked").wantExit(0, "matches")
	sh.start("exit").wantExit(0)
}

func cycleWithRun(_ *testing.T, sh *shell, game string) {
	sh.start("run", "--launch", game, "walk.pilot.json").wantExit(0, "matches")
}

func cycleWithKill(t *testing.T, sh *shell, game string) {
	pid := sh.launch(game).PID
	sh.start("input", "D").wantExit(0)
	noError(t, killProcess(pid))
	eventually(t, "the game is gone", func() bool { return processEnded(pid) })
	sh.start("exit").wantExit(3, "signal: killed")
}

// soakScript walks, and compares the picture with a golden in a folder.
const soakScript = `{"commands": [
	{"input": {"key": "D", "duration_ticks": 10}},
	{"golden": {"name": "walked", "dir": %q}}
]}`

func TestSoak(t *testing.T) {
	versions := engines(t)
	probes := map[string]string{}
	for _, engine := range versions {
		probes[engine] = gameSource(t, engine, "probe")
	}
	cacheDir := t.TempDir()
	t.Setenv(cache.EnvDir, cacheDir)

	// A first run on each engine fills the cache and writes the golden.
	goldens := t.TempDir()
	script := fmt.Sprintf(soakScript, goldens)
	for _, engine := range versions {
		newShell(t).start("run", "--update", "--launch", probes[engine], "--inline", script).wantExit(0)
	}
	sizeBefore := sizeInMiB(t, cacheDir)

	for i := range *cycles {
		// The two lengths have no common factor, so every kind of cycle meets every engine.
		cycle := soakCycles[i%len(soakCycles)]
		engine := versions[i%len(versions)]
		t.Run(fmt.Sprintf("%d %s %s", i, cycle.name, engine), func(t *testing.T) {
			sh := newShell(t)
			sh.write("walk.pilot.json", script)
			noError(t, os.Symlink(goldens, sh.path("testdata")))
			cycle.run(t, sh, probes[engine])
			sh.wantNoLeftovers()
		})
	}
	if sizeAfter := sizeInMiB(t, cacheDir); sizeAfter != sizeBefore {
		t.Errorf("the cache has grown from %s MiB to %s", sizeBefore, sizeAfter)
	}

	checkOnlyTwentyDeadGamesAreKept(t, probes[newestEngine(t)])
	left := must(filepath.Glob(filepath.Join(cacheDir, "*", "*")))(t)
	if len(left) > 0 {
		t.Errorf("clean has left %v", left)
	}
	t.Logf("%d cycles; the cache had %s MiB before and after", *cycles, sizeBefore)
}

func sizeInMiB(t *testing.T, dir string) string {
	t.Helper()
	out := run(t, "", nil, "du", "-sm", "--apparent-size", dir)
	return strings.Fields(out)[0]
}

// checkOnlyTwentyDeadGamesAreKept lets games die without calling exit on them, and then runs clean.
func checkOnlyTwentyDeadGamesAreKept(t *testing.T, game string) {
	sh := newShell(t)
	for range 25 {
		pid := sh.launch(game).PID
		sh.start("input", "F5", "--pid", strconv.Itoa(pid)).wantExit(3, "out of lives")
	}
	sh.start("clean").wantExit(0, "forgot 20 ended games")
	sh.wantNoLeftovers()
}
