package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// refactoring renames, adds and reorders declarations of the game versions, and changes no behaviour.
var refactoring = []string{
	"	hero   *hero\n	leader *hero\n", "	leader *hero\n	added  [3]int\n	player *hero\n",
	"g.hero", "g.player",
	"{hero: ", "{player: ",
	"*meadow", "*field",
	"&meadow", "&field",
	"type meadow", "type field",
	"	g.leader = ", "	func() { g.added[0] = 1 }()\n	g.leader = ",
}

// versionedGame is the game versions in a repository of its own, which is the shell's folder.
type versionedGame struct{ *shell }

func newVersionedGame(t *testing.T) versionedGame {
	g := versionedGame{newShell(t)}
	for _, file := range []string{"go.mod", "go.sum", "versions/main.go"} {
		writeFile(t, g.path(filepath.Base(file)), readFile(t, filepath.Join(gamesModule(t, newestEngine(t)), file)))
	}
	g.git("init", "--initial-branch=main")
	g.commit("The game")
	g.git("switch", "--create", "work")
	return g
}

func (g versionedGame) git(args ...string) {
	identity := []string{"git", "-c", "user.name=Test", "-c", "user.email=test@example.com"}
	run(g.t, g.dir, nil, append(identity, args...)...)
}

func (g versionedGame) commit(subject string) {
	g.git("add", "go.mod", "go.sum", "main.go")
	g.git("commit", "--message", subject)
}

// edit takes pairs of a text that the game has and its replacement.
func (g versionedGame) edit(pairs ...string) {
	g.t.Helper()
	source := readFile(g.t, g.path("main.go"))
	for pair := range slices.Chunk(pairs, 2) {
		wantContains(g.t, "the game", source, pair[0])
		source = strings.ReplaceAll(source, pair[0], pair[1])
	}
	writeFile(g.t, g.path("main.go"), source)
}

// script writes one that waits for 200 ticks, and then has some more steps. It returns the file.
func (g versionedGame) script(name string, steps ...string) string {
	all := strings.Join(append([]string{`{"step": {"ticks": 200}}`}, steps...), ",\n")
	writeFile(g.t, g.path(name+".pilot.json"), fmt.Sprintf(`{"launch": {"target": "."}, "commands": [%s]}`, all))
	return name + ".pilot.json"
}

func press(key string) string { return fmt.Sprintf(`{"input": {"key": %q}}`, key) }

func (g versionedGame) compare(code int, args ...string) compare.Result {
	g.t.Helper()
	command := slices.Concat([]string{"compare", "--json", "--deadline=2m", "--timeout=2m"}, args)
	// Notes on slow work may come before the result.
	lines := strings.Split(strings.TrimSpace(g.start(command...).wantExit(code)), "\n")
	return decodeJSON[compare.Result](g.t, []byte(lines[len(lines)-1]))
}

