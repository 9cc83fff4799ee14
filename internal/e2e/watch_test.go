package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/internal/host/watch/rerun"
	"github.com/ebipilot/ebipilot/rpc"
)

// walker is a game that moves a pixel by the number in assets/stride.txt while D is down. It panics at a stride of 13,
// does not start without the file, and dies on Q. It reads assets/save.txt too, and writes that in every tick.
const walker = `package main

import (
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/hajimehoshi/ebiten/v2"
)

const factor = 1

type game struct{ x, stride int }

func (g *game) Update() error {
	if ebiten.IsKeyPressed(ebiten.KeyD) {
		g.x += factor * g.stride
		if g.stride == 13 {
			panic("unlucky")
		}
	}
	if ebiten.IsKeyPressed(ebiten.KeyQ) && g.stride < 5 {
		log.Fatal("too slow")
	}
	return os.WriteFile("assets/save.txt", fmt.Append(nil, g.x), 0o600)
}

func (g *game) Draw(screen *ebiten.Image) { screen.Set(g.x, 0, color.White) }

func (*game) Layout(int, int) (int, int) { return 64, 48 }

func main() {
	g := &game{}
	os.ReadFile("assets/save.txt")
	text, err := os.ReadFile("assets/stride.txt")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Sscan(string(text), &g.stride)
	fmt.Println("the stride is", g.stride)
	ebiten.RunGame(g)
}
`

const (
	walkerCode   = "walker/main.go"
	walkerStride = "assets/stride.txt"
)

// newWalkerShell returns a shell in a module whose game ./walker is the one above.
func newWalkerShell(t *testing.T) *shell {
	sh := newShell(t)
	for _, name := range []string{"go.mod", "go.sum"} {
		sh.write(name, readFile(t, filepath.Join(gamesModule(t, newestEngine(t)), name)))
	}
	sh.write(walkerCode, walker)
	sh.write(walkerStride, "1")
	return sh
}

// save replaces a file as many editors do, by renaming another.
func (sh *shell) save(name, text string) {
	sh.t.Helper()
	noError(sh.t, os.MkdirAll(filepath.Dir(sh.path(name)), 0o700))
	noError(sh.t, os.Rename(sh.write(".unsaved", text), sh.path(name)))
}

// watching is a command with --watch and --json that a shell has started.
type watching struct {
	t       testing.TB
	cmd     *exec.Cmd
	results *json.Decoder
	// stderr may be read once the command has ended.
	stderr bytes.Buffer
}

func (sh *shell) watch(args ...string) *watching {
	t := sh.t
	t.Helper()
	w := &watching{t: t}
	flags := []string{"--watch", "--json", "--timeout", testTimeout.String()}
	w.cmd = newCommand(t, sh.dir, sh.env, slices.Concat(sh.command, args, flags)...)
	w.cmd.Stderr = &w.stderr
	w.results = json.NewDecoder(must(w.cmd.StdoutPipe())(t))
	noError(t, startInOwnGroup(w.cmd))
	return w
}

// nextResult reads the next object that a command prints.
func nextResult[T any](w *watching) T {
	w.t.Helper()
	giveUp := time.AfterFunc(testTimeout+time.Minute, func() { _ = w.cmd.Process.Kill() })
	defer giveUp.Stop()
	var result T
	if err := w.results.Decode(&result); err != nil {
		w.t.Fatalf("no result came: %v; the command ended with %v and:\n%s", err, w.cmd.Wait(), &w.stderr)
	}
	return result
}

// wantEnd checks that the command prints nothing more and succeeds, and returns its stderr.
func (w *watching) wantEnd() string {
	w.t.Helper()
	if w.results.More() {
		w.t.Errorf("there is one more result: %s", nextResult[json.RawMessage](w))
	}
	if err := w.cmd.Wait(); err != nil {
		w.t.Errorf("%v:\n%s", err, &w.stderr)
	}
	return w.stderr.String()
}

// wantSave reads the result of a save of exactly some files. A reload that nothing had called for would come first.
func (w *watching) wantSave(files ...string) watch.SaveResult {
	w.t.Helper()
	result := nextResult[watch.SaveResult](w)
	if !slices.Equal(result.Files, files) {
		w.t.Fatalf("got a result for %q with the error %v, want one for %q", result.Files, result.Error, files)
	}
	return result
}

// wantReload is wantSave for a reload that comes back to tick 5, where each test leaves its game.
func (w *watching) wantReload(files ...string) watch.SaveResult {
	w.t.Helper()
	const tick = 5
	result := w.wantSave(files...)
	if result.Error != nil || result.Reloaded.Tick != tick {
		w.t.Fatalf("got %+v and the error %v, want a reload to tick %d", result.Reloaded, result.Error, tick)
	}
	return result
}

