package e2e

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
)

// gate returns a line of shell that makes the file "waiting" and then waits, and a function that lets it go on.
func (w *world) gate() (line string, open func()) {
	pipe := filepath.Join(w.dir, "gate")
	ok(w.t, syscall.Mkfifo(pipe, 0o600))
	return fmt.Sprintf("{ : > %q; read -r _ < %q; }", filepath.Join(w.dir, "waiting"), pipe), func() { ok(w.t, os.WriteFile(pipe, []byte("\n"), 0)) }
}

func TestInterruptedBuildLeavesNothing(t *testing.T) {
	t.Parallel()
	w, game := newWorld(t), filepath.Join(copyOf(t, gamesModule(t, newestEngine(t))), "probe")
	gate, open := w.gate()
	slowLinker := w.write("tool", "#!/bin/sh\ncase \"$1 $2\" in */link' -V'*) ;; */link*) "+gate+"; exit 1;; esac\nexec \"$@\"\n")
	cacheDir := t.TempDir()
	w.env = append(w.env, cache.EnvDir+"="+cacheDir, "GOFLAGS="+os.Getenv("GOFLAGS")+" -toolexec="+slowLinker)
	drafts := func() []string { return must(filepath.Glob(filepath.Join(cacheDir, "*", "*.draft")))(t) }

	j := w.start("launch", game)
	w.awaitFile("waiting")
	w.start("clean", "--deadline", "100ms").exits(1, "still using the cache")
	j.pressCtrlC()
	j.exits(130, "Error: interrupted while building")
	if w.tidy(); drafts() != nil {
		t.Errorf("left behind: %v", drafts())
	}

	// After a kill the go command is gone too, and what it leaves is in the cache.
	ok(t, os.Remove(filepath.Join(w.dir, "waiting")))
	j = w.start("launch", game)
	w.awaitFile("waiting")
	ok(t, j.Process.Kill())
	j.exits(killed)
	open()
	w.tidy()
	if w.start("clean").exits(0, "OK: removed"); drafts() != nil {
		t.Errorf("clean has left %v", drafts())
	}
}

func TestInterruptedPatchIsWholeOrAbsent(t *testing.T) {
	t.Parallel()
	interrupt := func(module, during string) (*world, *job, func()) {
		w := newWorld(t)
		gate, open := w.gate()
		wrapper := w.write("bin/go", fmt.Sprintf("#!/bin/sh\ncase \"$*\" in %s) %s;; esac\nexec %q \"$@\"\n", during, gate, must(exec.LookPath("go"))(t)))
		w.env = append(w.env, "PATH="+filepath.Dir(wrapper)+":"+os.Getenv("PATH"))
		w.command = []string{"env", "-C", module, "ebipilot"}
		j := w.start("patch")
		w.awaitFile("waiting")
		j.pressCtrlC()
		return w, j, open
	}
	module := copyOf(t, gamesModule(t, newestEngine(t)))
	before := must(readAll(module))(t).Hash()
	w, j, _ := interrupt(module, "'mod download'*")
	j.exits(130, "Error: interrupted")
	if w.tidy(); must(readAll(module))(t).Hash() != before {
		t.Error("the module has changed")
	}

	// Once go.mod has changed, the vendor folder must follow.
	run(t, module, nil, "go", "mod", "vendor")
	w, j, open := interrupt(module, "'mod vendor'")
	open()
	j.exits(0, "OK: patched")
	w.tidy()
	if deps := run(t, module, nil, "go", "list", "-deps", "./probe"); !strings.Contains(deps, "rpc/agent") {
		t.Errorf("the game has no agent:\n%s", deps)
	}
}

func TestInterruptedUpdateLeavesAWholeGolden(t *testing.T) {
	t.Parallel()
	for _, code := range []int{130, killed} {
		w := newWorld(t)
		w.write("a.pilot.json", fmt.Sprintf(`{"launch": {"target": %q}, "commands": [{"repeat": {"times": 1e9, "commands": [
			{"input": {"key": "D", "duration_ticks": 1}}, {"golden": {"name": "walk"}}]}}]}`, binary(t, newestEngine(t), "probe")))
		j := w.start("run", "a.pilot.json", "--update", "--timeout", patience.String())
		w.awaitFile("testdata/walk.png")
		if code == killed {
			ok(t, j.Process.Kill())
			j.exits(code)
		} else {
			j.pressCtrlC()
			j.exits(code, "Error: step", "interrupted")
		}
		w.tidy()
		must(golden.Read(filepath.Join(w.dir, "testdata/walk.png")))(t)
		if names := slices.Collect(maps.Keys(must(readAll(filepath.Join(w.dir, "testdata")))(t))); len(names) != 1 {
			t.Errorf("the goldens are %v", names)
		}
	}
}

// What the game cannot remove itself, the next command does.
func TestKilledCommandLeavesNothing(t *testing.T) {
	t.Parallel()
	probe := binary(t, newestEngine(t), "probe")
	for _, command := range []string{"run", "verify", "test"} {
		w := newWorld(t)
		w.write("a.pilot.json", `{"commands": [{"screenshot": {"output": "playing.png"}}, {"step": {"ticks": 1e9}}]}`)
		j := w.start(command, "a.pilot.json", "--launch", probe, "--timeout", patience.String())
		w.awaitFile("playing.png")
		ok(t, j.Process.Kill())
		j.exits(killed)
		ok(t, noProcessIn(w.runtime))
		w.start("ping").exits(3, "no game is running")
		w.tidy()
	}

	// The game may not have got as far as to know of its owner.
	for _, command := range [][]string{{"launch"}, {"launch", "--foreground"}} {
		w := newWorld(t)
		gate, _ := w.gate()
		j := w.start(append(command, "--timeout", patience.String(), "--", "sh", "-c", gate)...)
		w.awaitFile("waiting")
		ok(t, j.Process.Kill())
		j.exits(killed)
		ok(t, noProcessIn(w.runtime))
		w.start("ping").exits(3, "no game is running")
		w.tidy()
	}
}
