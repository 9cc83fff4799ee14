package rpc

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/state"
)

// State reads a value of the game's.
type State struct {
	returns[StateResult]
	Path  string `json:"path" arg:"word" help:"where the value is, such as player.pos.x or items[0].name; empty for the root"`
	Name  string `json:"name" help:"the state exporter to start from, in place of the value given to RunGame"`
	Depth int    `json:"depth" min:"0" max:"1000" help:"how many levels to open; 0 means 64"`
	Limit int    `json:"limit" min:"0" help:"how many elements of each list or map to show; 0 shows all of up to 1,000, and 100 of more"`
}

// StateResult has a value as JSON.
type StateResult struct {
	Reply
	Value json.RawMessage `json:"value"`
	// Truncated is set when a limit cut the value. Each cut is marked in it.
	Truncated bool `json:"truncated,omitempty"`
}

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

func init() {
	catalog.Declare(catalog.Spec[State, StateResult]{
		Doc: catalog.Doc{
			Name: "state", Group: catalog.GroupObserve, Summary: "Read a value from the game",
			Help: "Paths start at the value given to RunGame and reach unexported fields, pointers, interfaces,\n" +
				"slices and maps. What JSON cannot hold is shown as an object with one $ key.",
			Example: "ebipilot state --path player.x\nebipilot state 'items[0].name'",
		},
		Check: func(p *State) error {
			if p.Name != "" && strings.HasPrefix(p.Path, "@") {
				return catalog.Errorf("path", "name and the path %q each pick an exporter; give one", p.Path)
			}
			_, err := state.ParsePath(p.Path)
			return catalog.InField("path", err)
		},
		Text: func(_ State, r StateResult) string { return "OK: " + string(r.Value) },
	})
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
			Name: "logs", Group: catalog.GroupObserve, Summary: "Show what the game has printed",
			Help:    "This is stdout and stderr together. It also answers for a game that has stalled, crashed or died.",
			Example: "ebipilot logs --since 600\nebipilot logs --follow",
		},
		Text: func(_ Logs, r LogsResult) string {
			var lines []string
			if r.Dropped {
				lines = append(lines, "(earlier output is no longer kept)")
			}
			for _, l := range r.Lines {
				lines = append(lines, l.Text)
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
