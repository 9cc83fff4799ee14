package rpc

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
)

// Expect checks a condition now.
type Expect struct {
	returns[Ack]
	Condition string `json:"condition" short:"c" arg:"rest" required:"true" help:"a condition, such as 'player.hp == 3'"`
}

// Screenshot captures the last frame drawn.
type Screenshot struct {
	returns[ScreenshotResult]
	Output string `json:"output" short:"o" arg:"word" help:"the PNG file to write; without this or base64, screenshot_YYYYMMDDhhmmss.png"`
	Base64 bool   `json:"base64" help:"return the PNG as base64"`
	Stage  string `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is the window after DrawFinalScreen"`
	Async  bool   `json:"async" short:"a" help:"accepted and ignored: the file is always there on return"`
}

// ScreenshotResult has a picture or says where it is.
type ScreenshotResult struct {
	Ack
	Path string `json:"path,omitempty"`
	// Data is the PNG in base64.
	Data   string `json:"data,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Logs reads what the game has printed.
type Logs struct {
	returns[LogsResult]
	Since  int64 `json:"since" min:"0" help:"show only what was printed at this tick or later"`
	Cursor int64 `json:"cursor" min:"0" help:"show only what follows an earlier result's cursor"`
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
		Check: func(p *Expect) error { return checkCondition(p.Condition) },
		Text:  func(p Expect, _ Ack) string { return "OK: " + p.Condition },
	})
	catalog.Declare(catalog.Spec[Screenshot, ScreenshotResult]{
		Doc: catalog.Doc{
			Name: "screenshot", Group: catalog.GroupObserve, Summary: "Save the last frame as a PNG",
			Help:    "The picture is what Draw drew, in the game's logical pixels, over the black that a window shows.",
			Example: "ebipilot screenshot --output shot.png\nebipilot screenshot --stage final --output window.png",
		},
		Prepare: prepareScreenshot,
		Text:    screenshotText,
	})
	catalog.Declare(catalog.Spec[Logs, LogsResult]{
		Doc: catalog.Doc{
			Name: "logs", Group: catalog.GroupDiagnose, Summary: "Show what the game has printed",
			Help:    "This is stdout and stderr together, each line after its tick.\nIt also answers for a game that has stalled, crashed or died.",
			Example: "ebipilot logs --since 600\nebipilot logs --follow",
		},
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

// prepareScreenshot makes the output a path in the caller's folder.
func prepareScreenshot(p *Screenshot) (err error) {
	if p.Output == "" && p.Base64 {
		return nil
	}
	if p.Output == "" {
		p.Output = "." + string(filepath.Separator)
	}
	// A closing separator asks for the default name in that folder.
	folder := strings.HasSuffix(filepath.ToSlash(p.Output), "/")
	if p.Output, err = filepath.Abs(p.Output); folder {
		p.Output += string(filepath.Separator)
	}
	return err
}

func screenshotText(_ Screenshot, r ScreenshotResult) string {
	var lines []string
	if r.Path != "" {
		lines = append(lines, fmt.Sprintf("OK: screenshot saved to %s", r.Path))
	}
	if r.Data != "" {
		lines = append(lines, "OK: screenshot captured (base64)", r.Data)
	}
	return strings.Join(lines, "\n")
}
