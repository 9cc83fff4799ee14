package compare

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/cover"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/rpc"
)

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestBisectingFindsTheFirstCommitOrListsIt(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var commits []revision.Commit
		broken := map[string]bool{}
		for i := range random.IntN(20) {
			commits = append(commits, revision.Commit{Hash: fmt.Sprintf("%02d", i)})
			broken[commits[i].Hash] = seed%2 == 1 && random.IntN(3) == 0
		}
		// One past the last commit is the working tree.
		culprit := random.IntN(len(commits) + 1)
		tries := 0
		first := firstCommit(commits, func(c revision.Commit) verdict {
			tries++
			switch {
			case broken[c.Hash]:
				return cannotTell
			case slices.Index(commits, c) >= culprit:
				return hasIt
			}
			return lacksIt
		})
		hash := ""
		if culprit < len(commits) {
			hash = commits[culprit].Hash
		}
		isListed := broken[hash] && slices.Contains(first.Untested, hash)
		if first.Hash != hash && !isListed || seed%2 == 0 && (tries > 5 || first.Untested != nil) {
			t.Fatalf("seed %d: the first is %q, and %d tries gave %+v", seed, hash, tries, first)
		}
	}
}

func differing(name string, tick int64, path, place string) *run {
	d := &report.Difference{Tick: tick, Values: []report.ValueChange{{Path: path}}}
	if place != "" {
		d.Origin = &report.Origin{Path: path, CallSite: rpc.CallSite{Place: place}}
	}
	return &run{ComparedRun: report.ComparedRun{Name: name, Outcome: report.Differs, Ticks: tick - 1, Difference: d}}
}

func TestAnOldCrashIsKnownByItsFunctionOrItsMoment(t *testing.T) {
	crash := func(function, message string, tick int64) *rpc.Error {
		stack := fmt.Sprintf("goroutine 1 [running]:\nmain.%s()\n\t/game/a.go:%d +0x1\n", function, tick)
		cause := &rpc.Cause{Kind: rpc.CausePanic, Message: message, Stack: stack}
		return &rpc.Error{Kind: rpc.KindCrashed, Tick: tick, Cause: cause}
	}
	old := crash("pack", "index 3", 90)
	want(t, "later in that function", endAlike(old, crash("pack", "index 4", 120)), true)
	want(t, "in a function that has been split", endAlike(old, crash("pack.func1", "index 3", 90)), true)
	want(t, "later and elsewhere", endAlike(old, crash("walk", "index 3", 120)), false)
	want(t, "another fault in that tick", endAlike(old, crash("walk", "nil map", 90)), false)
	want(t, "no crash", endAlike(old, nil), false)
}

func redrawn(name string, tick int64, x int) *run {
	r := differing(name, tick, "", "")
	r.Difference.Values = nil
	r.Difference.Pixels = &report.PixelChange{Box: rpc.Box{X: x, Width: 10, Height: 10}}
	return r
}

func TestRunsAreGroupedByLineOrValueWithCrashesFirst(t *testing.T) {
	crash := differing("crash", 900, "hero.x", "hero.go:5")
	crash.Outcome = report.NewCrash
	crash.Difference.Crash = &rpc.Error{Kind: rpc.KindCrashed, Message: "boom\nmore"}
	var got []string
	for _, g := range groupRuns([]*run{
		differing("late", 50, "hero.y", "hero.go:5"),
		{ComparedRun: report.ComparedRun{Name: "same", Outcome: report.Same}},
		differing("bat", 30, "enemies[2].hp", "bat.go:9"),
		differing("early", 10, "hero.x", "hero.go:5"),
		differing("rat", 40, "enemies[7].hp", ""),
		crash,
		redrawn("score", 60, 0),
		redrawn("sign", 70, 50),
		redrawn("wider score", 80, 5),
	}) {
		got = append(got, fmt.Sprint(g.Headline, g.Runs))
	}
	want(t, "groups", got, []string{
		"new crash: boom (crashed)[crash]",
		"hero.x differs, at hero.go:5[early late]",
		"enemies[*].hp differs, at bat.go:9[bat rat]",
		"the picture differs[score wider score]",
		"the picture differs[sign]",
	})
}