func TestLaunchWatchReloadsOnEachSave(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	w := sh.watch("launch", "--paused", "./walker")
	nextResult[rpc.Relaunched](w)
	sh.start("input", "D", "--duration_ticks", "3").wantExit(0)

	// An asset changes, beside files that are not the game's.
	sh.save("walker/main_test.go", "package main\n")
	sh.save("walker/other_plan9.go", "package main\n")
	sh.save(walkerStride, "2")
	result := w.wantReload(walkerStride)
	wantContains(t, "the result", result.String(), "x was 3 and is 6", "2 pixels, within 4x1 at (3, 0)")

	sh.save(walkerCode, walker+"func {")
	wantError(t, w.wantSave(walkerCode).Error, rpc.KindBuild, "main.go:")
	wantContains(t, "the status", sh.start("status").wantExit(0), fmt.Sprint(result.Reloaded.PID))

	sh.start("exit").wantExit(0)
	wantContains(t, "the game's output", w.wantEnd(), "the stride is 1\nthe stride is 2\n")
	sh.wantNoLeftovers()
}

// wantRound reads the run that a save of some file starts, and checks each of its tests, as in "a passed, b failed".
func (w *watching) wantRound(file, want string) rerun.Round {
	w.t.Helper()
	round := nextResult[rerun.Round](w)
	var results []string
	for _, test := range round.Tests {
		results = append(results, fmt.Sprint(strings.TrimSuffix(test.Name, ".pilot.json"), " ", test.Status))
	}
	if got := strings.Join(results, ", "); got != want || strings.Join(round.Files, " ") != file {
		w.t.Fatalf("got %q for %q with the error %v, want %q for %q", got, round.Files, round.Error, want, file)
	}
	return round
}

// walkerScript returns a script that holds D, and then has some steps.
func walkerScript(target, steps string) string {
	return fmt.Sprintf(`{"launch": {"target": %q}, "commands": [{"input": {"key": "D"}}, %s]}`, target, steps)
}

func TestTestWatchRerunsWhatASaveAffects(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	sh.write("a.pilot.json", walkerScript("./walker", `{"expect": {"condition": "x == 6"}}`))
	sh.write("probe.pilot.json", walkerScript(gameBinary(t, newestEngine(t), "probe"), `{"step": {}}`))

	w := sh.watch("test")
	w.wantRound("", "a passed, probe passed")
	sh.save(walkerStride, "2")
	w.wantRound(walkerStride, "a failed")
	sh.save("probe.pilot.json", readFile(t, sh.path("probe.pilot.json")))
	if round := w.wantRound("probe.pilot.json", "probe passed"); !slices.Equal(round.Failing, []string{"a.pilot.json"}) {
		t.Errorf("the failing tests are %q", round.Failing)
	}
	noError(t, interruptGroup(w.cmd.Process.Pid))
	w.wantEnd()
	sh.wantNoLeftovers()
	if _, err := os.Stat(sh.path("assets/save.txt")); err == nil {
		t.Error("a game has written a real file")
	}
}

func TestSourcesAreWhatTheBuildReads(t *testing.T) {
	t.Parallel()
	sh := newWalkerShell(t)
	sh.write("walker/art.go", "package main\n\nimport (\n\t\"embed\"\n\t_ \"example.com/lib\"\n)\n\n"+
		"//go:embed art\nvar art embed.FS\n")
	sh.write("walker/art/deep/hero.png", "")
	sh.write("walker/debug.go", "//go:build debug\n\npackage main\n")
	sh.write("walker/other.go", "//go:build !debug\n\npackage main\n")
	sh.write("lib/go.mod", "module example.com/lib\n")
	sh.write("lib/lib.go", "package lib\n")
	run(t, sh.dir, nil, "go", "mod", "edit", "-require=example.com/lib@v0.0.0", "-replace=example.com/lib=./lib")

	source := must(build.SourceOf("./walker", build.Options{Dir: sh.dir, Tags: []string{"debug"}}))(t)
	sources := source.List(t.Context())
	var got []string
	for _, file := range sources.Files {
		if _, err := os.Stat(file); err == nil {
			got = append(got, filepath.ToSlash(must(filepath.Rel(sh.dir, file))(t)))
		}
	}
	slices.Sort(got)
	want := []string{
		"go.mod", "go.sum", "lib/go.mod", "lib/lib.go",
		"walker/art.go", "walker/art/deep/hero.png", "walker/debug.go", "walker/main.go",
	}
	if !slices.Equal(got, want) || sources.Incomplete {
		t.Errorf("got %q, incomplete: %t; want %q", got, sources.Incomplete, want)
	}
}
