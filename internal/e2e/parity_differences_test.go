package e2e

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// manualTable is the table under a heading of a reference page.
type manualTable struct {
	page    string
	heading string
}

var (
	headlessTable = manualTable{page: "platforms.md", heading: "Headless differences"}
	repeatsTable  = manualTable{page: "repeatability.md", heading: "What repeats"}
)

// difference is one way in which a headless game differs from a game on the stock engine.
type difference struct {
	// table and quote say where the manual tells of it.
	table manualTable
	quote string
	// tag is the build tag without which the game cannot observe it, if there is one.
	tag string
	// observations names the game's observations that show it. Each has the values stock and headless.
	observations    []string
	stock, headless string
}

var differences = []difference{
	{
		table:        headlessTable,
		quote:        "keeps the focus while minimised",
		observations: []string{"minimized: focused"},
		stock:        "false",
		headless:     "true",
	},
	{
		table:        headlessTable,
		quote:        "keeps the focus while minimised or hidden",
		tag:          "since210",
		observations: []string{"hidden: focused"},
		stock:        "false",
		headless:     "true",
	},
	{
		table:        headlessTable,
		quote:        "The name is empty",
		observations: []string{"before RunGame: monitor has a name", "in Update: monitor has a name"},
		stock:        "true",
		headless:     "false",
	},
	{
		table:        headlessTable,
		quote:        "ready from the start",
		observations: []string{"IsReady before RunGame"},
		stock:        "false",
		headless:     "true",
	},
	{
		table:        headlessTable,
		quote:        "A source is read as it plays",
		observations: []string{"the buffer is filled ahead"},
		stock:        "true",
		headless:     "false",
	},
	{
		table:        headlessTable,
		quote:        "it runs on that goroutine instead",
		tag:          "since210",
		observations: []string{"on a goroutine: the thread of RunOnMainThread"},
		stock:        "main",
		headless:     "another",
	},
	{
		table:        repeatsTable,
		quote:        "Report the game's TPS",
		observations: []string{"ActualFPS is exact", "ActualTPS is exact"},
		stock:        "false",
		headless:     "true",
	},
	{
		table:        repeatsTable,
		quote:        "at a time in 2025 chosen by the seed",
		observations: inEveryPlace("the date is that of a new file"),
		stock:        "true",
		headless:     "false",
	},
	{
		table:        repeatsTable,
		quote:        "Time stops within a tick",
		observations: inEveryPlace("the clock moves during work"),
		stock:        "true",
		headless:     "false",
	},
}

// inEveryPlace returns the names of an observation of the clock, which the game makes in three places.
func inEveryPlace(name string) []string {
	return []string{"before RunGame: " + name, "in Update: " + name, "on a goroutine: " + name}
}

// differencesOn returns the differences that the game can observe on an engine version.
func differencesOn(engine string) []difference {
	return slices.DeleteFunc(slices.Clone(differences), func(d difference) bool {
		return d.tag != "" && !slices.Contains(parityTags(engine), d.tag)
	})
}

func TestManualListsExactlyTheDifferencesFromTheStockEngine(t *testing.T) {
	t.Parallel()
	for _, d := range differences {
		if !slices.ContainsFunc(d.table.rows(t), d.isToldBy) {
			t.Errorf("%s does not say %q under %q", d.table.page, d.quote, d.table.heading)
		}
	}
	for _, row := range headlessTable.rows(t) {
		if !slices.ContainsFunc(differences, func(d difference) bool { return d.isToldBy(row) }) {
			t.Errorf("no observation shows this difference in %s:\n%s", headlessTable.page, row)
		}
	}
}

func (d difference) isToldBy(row string) bool {
	return strings.Contains(row, d.quote)
}

// rows returns the lines of the table, without its head.
func (m manualTable) rows(t *testing.T) []string {
	t.Helper()
	page := readFile(t, filepath.Join(checkout, "docs", "reference", m.page))
	_, section, _ := strings.Cut(page, "\n## "+m.heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	_, body, found := strings.Cut(section, "---|\n")
	if !found {
		t.Fatalf("%s has no table under %q", m.page, m.heading)
	}
	body, _, _ = strings.Cut(body, "\n\n")
	return strings.Split(strings.TrimSpace(body), "\n")
}
