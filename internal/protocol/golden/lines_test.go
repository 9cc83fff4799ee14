package golden

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/rpc"
)

const storedLines = "# ebipilot golden, version 1\n\"Café\"\n\"Score 1\"\n"

var menuLines = []string{`"Café"`, `"Score 1"`}

// textGolden returns the parameters and the path of a golden of text, whose file has this content.
func textGolden(t *testing.T, content string) (rpc.Golden, string) {
	t.Helper()
	p := rpc.Golden{Name: "menu", Text: true, Dir: t.TempDir(), Results: t.TempDir()}
	path := filepath.Join(p.Dir, "menu.text.txt")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return p, path
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s has %q (%v), want %q", path, got, err, want)
	}
}

func TestLinesReadAlikeHoweverTheyWereSaved(t *testing.T) {
	for _, content := range []string{
		storedLines,
		strings.ReplaceAll(storedLines, "\n", "\r\n"),
		strings.ReplaceAll(storedLines, "\n", "\r"),
		strings.ReplaceAll(storedLines, "\n", " \t\n\n"),
		strings.TrimSuffix(storedLines, "\n"),
		byteOrderMark + storedLines,
	} {
		p, path := textGolden(t, content)
		p.Update = true
		if result, err := CheckLines(p, menuLines); err != nil || result.Updated {
			t.Errorf("%q gives %+v, %v", content, result, err)
		}
		wantContent(t, path, content)
	}
}

func TestAnUpdateLeavesAFileThatItCannotRead(t *testing.T) {
	for content, cause := range map[string]string{
		"level data\n":                   "does not start with",
		"# ebipilot golden, version x\n": "does not start with",
		"":                               "does not start with",
		"# ebipilot golden, version 2\n": "needs a later ebipilot",
		"\xff\xfe#\x00":                  "is not UTF-8",
	} {
		p, path := textGolden(t, content)
		p.Update = true
		_, err := CheckLines(p, menuLines)
		wantError(t, err, rpc.KindIO, cause)
		wantContent(t, path, content)
	}
}

func TestLinesThatDiffer(t *testing.T) {
	p, path := textGolden(t, storedLines)
	now := []string{`"Café"`, `"Score 2"`, `"Bonus"`}
	_, err := CheckLines(p, now)
	difference := wantError(t, err, rpc.KindExpectation,
		"1 line gone (-), 2 new (+)\n- \"Score 1\"\n+ \"Score 2\"\n+ \"Bonus\"\n")
	if want := []string{`  "Café"`, `- "Score 1"`, `+ "Score 2"`, `+ "Bonus"`}; !slices.Equal(difference.Lines, want) {
		t.Errorf("the difference has %q", difference.Lines)
	}
	const updated = "# ebipilot golden, version 1\n\"Café\"\n\"Score 2\"\n\"Bonus\"\n"
	wantContent(t, difference.Actual, updated)
	wantContent(t, path, storedLines)

	p.Update = true
	if result, err := CheckLines(p, now); err != nil || !result.Updated {
		t.Fatalf("got %+v, %v", result, err)
	}
	wantContent(t, path, updated)
}

func TestAMissingGoldenOfLines(t *testing.T) {
	p := rpc.Golden{Name: "new", Text: true, Dir: t.TempDir(), Results: t.TempDir()}
	_, err := CheckLines(p, menuLines)
	wantError(t, err, rpc.KindExpectation, "is missing", "new.text.txt")
	p.Update = true
	_, err = CheckLines(p, nil)
	wantError(t, err, rpc.KindRefused, "would be empty")
}

func TestAComparisonHoldsBothListsOfLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	someLines := func() []string {
		var lines []string
		for range random.IntN(9) {
			lines = append(lines, fmt.Sprint(random.IntN(5)))
		}
		return lines
	}
	for range 2000 {
		expected := someLines()
		actual := someLines()
		var from, to []string
		for _, line := range compareLines(expected, actual) {
			if line.mark != markNew {
				from = append(from, line.text)
			}
			if line.mark != markGone {
				to = append(to, line.text)
			}
		}
		if !slices.Equal(from, expected) || !slices.Equal(to, actual) {
			t.Fatalf("the comparison of %q and %q is of %q and %q", expected, actual, from, to)
		}
	}
}

func TestAnExcerptMarksItsGapsAndCountsTheRest(t *testing.T) {
	changes := compareLines(strings.Fields("a b c d e f g h i j"), strings.Fields("A b c d e f g H I j"))
	got := strings.Join(changes.excerpt(1, 7), "|")
	if want := "- a|+ A|  b|…|  g|- h|+ H|… and 2 more changes"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
