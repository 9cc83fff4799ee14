package rpc

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Why finds what last changed a value, or what drew a pixel. It replays the run in a hidden
// process, and leaves the game where it is. It needs a game that ebipilot launched, which may
// have crashed.
type Why struct {
	returns[WhyResult]
	Path  string `json:"path" arg:"word" help:"the state path of a value, such as player.hp"`
	Pixel *Point `json:"pixel" help:"a pixel of the screen, as X,Y, in place of a path"`
}

// WhyResult has Value and Change for a path, and Color and Draws for a pixel.
type WhyResult struct {
	Reply
	// Value is absent if the path leads nowhere.
	Value json.RawMessage `json:"value,omitempty"`
	// Change is nil if the value has never changed.
	Change *LastChange `json:"change,omitempty"`

	// Color is #rrggbb or, if the pixel is not opaque, #rrggbbaa.
	Color string `json:"color,omitempty"`
	// Draws has the last tick's draws that reached the pixel, from the back. Those onto an
	// offscreen image come just before the draw of that image.
	Draws []PixelDraw `json:"draws,omitempty"`

	// Notes say what the answer lacks, and why.
	Notes []string `json:"notes,omitempty"`
}

// LastChange is the last tick that left a value other than it found it.
type LastChange struct {
	Tick int64 `json:"tick"`
	// Path is the path that was asked about or, in a struct, list or map, the first part that changed.
	Path string `json:"path"`
	// From and To are absent where Path led nowhere.
	From json.RawMessage `json:"from,omitempty"`
	To   json.RawMessage `json:"to,omitempty"`
	// Others has a few more parts that changed in that tick.
	Others []string `json:"others,omitempty"`
	// During has the parts of the tick that changed the value, such as "Update" or "the command set".
	During []string `json:"during"`
	// Input has what the devices did in that tick, such as "KeySpace pressed".
	Input []string `json:"input"`
	// Place is the line that gave the value, as "file.go:12". It is empty if that is not known.
	Place string `json:"place,omitempty"`
	// Writes has each write to Path in that tick, in order.
	Writes []Write `json:"writes,omitempty"`
}

// Write is one assignment that the game made.
type Write struct {
	// Through is set if the game wrote to a pointer, list or map on the way to the value, and names that.
	Through string `json:"through,omitempty"`
	// Value is what the path then had, if that is a number, a bool or a string.
	Value json.RawMessage `json:"value,omitempty"`
	CallSite
}

// PixelDraw is a draw that reached a pixel.
type PixelDraw struct {
	Draw
	// Depth is how many offscreen images lie between the draw and the screen.
	Depth int `json:"depth"`
	// At is the pixel of the draw's target that it reached.
	At Point `json:"at"`
	// Color is what that pixel was after the draw. It is empty if that could not be read.
	Color string `json:"color,omitempty"`
	CallSite
}

// CallSite is where the game did something.
type CallSite struct {
	// Place is the innermost line of the game's own module, or else of a library, as "file.go:12".
	// It is empty for what only the engine or ebipilot did.
	Place string `json:"place,omitempty"`
	// Stack has the calls of the game and its libraries, the innermost first.
	Stack []StackFrame `json:"stack,omitempty"`
}

// StackFrame is one call in a stack.
type StackFrame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

func init() {
	catalog.Declare(catalog.Spec[Why, WhyResult]{
		Doc: catalog.Doc{
			Name:    "why",
			Group:   catalog.GroupDiagnose,
			Summary: "Find the line that changed a value or drew a pixel",
			Help: "For a path it gives the last tick that changed the value, that tick's input, and each write with its\n" +
				"stack. For a pixel it lists the draws that reached it. It replays the run, and does not move the game.",
			Example: "ebipilot why player.hp\n" +
				"ebipilot why --pixel 120,80",
		},
		Traits: catalog.Traits{ForOwner: true, ReadOnly: true},
		Check:  checkWhy,
		Text:   whyText,
	})
}

func checkWhy(p *Why) error {
	if (p.Path == "") == (p.Pixel == nil) {
		return catalog.Errorf("pixel", "why takes a path, such as player.hp, or else a pixel, such as 120,80")
	}
	return checkPaths("path", p.Path)
}