func TestCompareTellsEachKindOfChangeFromARefactoring(t *testing.T) {
	t.Parallel()
	g := newVersionedGame(t)
	g.edit(refactoring...)
	g.edit(
		"h.x += 2", "h.x += 3",
		"h.bag = h.bag[:0]", "h.bag[len(h.bag)] = 0",
		"h.bag = append(h.bag, 1)", "h.bag = append(h.bag, 2)",
		"	g.rolled = ", "	_ = g.dice.Intn(6)\n	g.rolled = ",
		"SetVolume(0.5)", "SetVolume(0.25)",
		`"Welcome"`, `"<b>Go</b>"`,
		"	screen.Fill(", "	screen.Clear()\n	screen.Fill(",
		"	return nil\n", "	if g.noise < 0 {\n		g.noise = 0\n	}\n	return nil\n",
	)
	g.script("walk", press("W"))
	g.script("walk-after-reset", `{"reset": {}}`, `{"step": {"ticks": 9}}`, press("W"), `{"reset": {}}`)
	g.script("pack", press("P"), press("P"), press("P"), press("P"))
	g.script("roll", press("R"))
	g.script("beep", press("B"))
	g.script("sign", press("S"))
	g.script("noise", press("N"))
	g.script("checks", `{"expect": {"condition": "false"}}`, `{"screenshot": {"output": "shot.png"}}`,
		`{"golden": {"name": "missing"}}`, `{"budget": {"ticks": 5, "draws": 0}}`)
	g.script("renamed", `{"wait": {"condition": "player.x == 0"}}`, `{"step": {"ticks": 7}}`)
	before := must(readTree(g.dir))(t)

	out := filepath.Join(t.TempDir(), "out")
	result := g.compare(1, "--base", "main", "--report", out)
	if after := must(readTree(g.dir))(t); after.Hash() != before.Hash() {
		t.Error("the working tree or its repository has changed")
	}
	wantInOrder(t, result.Text(),
		"1. new crash: runtime error: index out of range [4] with length 4 (main.go:53) (1 run)",
		"pack.pilot.json at tick 202:", "leader.bag[0] was 1 and is now 2", "changed: (*hero).pack at main.go:51",
		"the sound differs (1 run)", "beep.pilot.json at tick 202:", "volume 0.50", "volume 0.25", "changed: beep at",
		"the picture differs, at main.go:", `- text "Welcome"`, `+ text "<b>Go</b>"`, "changed: drawSign at",
		"leader.x differs, at main.go:47 (2 runs)", "walk.pilot.json at tick 202:", "leader.x was 2 and is now 3",
		"leader.x is written at main.go:47 in main.(*hero).walk", "changed: (*hero).walk at main.go:47",
		"also: walk-after-reset.pilot.json at tick 11",
		"only the random stream has moved, at main.go:58", "tick 202:\n    rolled was ",
		"took 0 numbers and now takes 1: _ = g.dice.Intn(6)",
		"the base does not repeat", "noise is ",
		"draws grew from", "renamed.pilot.json: the base was given this build's input",
		"not compared, as the builds declare them differently: hero, added, player",
		"no run reached 1 of", "in (*game).Update")
	var same []string
	for _, run := range result.Runs {
		if run.Outcome == report.Same {
			same = append(same, fmt.Sprint(run.Name, " ", run.Ticks))
		}
		if run.Name == "walk-after-reset.pilot.json" && (run.Difference.Origin == nil || run.Difference.Pixels == nil) {
			t.Errorf("the difference before a reset has no line or no pictures: %+v", run)
		}
	}
	if want := []string{"checks.pilot.json 206", "renamed.pilot.json 208"}; !slices.Equal(same, want) {
		t.Errorf("the runs that are the same are %q", same)
	}
	wantContains(t, "JUnit", readFile(t, result.JUnit), `tests="9" failures="6" errors="1"`)
	wantContains(t, "the summary", readFile(t, result.Summary), "### ebipilot compare: A new crash", "6 of 9 runs differ")
	wantContains(t, "the report", readFile(t, result.Report), "&lt;b&gt;Go&lt;/b&gt;", `data-tick="222"`)

	// What is left out is no difference, and a shard has only its share.
	result = g.compare(0, "--base=main", "--report", out, "--ignore=leader.x", "--ignore=hero.x", "--ignore=player.x",
		"--without=picture,sound", "--shard=1/2", "beep.pilot.json", "pack.pilot.json", "walk.pilot.json")
	if len(result.Runs) != 2 {
		t.Errorf("the shard has the runs %+v", result.Runs)
	}
	g.wantNoLeftovers()
}

// wantInOrder checks that a text has each of parts after the one before.
func wantInOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		_, after, found := strings.Cut(rest, part)
		if !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", part, text)
		}
		rest = after
	}
}

func TestCompareMakesItsOwnRunsAndBisects(t *testing.T) {
	t.Parallel()
	g := newVersionedGame(t)
	g.edit("os.Getpid()", "1")
	g.commit("Repeat")
	g.git("tag", "steady")
	g.edit(refactoring...)
	g.commit("Refactor")
	g.edit("h.x += 2", "h.x += 3")
	g.commit("Walk faster")
	g.edit("// Command", "// The command")

	result := g.compare(1, "--base=steady", "--explore-runs=2", "--keep=kept", "--bisect")
	wantInOrder(t, result.Text(), "1. leader.x differs", "kept/explored-1.pilot.json at tick",
		"changed: (*hero).walk", `"Walk faster"`, "in kept", "the runs reached every changed line")
	if len(result.Causes) != 1 {
		t.Errorf("the causes are %+v", result.Causes)
	}

	// The kept scripts take the place of a search.
	c := newMCPClientIn(t, g.runtime)
	arguments := fmt.Sprintf(`{"base": "steady", "paths": [%q]}`, g.path("kept"))
	c.callFailing("compare", arguments, "leader.x was 2 and is now 3")
	comparison := testkit.Comparison{Base: "steady", Paths: []string{g.path("kept")}}
	options := []testkit.Option{testkit.WithResults(t.TempDir()), testkit.WithTimeout(testTimeout)}
	wantError(t, testkit.Compare(t, "", comparison, options...), rpc.KindExpectation, "leader.x was 2 and is now 3")
}

func TestCompareReportsAGameThatNoLongerStarts(t *testing.T) {
	t.Parallel()
	g := newVersionedGame(t)
	g.edit("	g.leader = g.hero\n", "	g.leader.x = 1\n")
	text := g.compare(1).Text()
	wantInOrder(t, text, "1. new crash: runtime error: invalid memory address", "no input:", "changed: main at main.go:",
		"the search made no script", "the changed lines that no run reached are not listed")
}

func TestCompareWithAnotherEngine(t *testing.T) {
	t.Parallel()
	g := newVersionedGame(t)
	noError(t, os.RemoveAll(g.path(".git")))
	result := g.compare(0, "--base-engine", engines(t)[1], g.script("walk", press("W"), press("S"), press("R")))
	wantContains(t, "the verdict", result.Verdict(), "no difference from Ebitengine "+engines(t)[1]+" in 1 run")
	g.start("compare", "walk.pilot.json").wantExit(2, "cannot find the Git repository")
}
