package rerun

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/rpc"
)

// watched is a project of three scripts and two games, whose tests have all passed.
type watched struct {
	*watcher
	t *testing.T
}

func newWatched(t *testing.T) watched {
	t.Chdir(t.TempDir())
	files, err := watch.NewWatcher(func(text string) { t.Error(text) })
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(files.Close)
	w := watched{t: t}
	const script = `{"launch": {"target": %q}, "commands": [%s]}`
	w.write("go.mod", "module game\n")
	w.write("one", "#!/bin/sh\n")
	w.write("two", "#!/bin/sh\n")
	w.write("a.pilot.json", fmt.Sprintf(script, "./one", `{"golden": {"name": "title"}}`))
	w.write("b.pilot.json", fmt.Sprintf(script, "./one", `{"mouse": {"image": "gear.png"}}`))
	w.write("c.pilot.json", fmt.Sprintf(script, "./two", `{"timeline": {"events": [{"at": 0, "drop": {"path": "map"}}]}}`))
	w.watcher = newWatcher(files, suite.Selection{}, suite.Options{JUnit: "levels/junit.json"})
	w.finish(report.Passed, w.due()...)
	return w
}

func (w watched) write(file, text string) {
	w.t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		w.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o700); err != nil {
		w.t.Fatal(err)
	}
}

// due returns the names of the tests that would run after a change to some files.
func (w watched) due(files ...string) []string {
	w.t.Helper()
	var changes []watch.Change
	for _, file := range files {
		changes = append(changes, watch.Change{Path: watch.RealPath(file), At: time.Now()})
	}
	plan, err := w.selection.Plan(nil)
	if err != nil {
		w.t.Fatal(err)
	}
	run, _ := w.selectDue(w.t.Context(), plan, w.filter(changes))
	var names []string
	for _, test := range run.Tests {
		names = append(names, test.Name)
	}
	return names
}

func (w watched) finish(status report.Status, names ...string) {
	for _, name := range names {
		w.noteResults([]report.Test{{Name: name, Status: status}})
	}
}

// wantDue takes each test by its first letter, and then has them pass.
func (w watched) wantDue(file, letters string) {
	w.t.Helper()
	var want []string
	for _, letter := range letters {
		want = append(want, string(letter)+".pilot.json")
	}
	got := w.due(file)
	if !slices.Equal(got, want) {
		w.t.Errorf("a change to %s runs %q, want %q", file, got, want)
	}
	w.finish(report.Passed, got...)
}

func TestAChangeRunsTheTestsThatItAffects(t *testing.T) {
	w := newWatched(t)
	w.scripts["b.pilot.json"].noteUse(&rpc.StatusResult{Used: &rpc.Used{FilesRead: []string{"levels/1.json"}}})
	w.write("levels/junit.json", "")
	for file, letters := range map[string]string{
		"a.pilot.json":                "a",
		"testdata/title.png":          "a",
		"testdata/title@llvmpipe.png": "a",
		"gear.png":                    "b",
		"map":                         "c",
		"one":                         "ab",
		"two":                         "c",
		"levels/1.json":               "ab",
		"ebipilot.config.json":        "abc",
		"testdata/other.png":          "",
		"levels/junit.json":           "",
		"README.md":                   "",
	} {
		w.wantDue(file, letters)
	}
}

func TestScriptsAreReadAgainAsTheyChange(t *testing.T) {
	w := newWatched(t)
	w.write("d.pilot.json", `{"launch": {"target": "./three"}, "commands": []}`)
	w.wantDue("d.pilot.json", "d")
	w.write("three", "#!/bin/sh\n")
	w.wantDue("three", "d")

	w.write("a.pilot.json", `{"launch": {"target": "./two"}, "commands": []}`)
	w.wantDue("a.pilot.json", "a")
	w.wantDue("two", "ac")
	w.wantDue("testdata/title.png", "")
}

func TestATestThatWasLeftUnplayedComesWithTheNextRun(t *testing.T) {
	w := newWatched(t)
	w.due("one")
	w.finish(report.Broken, "a.pilot.json")
	w.finish(report.Skipped, "b.pilot.json")
	w.wantDue("README.md", "")
	w.wantDue("a.pilot.json", "ab")
}

func TestAGoldenThatARunHasWrittenCountsOnlyOnceItIsEdited(t *testing.T) {
	w := newWatched(t)
	const golden = "testdata/title.png"
	w.write(golden, "")
	w.noteResults([]report.Test{{Name: "a.pilot.json", Status: report.Passed, Updated: []string{golden}}})
	w.wantDue(golden, "")
	if err := os.Chtimes(golden, time.Time{}, time.Now().Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	w.wantDue(golden, "a")
}
