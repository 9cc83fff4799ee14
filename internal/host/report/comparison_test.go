package report

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAGamesTextStaysTextInEveryFormOfAComparison(t *testing.T) {
	const hostile = "<script>@someone\x1b[2J\n````\n::error::x"
	d := &Difference{Tick: 5, Texts: Sides[[]string]{Head: []string{hostile}}}
	commit := &FirstCommit{Hash: "1", Subject: hostile}
	c := Comparison{
		Base:   "main",
		Runs:   []ComparedRun{{Name: "a", Outcome: Differs, Difference: d, Notes: []string{hostile}}},
		Causes: []Cause{{Outcome: Differs, Headline: hostile, Runs: []string{"a"}, Commit: commit}},
		Notes:  []string{hostile},
	}
	page := filepath.Join(t.TempDir(), "index.html")
	if err := c.WriteHTML(page); err != nil {
		t.Fatal(err)
	}
	html, _ := os.ReadFile(page)
	junit, _ := c.AsTests().JUnit()
	for name, text := range map[string]string{"HTML": string(html), "JUnit": string(junit)} {
		if strings.Contains(text, "<script>@") || strings.Contains(text, "\x1b") || !strings.Contains(text, "@someone") {
			t.Errorf("the %s is:\n%s", name, text)
		}
	}
	if text := c.Text(); strings.Contains(text, "\x1b") || strings.Contains(text, "\n::error") {
		t.Errorf("the text is:\n%s", text)
	}
	fence := ""
	for line := range strings.Lines(string(c.Markdown())) {
		switch {
		case fence == "" && strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, "text\n")
		case fence != "" && strings.HasPrefix(line, fence):
			fence = ""
		case fence == "" && strings.Contains(line, "@someone"):
			t.Errorf("the summary has this outside a block: %s", line)
		}
	}
}

func TestTheVerdictCountsEachOutcome(t *testing.T) {
	for want, outcomes := range map[string][]Outcome{
		"no difference from main in 2 runs of 20 ticks":                    {Same, Same},
		"no difference from main in 1 of 2 runs; 1 could not be compared":  {Same, Unsteady},
		"1 of 2 runs differs from main":                                    {Same, RandomStream},
		"2 of 3 runs differ from main; 1 with a new crash; 1 could not be": {Differs, NewCrash, NotCompared},
	} {
		c := Comparison{Base: "main"}
		for _, outcome := range outcomes {
			c.Runs = append(c.Runs, ComparedRun{Outcome: outcome, Ticks: 10})
		}
		if got := c.Verdict(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestUnreachedLinesAreJoinedIntoSpans(t *testing.T) {
	got := Unreached{Function: "add", File: "bag.go", Lines: []int{3, 4, 5, 9}}.String()
	if got != "bag.go:3-5,9 in add" {
		t.Error(got)
	}
}