func TestGroupsAreMergedOnlyIfOneEditIsBehindBoth(t *testing.T) {
	j := &job{changes: revision.Changes{Declarations: []revision.Declaration{changedAt("f", 1, 2), changedAt("g", 5, 9)}}}
	var groups []*group
	for i, lines := range [][]int{{1}, {5}, {1}, {5}, {1, 5}, {}, {}} {
		g := &group{Cause: report.Cause{Outcome: report.Differs, Runs: []string{fmt.Sprint(i)}}}
		for _, line := range lines {
			g.Suspects = append(g.Suspects, report.Suspect{File: "src/a.go", Line: line})
		}
		groups = append(groups, g)
	}
	var got [][]string
	for _, g := range j.mergeByChange(groups) {
		got = append(got, g.Runs)
	}
	want(t, "groups", fmt.Sprint(got), "[[0 2] [1] [3] [4] [5] [6]]")
}

// ranLines returns the coverage of a file in which each line is a block.
func ranLines(counts ...int) coverage {
	var blocks []cover.ProfileBlock
	for i, count := range counts {
		blocks = append(blocks, cover.ProfileBlock{StartLine: i + 1, EndLine: i + 1, Count: count})
	}
	return coverage{"src/a.go": blocks}
}

func changedAt(name string, lines ...int) revision.Declaration {
	return revision.Declaration{Name: name, File: "src/a.go", IsFunction: true, Lines: lines}
}

func TestSuspectsAreRankedByWhatTiesThemToTheDifference(t *testing.T) {
	stack := []rpc.StackFrame{
		{Function: "example.com/game/src.(*Bag[...]).add.func1", File: "/game/src/a.go"},
		{Function: "example.com/game/src.update", File: "/game/src/a.go"},
		{Function: "example.com/game/src.idle", File: "/game/src/a.go"},
		{Function: "example.com/game/src.often", File: "/game/src/other.go"},
	}
	stacks := stacksOf(&report.Difference{Origin: &report.Origin{CallSite: rpc.CallSite{Stack: stack}}})
	ran := tickCoverage{before: ranLines(5, 0, 5, 5, 5, 0), after: ranLines(6, 1, 6, 6, 5, 0)}
	for wanted, declared := range map[tie]revision.Declaration{
		innermostTie: changedAt("(*Bag).add", 1),
		firstRunTie:  changedAt("fresh", 2),
		callerTie:    changedAt("update", 3),
		sameTickTie:  changedAt("often", 4),
		earlierTie:   changedAt("up", 5),
		valueTie:     {Name: "speed", Lines: []int{9}},
		noTie:        changedAt("idle", 6),
	} {
		want(t, declared.Name, tieOf(declared, stacks, ran), wanted)
	}
}

func TestUnreachedLinesIncludeThoseOfFilesOutsideTheGame(t *testing.T) {
	tool := revision.Declaration{Name: "main", File: "tool/main.go", IsFunction: true, Lines: []int{4}}
	declarations := []revision.Declaration{changedAt("jump", 1, 2, 7), {Name: "speed", Lines: []int{2}}, tool}
	unreached, total := unreachedIn(declarations, ranLines(3, 0))
	want(t, "unreached", fmt.Sprint(unreached, total), "[src/a.go:2 in jump tool/main.go:4 in main] 3")
}

func TestAMovedCallIsKnownByItsCodeAndNotItsLine(t *testing.T) {
	roots := [2]string{t.TempDir(), t.TempDir()}
	write(t, filepath.Join(roots[base], "a.go"), "return rand.Int()\nspawn()\nloot()\n")
	write(t, filepath.Join(roots[head], "a.go"), "// Moved.\nreturn rand.Int()\nspawn()\nloot()\nsparkle()\nupdate()\n")
	write(t, filepath.Join(roots[head], "go.mod"), "module game\n")
	taker := func(file string, count int, lines ...int) inquiry.Taker {
		taker := inquiry.Taker{Count: count}
		for _, line := range lines {
			taker.Stack = append(taker.Stack, rpc.StackFrame{Function: "f", File: file, Line: line})
		}
		return taker
	}
	inBase := filepath.ToSlash(roots[base]) + "/a.go"
	moved := movedCalls([2][]inquiry.Taker{
		{taker(inBase, 1, 1, 2), taker(inBase, 1, 1, 3)},
		// This is how -trimpath names a file.
		{taker("game/a.go", 1, 2, 3), taker("game/a.go", 2, 2, 4), taker("game/a.go", 3, 2, 5, 6)},
	}, newSources(roots[base], roots[head]))
	var got []string
	for _, c := range moved {
		move := c.describe(1)
		got = append(got, fmt.Sprint(move.Place, " ", move.Code, move.Counts, c.keys(base), c.keys(head)))
	}
	want(t, "calls", got, []string{
		"a.go:5 sparkle(){0 3} [] [f:2;f:5;]",
		"a.go:2 return rand.Int(){1 2} [f:1;f:3;] [f:2;f:4;]",
	})
}

