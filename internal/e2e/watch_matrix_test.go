//go:build matrix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the tests of --watch that build a game many times.

// gateOneBuild has the next "go build" after a call of arm wait at the shell's gate.
func gateOneBuild(sh *shell) (arm, open func()) {
	gate, open := sh.gate()
	once := fmt.Sprintf("rm %q 2>/dev/null && %s", sh.path(".armed"), gate)
	wrapper := sh.write(".bin/go", fmt.Sprintf(gatedGo, "build*", once, must(exec.LookPath("go"))(sh.t)))
	sh.env = append(sh.env, "PATH="+filepath.Dir(wrapper)+":"+os.Getenv("PATH"))
	return func() { sh.write(".armed", "") }, open
}

func TestLaunchWatchOutlastsFaults(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	armGate, openGate := gateOneBuild(sh)
	command := func(args ...string) string { return sh.start(args...).wantExit(0) }

	// The game lacks a package at first.
	sh.write("walker/rules.go", "package main\n\nimport _ \"example.com/games/rules\"\n")
	w := sh.watch("launch", "--paused", "./walker")
	wantError(t, w.wantSave().Error, rpc.KindBuild, "example.com/games/rules")
	sh.save("rules/rules.go", "package rules\n")
	if launched := nextResult[rpc.Relaunched](w); !launched.Paused || launched.PID == 0 {
		t.Fatalf("got %+v, want a paused game", launched)
	}
	command("input", "D", "--duration_ticks", "3")
	command("expect", "x == 3")

	// A save comes during the build of another.
	armGate()
	sh.save("rules/rules.go", "package rules\n")
	sh.waitForFile("waiting")
	sh.save(walkerCode, strings.Replace(walker, "factor = 1", "factor = 2", 1))
	openGate()
	wantContains(t, "the result", w.wantReload("rules/rules.go", walkerCode).String(), "x was 3 and is 6")
	wantContains(t, "the output", command("replay", "--checks", "--dump", "walk.pilot.json"), "before a reload")

	// The game crashes before the tick, and then cannot start.
	sh.save(walkerStride, "13")
	wantError(t, w.wantSave(walkerStride).Error, rpc.KindCrashed, "at tick 2: unlucky")
	noError(t, os.Remove(sh.path(walkerStride)))
	wantError(t, w.wantSave(walkerStride).Error, rpc.KindCrashed, "no such file")
	sh.save(walkerStride, "3")
	w.wantReload(walkerStride)
	command("expect", "x == 18")

	// It dies as it runs. Other commands still reach it, and a save has it run on.
	command("speed", "2")
	command("resume")
	sh.save(walkerStride, "4")
	if reloaded := w.wantSave(walkerStride).Reloaded; reloaded == nil || reloaded.Paused || !reloaded.Checked {
		t.Fatalf("got %+v, want a running game that has been compared", reloaded)
	}
	wantContains(t, "the speed", command("speed"), "2x")
	sh.start("input", "Q").wantExit(rpc.KindCrashed.ExitCode())
	wantError(t, nextResult[struct{ Crashed *rpc.Error }](w).Crashed, rpc.KindCrashed, "the game died")
	wantContains(t, "the log", command("logs"), "too slow")
	sh.save(walkerStride, "5")
	w.wantSave(walkerStride)
	wantContains(t, "the status", command("status"), "running")

	command("exit")
	wantContains(t, "the game's output", w.wantEnd(), "too slow")
	sh.wantNoLeftovers()

	// Ctrl-C also ends a game that has died.
	sh.save(walkerStride, "1")
	w = sh.watch("launch", "--paused", "./walker")
	nextResult[rpc.Relaunched](w)
	sh.start("input", "Q").wantExit(rpc.KindCrashed.ExitCode())
	nextResult[struct{ Crashed *rpc.Error }](w)
	noError(t, interruptGroup(w.cmd.Process.Pid))
	w.wantEnd()
	sh.wantNoLeftovers()
}

