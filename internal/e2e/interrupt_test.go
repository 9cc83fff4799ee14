package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/protocol/golden"
)

// exitInterrupted is the command's exit code after Ctrl-C.
const exitInterrupted = 130

// gatedLinker is a script for -toolexec that runs a gate, and fails, in place of the linker. It still answers the
// go command's question about the linker's version.
const gatedLinker = `#!/bin/sh
case "$1 $2" in
*/link' -V'*) ;;
*/link*) %s; exit 1;;
esac
exec "$@"
`

func TestInterruptedBuildLeavesNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	game := filepath.Join(copyDir(t, gamesModule(t, newestEngine(t))), "probe")
	gate, open := sh.gate()
	linker := sh.write("tool", fmt.Sprintf(gatedLinker, gate))
	cacheDir := t.TempDir()
	sh.env = append(sh.env, cache.EnvDir+"="+cacheDir, "GOFLAGS="+os.Getenv("GOFLAGS")+" -toolexec="+linker)
	wantNoDrafts := func() {
		t.Helper()
		drafts := must(filepath.Glob(filepath.Join(cacheDir, "*", "*.draft")))(t)
		if len(drafts) > 0 {
			t.Errorf("left behind: %v", drafts)
		}
	}

	j := sh.start("launch", game)
	sh.waitForFile("waiting")
	sh.start("clean", "--deadline", "100ms").wantExit(1, "still using the cache")
	j.pressCtrlC()
	j.wantExit(exitInterrupted, "Error: interrupted while building")
	sh.wantNoLeftovers()
	wantNoDrafts()

	// After a kill the go command is gone too, and what it leaves is in the cache, for clean to remove.
	noError(t, os.Remove(sh.path("waiting")))
	j = sh.start("launch", game)
	sh.waitForFile("waiting")
	j.kill()
	open()
	sh.wantNoLeftovers()
	sh.start("clean").wantExit(0, "OK: removed")
	wantNoDrafts()
}

// gatedGo is a go command that runs a gate first when its arguments match a pattern.
const gatedGo = `#!/bin/sh
case "$*" in
%s) %s;;
esac
exec %q "$@"
`

// interruptPatch starts "ebipilot patch" in a module, and presses Ctrl-C while a go command whose arguments match
// the shell pattern is held at a gate. It returns the job, and the function that opens the gate.
func interruptPatch(t *testing.T, sh *shell, module, pattern string) (j *job, open func()) {
	t.Helper()
	gate, open := sh.gate()
	realGo := must(exec.LookPath("go"))(t)
	wrapper := sh.write("bin/go", fmt.Sprintf(gatedGo, pattern, gate, realGo))
	sh.env = append(sh.env, "PATH="+filepath.Dir(wrapper)+":"+os.Getenv("PATH"))
	sh.command = []string{"env", "-C", module, "ebipilot"}
	j = sh.start("patch")
	sh.waitForFile("waiting")
	j.pressCtrlC()
	return j, open
}

func TestCtrlCStopsTheReadingOfAScript(t *testing.T) {
	t.Parallel()
	for _, command := range [][]string{{"run", "--check"}, {"verify"}, {"test"}, {"explore", "--from"}} {
		sh := newShell(t)
		pipe := sh.path("endless.pilot.json")
		noError(t, makeFIFO(pipe))
		j := sh.start(append(command, pipe)...)
		// This returns once the command has opened the other end.
		writer := must(os.OpenFile(pipe, os.O_WRONLY, 0))(t)
		j.pressCtrlC()
		j.wantExit(exitInterrupted, "interrupted")
		noError(t, writer.Close())
	}
}

func TestPatchInterruptedEarlyChangesNothing(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	module := copyDir(t, gamesModule(t, newestEngine(t)))
	before := must(readTree(module))(t)

	j, _ := interruptPatch(t, sh, module, "'list -m -e -mod=readonly'*")
	j.wantExit(exitInterrupted, "Error: interrupted")
	sh.wantNoLeftovers()
	after := must(readTree(module))(t)
	if after.Hash() != before.Hash() {
		t.Error("the module has changed")
	}
}

// Once go.mod has changed, the vendor folder must follow.
func TestPatchInterruptedLateFinishes(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	module := copyDir(t, gamesModule(t, newestEngine(t)))
	run(t, module, nil, "go", "mod", "vendor")

	j, open := interruptPatch(t, sh, module, "'mod vendor'")
	open()
	j.wantExit(0, "OK: patched")
	sh.wantNoLeftovers()
	imports := run(t, module, nil, "go", "list", "-deps", "./probe")
	wantContains(t, "the list of the game's packages", imports, "rpc/agent")
}

// endlessUpdates is a script whose golden differs on every pass, so that --update writes it over and over.
const endlessUpdates = `{"launch": {"target": %q}, "commands": [
	{"repeat": {"times": 1e9, "commands": [
		{"input": {"key": "D", "duration_ticks": 1}},
		{"golden": {"name": "walk"}}
	]}}
]}`

func TestInterruptedUpdateLeavesAWholeGolden(t *testing.T) {
	t.Parallel()
	ways := map[string]func(j *job){
		"Ctrl-C": func(j *job) {
			j.pressCtrlC()
			j.wantExit(exitInterrupted, "Error: step", "interrupted")
		},
		"kill": (*job).kill,
	}
	for name, interrupt := range ways {
		t.Run(name, func(t *testing.T) {
			sh := newShell(t)
			sh.write("a.pilot.json", fmt.Sprintf(endlessUpdates, gameBinary(t, newestEngine(t), "probe")))
			j := sh.start("run", "a.pilot.json", "--update", "--timeout", testTimeout.String())
			sh.waitForFile("testdata/walk.png")
			interrupt(j)

			sh.wantNoLeftovers()
			must(golden.Read(sh.path("testdata/walk.png")))(t)
			files := must(os.ReadDir(sh.path("testdata")))(t)
			if len(files) != 1 {
				t.Errorf("the goldens are %v", files)
			}
		})
	}
}

// killAndWantNoLeftovers kills a job. Its game must end, and the next command must remove what the game could not.
func killAndWantNoLeftovers(t *testing.T, sh *shell, j *job) {
	t.Helper()
	j.kill()
	noError(t, waitForNoProcesses(sh.runtime))
	sh.start("ping").wantExit(3, "no game is running")
	sh.wantNoLeftovers()
}

func TestKilledCommandLeavesNothing(t *testing.T) {
	t.Parallel()
	const endless = `{"commands": [{"screenshot": {"output": "playing.png"}}, {"step": {"ticks": 1e9}}]}`
	probe := gameBinary(t, newestEngine(t), "probe")
	for _, command := range []string{"run", "verify", "test"} {
		t.Run(command, func(t *testing.T) {
			sh := newShell(t)
			sh.write("a.pilot.json", endless)
			j := sh.start(command, "a.pilot.json", "--launch", probe, "--timeout", testTimeout.String())
			sh.waitForFile("playing.png")
			killAndWantNoLeftovers(t, sh, j)
		})
	}
}

// Here the program is held before it could connect to its owner.
func TestKilledLaunchLeavesNothing(t *testing.T) {
	t.Parallel()
	for _, command := range []string{"launch", "launch --foreground"} {
		t.Run(command, func(t *testing.T) {
			sh := newShell(t)
			gate, _ := sh.gate()
			args := append(strings.Fields(command), "--timeout", testTimeout.String(), "--", "sh", "-c", gate)
			j := sh.start(args...)
			sh.waitForFile("waiting")
			killAndWantNoLeftovers(t, sh, j)
		})
	}
}
