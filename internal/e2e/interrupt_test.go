package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
)

func TestInterruptedBuildLeavesNothing(t *testing.T) {
	t.Parallel()
	w, game := newShell(t), filepath.Join(copyDir(t, gamesModule(t, newestEngine(t))), "probe")
	gate, open := w.gate()
	slowLinker := w.write("tool", "#!/bin/sh\ncase \"$1 $2\" in */link' -V'*) ;; */link*) "+gate+"; exit 1;; esac\nexec \"$@\"\n")
	cacheDir := t.TempDir()
	w.env = append(w.env, cache.EnvDir+"="+cacheDir, "GOFLAGS="+os.Getenv("GOFLAGS")+" -toolexec="+slowLinker)
	drafts := func() []string { return must(filepath.Glob(filepath.Join(cacheDir, "*", "*.draft")))(t) }

	j := w.start("launch", game)
	w.waitForFile("waiting")
	w.start("clean", "--deadline", "100ms").wantExit(1, "still using the cache")
	j.pressCtrlC()
	j.wantExit(130, "Error: interrupted while building")
	if w.wantNoLeftovers(); drafts() != nil {
		t.Errorf("left behind: %v", drafts())
	}

	// After a kill the go command is gone too, and what it leaves is in the cache.
	noError(t, os.Remove(filepath.Join(w.dir, "waiting")))
	j = w.start("launch", game)
	w.waitForFile("waiting")
	noError(t, j.Process.Kill())
	j.wantExit(killedBySignal)
	open()
	w.wantNoLeftovers()
	if w.start("clean").wantExit(0, "OK: removed"); drafts() != nil {
		t.Errorf("clean has left %v", drafts())
	}
}

func TestInterruptedPatchIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	interrupt := func(module, during string) (*shell, *job, func()) {
		w := newShell(t)
		gate, open := w.gate()
		wrapper := w.write("bin/go", fmt.Sprintf("#!/bin/sh\ncase \"$*\" in %s) %s;; esac\nexec %q \"$@\"\n", during, gate, must(exec.LookPath("go"))(t)))
		w.env = append(w.env, "PATH="+filepath.Dir(wrapper)+":"+os.Getenv("PATH"))
		w.command = []string{"env", "-C", module, "ebipilot"}
		j := w.start("patch")
		w.waitForFile("waiting")
		j.pressCtrlC()
		return w, j, open
	}
	module := copyDir(t, gamesModule(t, newestEngine(t)))
	before := must(readTree(module))(t).Hash()
	w, j, _ := interrupt(module, "'mod download'*")
	j.wantExit(130, "Error: interrupted")
	if w.wantNoLeftovers(); must(readTree(module))(t).Hash() != before {
		t.Error("the module has changed")
	}

	// Once go.mod has changed, the vendor folder must follow.
	run(t, module, nil, "go", "mod", "vendor")
	w, j, open := interrupt(module, "'mod vendor'")
	open()
	j.wantExit(0, "OK: patched")
	w.wantNoLeftovers()
	if deps := run(t, module, nil, "go", "list", "-deps", "./probe"); !strings.Contains(deps, "rpc/agent") {
		t.Errorf("the game has no agent:\n%s", deps)
	}
}

func TestInterruptedUpdateLeavesAWholeGolden(t *testing.T) {
	t.Parallel()
	for _, code := range []int{130, killedBySignal} {
		w := newShell(t)
		w.write("a.pilot.json", fmt.Sprintf(`{"launch": {"target": %q}, "commands": [{"repeat": {"times": 1e9, "commands": [
			{"input": {"key": "D", "duration_ticks": 1}}, {"golden": {"name": "walk"}}]}}]}`, gameBinary(t, newestEngine(t), "probe")))
		j := w.start("run", "a.pilot.json", "--update", "--timeout", testTimeout.String())
		w.waitForFile("testdata/walk.png")
		if code == killedBySignal {
			noError(t, j.Process.Kill())
			j.wantExit(code)
		} else {
			j.pressCtrlC()
			j.wantExit(code, "Error: step", "interrupted")
		}
		w.wantNoLeftovers()
		must(golden.Read(filepath.Join(w.dir, "testdata/walk.png")))(t)
		if names := slices.Collect(maps.Keys(must(readTree(filepath.Join(w.dir, "testdata")))(t))); len(names) != 1 {
			t.Errorf("the goldens are %v", names)
		}
	}
}

// What the game cannot remove itself, the next command does.
func TestKilledCommandLeavesNothing(t *testing.T) {
	t.Parallel()
	probe := gameBinary(t, newestEngine(t), "probe")
	for _, command := range []string{"run", "verify", "test"} {
		w := newShell(t)
		w.write("a.pilot.json", `{"commands": [{"screenshot": {"output": "playing.png"}}, {"step": {"ticks": 1e9}}]}`)
		j := w.start(command, "a.pilot.json", "--launch", probe, "--timeout", testTimeout.String())
		w.waitForFile("playing.png")
		noError(t, j.Process.Kill())
		j.wantExit(killedBySignal)
		noError(t, waitForNoProcesses(w.runtime))
		w.start("ping").wantExit(3, "no game is running")
		w.wantNoLeftovers()
	}

	// The game may not have got as far as to know of its owner.
	for _, command := range [][]string{{"launch"}, {"launch", "--foreground"}} {
		w := newShell(t)
		gate, _ := w.gate()
		j := w.start(append(command, "--timeout", testTimeout.String(), "--", "sh", "-c", gate)...)
		w.waitForFile("waiting")
		noError(t, j.Process.Kill())
		j.wantExit(killedBySignal)
		noError(t, waitForNoProcesses(w.runtime))
		w.start("ping").wantExit(3, "no game is running")
		w.wantNoLeftovers()
	}
}