func TestThePixelsDrawIsTheFirstThatTheBuildsDoNotShare(t *testing.T) {
	draw := func(place, color string) rpc.PixelDraw {
		return rpc.PixelDraw{Color: color, CallSite: rpc.CallSite{Place: place}}
	}
	sky := draw("sky.go:1", "#0000ff")
	hero := draw("hero.go:2", "#ffffff")
	recoloured := firstUnsharedDraw([]rpc.PixelDraw{sky, hero}, []rpc.PixelDraw{sky, draw("hero.go:3", "#ff0000")})
	want(t, "a recoloured sprite", recoloured.String(), "drawn at hero.go:3")
	gone := firstUnsharedDraw([]rpc.PixelDraw{sky, hero}, []rpc.PixelDraw{sky})
	want(t, "a sprite that has gone", gone.String(), "the base drew there at hero.go:2")
}

func TestGrowthIsOfTheWorstRunThatIsTheSame(t *testing.T) {
	drawing := func(name string, outcome report.Outcome, was, now int64) *run {
		r := &run{ComparedRun: report.ComparedRun{Name: name, Outcome: outcome}}
		r.compared.Usage = [2]rpc.Usage{{Ticks: 1, Draws: rpc.Count{Total: was}}, {Ticks: 1, Draws: rpc.Count{Total: now}}}
		return r
	}
	slight := drawing("slight", report.Same, 100, 104)
	want(t, "growth", len(growthIn([]*run{slight, drawing("other", report.Differs, 1, 900)})), 0)
	got := growthIn([]*run{slight, drawing("worst", report.Same, 100, 200), drawing("bad", report.Same, 100, 150)})
	want(t, "growth", fmt.Sprint(got), "[draws grew from 100 to 200 (+100%) in worst]")
}

func TestASearchsScriptsReplaceOnlyThoseOfTheLast(t *testing.T) {
	const recording = `{"recorded": {}}`
	j := &job{Options: Options{Report: t.TempDir()}}
	for name, text := range map[string]string{"1": recording, "2": "the user's own", "3.pilot": recording} {
		write(t, filepath.Join(j.Report, exploredPrefix+name+".json"), text)
	}
	names := func() string {
		files, err := j.saveExplored(j.Report, [][]byte{[]byte(recording), []byte(recording)})
		want(t, "error", err, nil)
		return strings.ReplaceAll(strings.Join(files, " "), j.Report+string(filepath.Separator), "")
	}
	want(t, "beside the report", names(), "explored-1.json explored-3.json")
	j.Keep = j.Report
	want(t, "kept", names(), "explored-1.pilot.json explored-2.pilot.json")
	want(t, "kept again", names(), "explored-4.pilot.json explored-5.pilot.json")
}

func TestRecordingsAreFoundWhateverTheirNames(t *testing.T) {
	t.Chdir(t.TempDir())
	const recording = `{"recorded": {"os": "linux"}, "commands": []}`
	for name, text := range map[string]string{
		"a.pilot.json":                    "broken",
		"runs/mine.json":                  recording,
		"level.json":                      `{"tiles": []}`,
		"ghost.json":                      `{"recorded": [1, 2]}`,
		"ebipilot-results/old.json":       recording,
		"out/explored-1.json":             recording,
		"results/a.failed/recording.json": recording,
	} {
		want(t, "error", os.MkdirAll(filepath.Dir(name), 0o700), nil)
		write(t, name, text)
	}
	j := &job{Options: Options{Report: "out"}}
	files, err := j.findScripts()
	want(t, "files", filepath.ToSlash(fmt.Sprint(files, err)), "[a.pilot.json runs/mine.json] <nil>")
	if len(j.result.Notes) != 1 || !strings.Contains(j.result.Notes[0], "ghost.json") {
		t.Errorf("the notes are %q", j.result.Notes)
	}
}

func TestBadOptionsAreRefusedBeforeAnyBuild(t *testing.T) {
	readme := filepath.Join(t.TempDir(), "README.md")
	write(t, readme, "# My game")
	for message, o := range map[string]Options{
		`did you mean "sound"?`: {Without: []string{"suond"}},
		"nothing to compare":    {Without: []string{"state", "picture", "sound"}},
		"needs a base revision": {BaseEngine: "v2.8.8", Bisect: true},
		"is left alone":         {Summary: readme},
		"does not exist":        {Paths: []string{"missing"}},
	} {
		_, err := Run(t.Context(), o)
		if err == nil || rpc.AsError(err, rpc.KindIO).Kind != rpc.KindUsage || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}
