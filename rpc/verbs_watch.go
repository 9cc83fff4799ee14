package rpc

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxSamples is how many samples one Watch may take.
const maxSamples = 100_000

// Watch runs ticks and samples some of the game's values as it goes. It leaves a running game
// running.
type Watch struct {
	returns[WatchResult]
	Path   []string `json:"path" arg:"rest" required:"true" help:"a path to sample; may be repeated"`
	Ticks  int64    `json:"ticks" short:"n" min:"0" max:"1000000000" default:"60" help:"how many ticks to run"`
	Every  int64    `json:"every" min:"0" max:"1000000000" help:"how many ticks lie between samples; 0 means 1"`
	Format string   `json:"format" enum:"table,csv,json" help:"how to print the samples; table by default"`
}

// WatchResult has the samples. The first was taken before any tick ran.
type WatchResult struct {
	Reply
	Paths   []string `json:"paths"`
	Samples []Sample `json:"samples"`
}

// Sample has each path's value at one tick. The value is null if the path did not exist then.
type Sample struct {
	Tick   int64                      `json:"tick"`
	Values map[string]json.RawMessage `json:"values"`
}

// Events asks for the events that the game has emitted with ebipilot.Emit. The last 10,000 are
// kept.
type Events struct {
	returns[EventsResult]
	Name  string `json:"name" arg:"word" help:"show only the events of this name"`
	Since int64  `json:"since" min:"0" help:"show only the events of this tick or later"`
}

// EventsResult has events, oldest first.
type EventsResult struct {
	Reply
	Events []Event `json:"events"`
	// Dropped is set if some of the events asked for may no longer be kept.
	Dropped bool `json:"dropped,omitempty"`
}

// Event is one call of ebipilot.Emit.
type Event struct {
	Tick  int64           `json:"tick"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

func init() {
	catalog.Declare(catalog.Spec[Watch, WatchResult]{
		Doc: catalog.Doc{
			Name:    "watch",
			Group:   catalog.GroupObserve,
			Summary: "Run ticks and sample values",
			Help:    "The first sample is taken before any tick runs. A running game is left running.",
			Example: "ebipilot watch --path player.y --path player.vy --ticks 60 --every 5\n" +
				"ebipilot watch score --ticks 600 --format csv",
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Check:  checkWatch,
		Text:   watchText,
	})
	catalog.Declare(catalog.Spec[Events, EventsResult]{
		Doc: catalog.Doc{
			Name:    "events",
			Group:   catalog.GroupObserve,
			Summary: "List what the game has emitted",
			Help:    "A game records an event with ebipilot.Emit. The last 10,000 are kept.",
			Example: "ebipilot events --since 600",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true, Unpatched: true},
		Text:   eventsText,
	})
}

func checkWatch(p *Watch) error {
	p.Every = cmp.Or(p.Every, 1)
	if len(p.Path) == 0 {
		return catalog.Errorf("path", "watch needs a path")
	}
	if p.Ticks/p.Every > maxSamples {
		return catalog.Errorf("ticks", "that is over the limit of %d samples; raise every", maxSamples)
	}
	return checkPaths("path", p.Path...)
}

func watchText(p Watch, r WatchResult) string {
	switch p.Format {
	case "json":
		text, _ := json.Marshal(r.Samples) // The samples came from JSON, so they encode.
		return string(text)
	case "csv":
		return csvText(sampleRows(r, csvCell))
	default:
		return tableText(sampleRows(r, func(value json.RawMessage) string { return string(value) }))
	}
}

// sampleRows returns a row of headings and a row for each sample. cell renders one value.
func sampleRows(r WatchResult, cell func(json.RawMessage) string) [][]string {
	headings := append([]string{"tick"}, r.Paths...)
	rows := [][]string{headings}
	for _, sample := range r.Samples {
		row := []string{fmt.Sprint(sample.Tick)}
		for _, path := range r.Paths {
			row = append(row, cell(sample.Values[path]))
		}
		rows = append(rows, row)
	}
	return rows
}

// csvCell returns a value as JSON, but a string without its quotes. A string that a
// spreadsheet would take for a formula keeps them.
func csvCell(value json.RawMessage) string {
	encoded := string(value)
	if !strings.HasPrefix(encoded, `"`) {
		return encoded
	}
	var text string
	if err := json.Unmarshal(value, &text); err != nil {
		return encoded
	}
	const formulaStarts = "=+-@\t\r"
	if strings.IndexAny(text, formulaStarts) == 0 {
		return encoded
	}
	return text
}

func csvText(rows [][]string) string {
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // Writing to a Builder cannot fail.
	return strings.TrimSuffix(b.String(), "\n")
}

// tableText lines rows up in columns.
func tableText(rows [][]string) string {
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t")) // Writing to a Builder cannot fail.
	}
	_ = table.Flush()
	return strings.TrimSuffix(b.String(), "\n")
}

func eventsText(_ Events, r EventsResult) string {
	lines := []string{"OK: " + words.Count(len(r.Events), "event")}
	if r.Dropped {
		lines[0] += "; earlier ones are no longer kept"
	}
	for _, e := range r.Events {
		lines = append(lines, fmt.Sprintf("[%d] %s %s", e.Tick, e.Name, e.Value))
	}
	return strings.Join(lines, "\n")
}
