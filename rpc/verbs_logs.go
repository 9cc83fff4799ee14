package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/gamelog"
)

// Logs reads what the game has printed on stdout and stderr. A game answers it even when it has
// stalled or panicked.
type Logs struct {
	returns[LogsResult]
	Since  int64 `json:"since" min:"0" help:"show only what was printed at this tick or later"`
	Cursor int64 `json:"cursor" tool:"-" min:"0" help:"show only what follows an earlier result's cursor"`
}

// LogsResult has lines of the game's stdout and stderr.
type LogsResult struct {
	Reply
	Lines []LogLine `json:"lines"`
	// Cursor is the place after the last line. Give it to the next [Logs] to read only what is
	// new.
	Cursor int64 `json:"cursor"`
	// Dropped is set when some of the lines asked for are no longer kept.
	Dropped bool `json:"dropped,omitempty"`
	// DiskFull is set when the game's log has had no room to grow at some time, so that any of
	// its output may be missing.
	DiskFull bool `json:"disk_full,omitempty"`
}

// LogLine is one line of output, with the tick in or after which it began.
type LogLine struct {
	Tick int64  `json:"tick"`
	Text string `json:"text"`
	// Partial is set when the line has not ended yet.
	Partial bool `json:"partial,omitempty"`
}

// String returns the line as "[TICK] TEXT".
func (l LogLine) String() string { return fmt.Sprintf("[%d] %s", l.Tick, l.Text) }

func init() {
	catalog.Declare(catalog.Spec[Logs, LogsResult]{
		Doc: catalog.Doc{
			Name:    "logs",
			Group:   catalog.GroupDiagnose,
			Summary: "Show what the game has printed",
			Help: "This is stdout and stderr together, each line after its tick.\n" +
				"It also answers for a game that has stalled, crashed or died.",
			Example: "ebipilot logs --since 600\n" +
				"ebipilot logs --follow",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true, Unpatched: true},
		Text:   logsText,
	})
}

func logsText(_ Logs, r LogsResult) string {
	var lines []string
	if r.Dropped {
		lines = append(lines, "(earlier output is no longer kept)")
	}
	for _, l := range r.Lines {
		lines = append(lines, l.String())
	}
	if r.DiskFull {
		lines = append(lines, gamelog.LossNotice)
	}
	return strings.Join(lines, "\n")
}
