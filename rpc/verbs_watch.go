package rpc

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

const maxSamples = 100_000

// Watch runs ticks and samples values.
type Watch struct {
	returns[WatchResult]
	Path   []string `json:"path" arg:"rest" required:"true" help:"a path to sample; may be repeated"`
	Ticks  int64    `json:"ticks" short:"n" min:"0" max:"1000000000" default:"60" help:"how many ticks to run"`
	Every  int64    `json:"every" min:"0" max:"1000000000" help:"how many ticks lie between samples; 0 means 1"`
	Format string   `json:"format" enum:"table,csv,json" help:"how to print the samples; table by default"`
}

// WatchResult has the samples, the first from before any tick ran.
type WatchResult struct {
	Reply
	Paths   []string `json:"paths"`
	Samples []Sample `json:"samples"`
}

// Sample has each path's value at one tick; null where it was absent.
type Sample struct {
	Tick   int64                      `json:"tick"`
	Values map[string]json.RawMessage `json:"values"`
}

// Events asks for what the game has emitted.
type Events struct {
	returns[EventsResult]
	Name  string `json:"name" arg:"word" help:"show only the events of this name"`
	Since int64  `json:"since" min:"0" help:"show only the events of this tick or later"`
}

// EventsResult has events, oldest first.
type EventsResult struct {
	Reply
	Events []Event `json:"events"`
	// Dropped is set when some of those asked for may no longer be kept.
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
			Name: "watch", Group: catalog.GroupObserve, Summary: "Run ticks and sample values",
			Help:    "The first sample is of now. A running game is left running.",
			Example: "ebipilot watch --path player.y --path player.vy --ticks 60 --every 5\nebipilot watch score --ticks 600 --format csv",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check: func(p *Watch) error {
			switch p.Every = cmp.Or(p.Every, 1); {
			case len(p.Path) == 0:
				return catalog.Errorf("path", "watch needs a path")
			case p.Ticks/p.Every > maxSamples:
				return catalog.Errorf("ticks", "that is over the limit of %d samples; raise every", maxSamples)
			}
			return checkPaths("path", p.Path...)
		},
		Text: watchText,
	})
	catalog.Declare(catalog.Spec[Events, EventsResult]{
		Doc: catalog.Doc{
			Name: "events", Group: catalog.GroupObserve, Summary: "List what the game has emitted",
			Help:    "A game records an event with ebipilot.Emit. The last 10,000 are kept.",
			Example: "ebipilot events --since 600",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true},
		Text: func(_ Events, r EventsResult) string {
			lines := []string{fmt.Sprintf("OK: %d events", len(r.Events))}
			if r.Dropped {
				lines[0] += "; earlier ones are no longer kept"
			}
			for _, e := range r.Events {
				lines = append(lines, fmt.Sprintf("[%d] %s %s", e.Tick, e.Name, e.Value))
			}
			return strings.Join(lines, "\n")
		},
	})
}

func watchText(p Watch, r WatchResult) string {
	if p.Format == "json" {
		text, _ := json.Marshal(r.Samples) // It has just been decoded.
		return string(text)
	}
	rows := [][]string{append([]string{"tick"}, r.Paths...)}
	for _, s := range r.Samples {
		row := []string{fmt.Sprint(s.Tick)}
		for _, path := range r.Paths {
			cell := string(s.Values[path])
			// In CSV a string goes bare, unless a spreadsheet would take it for a formula.
			var text string
			if p.Format == "csv" && cell[0] == '"' && json.Unmarshal(s.Values[path], &text) == nil && strings.IndexAny(text, "=+-@\t\r") != 0 {
				cell = text
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	var b strings.Builder // Writing to it cannot fail.
	if p.Format == "csv" {
		_ = csv.NewWriter(&b).WriteAll(rows)
	} else {
		table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
		for _, row := range rows {
			_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
		}
		_ = table.Flush()
	}
	return strings.TrimSuffix(b.String(), "\n")
}
