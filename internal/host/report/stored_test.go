package report

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func mustReadStored(t *testing.T, path string) Stored {
	t.Helper()
	stored, err := ReadStored(path)
	if err != nil {
		t.Fatal(err)
	}
	return stored
}

func TestAStoredComparisonShowsTheSameAndMovesWithItsFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "report")
	d := &Difference{
		Tick:      5,
		Values:    []ValueChange{{Path: "name", Sides: Sides[json.RawMessage]{Base: []byte(`"<a>"`), Head: []byte(`2`)}}},
		Recording: filepath.Join(dir, "walk.failed", "recording.json"),
		Film:      []FramePair{{Tick: 5, Sides: Sides[[]byte]{Base: pngWithDot(t, grey), Head: pngWithDot(t, green)}}},
	}
	c := Comparison{
		Runs:   []ComparedRun{{Name: "still", Outcome: Same}, {Name: "walk", Outcome: Differs, Difference: d}},
		Causes: []Cause{{Outcome: Differs, Headline: "name differs", Runs: []string{"walk"}}},
	}
	want, _ := c.results()
	moved := t.TempDir()
	if err := c.Store(dir); err != nil || os.CopyFS(moved, os.DirFS(dir)) != nil {
		t.Fatal(err)
	}
	stored := mustReadStored(t, filepath.Join(moved, ComparisonFile))
	want.Sections[0].Cases[0].Script = "walk.failed/recording.json"
	if !reflect.DeepEqual(stored.Results, want) {
		t.Errorf("got %v\nwant %v", stored.Results, want)
	}
	replay, _ := stored.ReplayOf("walk.failed/recording.json")
	script := filepath.Join(moved, "walk.failed", "recording.json")
	if replay != (Replay{Title: "walk at tick 5", Script: script, Tick: 5}) {
		t.Errorf("got %+v", replay)
	}
}

func TestAStoredSearchShowsTheSameAndOpensOnlyItsOwnScripts(t *testing.T) {
	stages := []Stage{{Visits: Heat{{1, 0}}}, {Facts: []string{"key = true"}, Visits: Heat{{0, 7}}}}
	search := Search{
		Race:     true,
		Findings: []Finding{{Script: "a.pilot.json", Screen: pngWithDot(t, grey)}, {Script: "../b.pilot.json"}, {}},
		Account: Account{
			Map: &Map{Position: []string{"x"}, Bounds: []Range{{Max: 9}}, Visits: Heat{{1, 7}}, Stages: stages},
		},
	}
	dir := t.TempDir()
	if err := search.Store(dir); err != nil {
		t.Fatal(err)
	}
	stored := mustReadStored(t, filepath.Join(dir, SearchFile))
	if want, _ := search.results(); !reflect.DeepEqual(stored.Results, want) {
		t.Errorf("got %v\nwant %v", stored.Results, want)
	}
	for script, want := range map[string]bool{"a.pilot.json": true, "../b.pilot.json": false, "c.json": false, "": false} {
		if replay, found := stored.ReplayOf(script); found != want || replay.Race != want {
			t.Errorf("%q: got %+v", script, replay)
		}
	}
}

func TestAStoredReportThatCannotBeShownSaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		`{"version": 2, "search": []}`:                 "it needs a later ebipilot",
		`{"version": 1, "sea`:                          "is damaged",
		`{"search": {}}`:                               "it has no version",
		`{"version": 1}`:                               "it has no results",
		`{"version": 1, "comparison": {"runs": [{}]}}`: "its films do not match",
		`{"version": 1, "search": {"map": {"visits": [[1], [1, 2]]}}}`: "a part of its map is missing",
	} {
		path := filepath.Join(t.TempDir(), SearchFile)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadStored(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}
