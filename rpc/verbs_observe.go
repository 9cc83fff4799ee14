package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Expect checks a condition now.
type Expect struct {
	returns[Ack]
	Condition string `json:"condition" short:"c" arg:"rest" required:"true" help:"a condition, such as 'player.hp == 3'"`
}

// Logs reads what the game has printed.
type Logs struct {
	returns[LogsResult]
	Since  int64 `json:"since" min:"0" help:"show only what was printed at this tick or later"`
	Cursor int64 `json:"cursor" tool:"-" min:"0" help:"show only what follows an earlier result's cursor"`
}

// LogsResult has lines of the game's stdout and stderr.
type LogsResult struct {
	Reply
	Lines []LogLine `json:"lines"`
	// Cursor is the place after the last line.
	Cursor int64 `json:"cursor"`
	// Dropped is set when some of the lines asked for are no longer kept.
	Dropped bool `json:"dropped,omitempty"`
}

// LogLine is one line of output, with the tick in or after which it began.
type LogLine struct {
	Tick int64  `json:"tick"`
	Text string `json:"text"`
	// Partial is set when the line has not ended yet.
	Partial bool `json:"partial,omitempty"`
}

// String returns the line after its tick.
func (l LogLine) String() string { return fmt.Sprintf("[%d] %s", l.Tick, l.Text) }

func init() {
	catalog.Declare(catalog.Spec[Expect, Ack]{
		Doc: catalog.Doc{
			Name: "expect", Group: catalog.GroupObserve, Summary: "Fail unless a condition holds now",
			Example: "ebipilot expect --condition 'len(enemies) == 0 && player.hp == 3'",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Check:  func(p *Expect) error { return checkCondition(p.Condition) },
		Text:   func(p Expect, _ Ack) string { return "OK: " + p.Condition },
	})
	catalog.Declare(catalog.Spec[Logs, LogsResult]{
		Doc: catalog.Doc{
			Name: "logs", Group: catalog.GroupDiagnose, Summary: "Show what the game has printed",
			Help:    "This is stdout and stderr together, each line after its tick.\nIt also answers for a game that has stalled, crashed or died.",
			Example: "ebipilot logs --since 600\nebipilot logs --follow",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true},
		Text: func(_ Logs, r LogsResult) string {
			var lines []string
			if r.Dropped {
				lines = append(lines, "(earlier output is no longer kept)")
			}
			for _, l := range r.Lines {
				lines = append(lines, l.String())
			}
			return strings.Join(lines, "\n")
		},
	})
}