func TestTestWatchFollowsEachKindOfFile(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	sh.write("a.pilot.json", walkerScript("./walker", `{"golden": {"name": "a", "state": ["x"]}}`))
	sh.write("b.pilot.json", walkerScript("./walker", `{"expect": {"condition": "x == 6"}}`))
	sh.write("probe.pilot.json", walkerScript(gameBinary(t, newestEngine(t), "probe"), `{"step": {}}`))

	w := sh.watch("test")
	w.wantRound("", "a failed, b passed, probe passed")
	sh.start("accept").wantExit(0)
	w.wantRound("testdata/a.state.txt", "a passed")

	sh.save(walkerStride, "2")
	w.wantRound(walkerStride, "a failed, b failed")
	sh.save("b.pilot.json", walkerScript("./walker", `{"expect": {"condition": "x == 12"}}`))
	if round := w.wantRound("b.pilot.json", "b passed"); !slices.Equal(round.Failing, []string{"a.pilot.json"}) {
		t.Errorf("the failing tests are %q", round.Failing)
	}

	sh.save(walkerCode, walker+"func {")
	wantError(t, w.wantRound(walkerCode, fmt.Sprint("a ", report.Broken, ", b ", report.Broken)).Error, rpc.KindBuild)
	sh.save(walkerCode, walker)
	w.wantRound(walkerCode, "a failed, b passed")

	sh.save("ebipilot.config.json", `{"version": 1}`)
	w.wantRound("ebipilot.config.json", "a failed, b passed, probe passed")
	sh.save("more/new.pilot.json", walkerScript("../walker", `{"step": {}}`))
	w.wantRound("more/new.pilot.json", "more/new passed")

	// Ctrl-C comes while a game runs.
	const endless = `{"screenshot": {"output": "shot.png"}}, {"step": {"ticks": 1000000000}}`
	sh.save("b.pilot.json", walkerScript("./walker", endless))
	sh.waitForFile("shot.png")
	noError(t, interruptGroup(w.cmd.Process.Pid))
	w.wantEnd()
	sh.wantNoLeftovers()
}

// fetcher is a game for a browser that moves by the number in assets/stride.txt in each tick.
const fetcher = `package main

import (
	"fmt"
	"net/http"

	"github.com/hajimehoshi/ebiten/v2"
)

const factor = 1

type game struct{ x, stride int }

func (g *game) Update() error {
	g.x += factor * g.stride
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 64, 48 }

func main() {
	g := &game{}
	response, err := http.Get("assets/stride.txt")
	if err != nil {
		panic(err)
	}
	fmt.Fscan(response.Body, &g.stride)
	ebiten.RunGame(g)
}
`

func TestLaunchWatchReloadsInABrowser(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	sh.write(walkerCode, fetcher)
	sh.write("walker/web_js.go", "package main\n")
	w := sh.watch("launch", "--browser", "--paused", "./walker")
	nextResult[rpc.Relaunched](w)
	sh.start("step", "4").wantExit(0)

	sh.save(walkerStride, "2")
	wantContains(t, "the result", w.wantReload(walkerStride).String(), "x was 5 and is 10")

	sh.save("walker/web_js.go", "package main\n\nfunc {")
	wantError(t, w.wantSave("walker/web_js.go").Error, rpc.KindBuild, "web_js.go:3")
	sh.start("expect", "x == 10").wantExit(0)
	sh.save("walker/web_js.go", "package main\n")
	w.wantReload("walker/web_js.go")

	sh.save(walkerCode, strings.Replace(fetcher, "factor = 1", "factor = 2", 1))
	wantContains(t, "the result", w.wantReload(walkerCode).String(), "x was 10 and is 20")
	noError(t, interruptGroup(w.cmd.Process.Pid))
	w.wantEnd()
	sh.wantNoLeftovers()
}
