package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Screenshot captures the last frame drawn as a PNG. It writes a file, returns the data, or
// both.
type Screenshot struct {
	returns[ScreenshotResult]
	Output  string  `json:"output" tool:"-" short:"o" arg:"word" help:"the PNG file to write; without this or base64, screenshot_YYYYMMDDhhmmss.png"`
	Base64  bool    `json:"base64" tool:"-" help:"return the PNG as base64"`
	Stage   string  `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is after DrawFinalScreen"`
	Async   bool    `json:"async" tool:"-" short:"a" help:"accepted and ignored: the file is always there on return"`
	Region  *Rect   `json:"region" help:"only this part, as X,Y,WIDTH,HEIGHT"`
	Scale   float64 `json:"scale" help:"multiply the size by this, by nearest neighbour"`
	MaxSize int     `json:"max_size" min:"0" help:"shrink it until no side is longer than this"`
	Quick   bool    `json:"quick" help:"render only the latest frames"`
}

// ScreenshotResult has a PNG, or the path of the file that it was written to.
type ScreenshotResult struct {
	Ack
	Path string `json:"path,omitempty"`
	// Data is the PNG in base64.
	Data   string `json:"data,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Scale is the number of the picture's pixels to one of the game's.
	Scale float64 `json:"scale"`
	// SkippedFrames is how many earlier frames Quick has left out. If it is 0, the picture is exact.
	SkippedFrames int `json:"skipped_frames,omitempty"`
}

// Pixels reads colours from the last frame drawn, as text.
type Pixels struct {
	returns[PixelsResult]
	Region *Rect  `json:"region" arg:"word" help:"the part to read, as X,Y,WIDTH,HEIGHT, or X,Y for one pixel; by default the whole screen"`
	Format string `json:"format" enum:"colors,grid,palette" help:"every colour, a character for each pixel, or counts; by default colors for a region and palette for the screen"`
	Limit  int    `json:"limit" min:"0" help:"how many colours a palette lists; 0 means 32"`
	Stage  string `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is after DrawFinalScreen"`
}

// PixelsResult has a region's colours, each as #rrggbb or, if it is not opaque, #rrggbbaa.
type PixelsResult struct {
	Reply
	Box
	// Colors has each row's colours, for the format "colors".
	Colors [][]string `json:"colors,omitempty"`
	// Grid has each row as a character for each pixel, for the format "grid".
	Grid []string `json:"grid,omitempty"`
	// Palette has the commonest colours, for the formats "palette" and "grid".
	Palette []Swatch `json:"palette,omitempty"`
	// Distinct is how many colours the region has.
	Distinct int `json:"distinct"`
}

// Swatch is a colour, with the number of pixels that have it.
type Swatch struct {
	Color string `json:"color"`
	Count int    `json:"count"`
	// Symbol is the character that stands for the colour in a grid.
	Symbol string `json:"symbol,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Screenshot, ScreenshotResult]{
		Doc: catalog.Doc{
			Name:    "screenshot",
			Group:   catalog.GroupPictures,
			Summary: "Save the last frame as a PNG",
			Help: "The picture is what Draw drew, in the game's logical pixels, over the black that a window shows.\n" +
				"If each frame builds on the last, all frames since the last look are rendered now. With quick, only\n" +
				"the first and the last 60 are, and the result says how many were left out.",
			Example: "ebipilot screenshot --output shot.png\n" +
				"ebipilot screenshot --region 40,30,16,16 --scale 8 --output sprite.png\n" +
				"ebipilot screenshot --stage final --output window.png",
		},
		Traits:  catalog.Traits{ReadOnly: true, Tool: true, Unpatched: true},
		Check:   func(p *Screenshot) error { return checkScale(p.Scale) },
		Prepare: func(p *Screenshot) error { return preparePicture(&p.Output, p.Base64) },
		Text: func(p Screenshot, r ScreenshotResult) string {
			return pictureText("screenshot", p.Scale != 0 || p.MaxSize != 0, r)
		},
	})
	catalog.Declare(catalog.Spec[Pixels, PixelsResult]{
		Doc: catalog.Doc{
			Name:    "pixels",
			Group:   catalog.GroupPictures,
			Summary: "Read the screen's colours as text",
			Example: "ebipilot pixels 40,30\n" +
				"ebipilot pixels 40,30,16,16 --format grid\n" +
				"ebipilot pixels --format palette",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Text:   pixelsText,
	})
}

// pictureText renders the result of screenshot or image, as noun says. It gives the size only
// of a picture that was scaled.
func pictureText(noun string, scaled bool, r ScreenshotResult) string {
	var lines []string
	size := ""
	if scaled {
		size = fmt.Sprintf(" (%dx%d, scale %.3g)", r.Width, r.Height, r.Scale)
	}
	if r.Path != "" {
		lines = append(lines, fmt.Sprintf("OK: %s saved to %s%s", noun, r.Path, size))
	}
	if r.Data != "" {
		lines = append(lines, fmt.Sprintf("OK: %s captured (base64)", noun), r.Data)
	}
	if r.SkippedFrames > 0 {
		lines = append(lines, fmt.Sprintf("note: the picture is not exact, as quick has left out %s",
			words.Count(r.SkippedFrames, "earlier frame")))
	}
	return strings.Join(lines, "\n")
}

func pixelsText(_ Pixels, r PixelsResult) string {
	if len(r.Colors) == 1 && len(r.Colors[0]) == 1 {
		return "OK: " + r.Colors[0][0]
	}
	lines := []string{fmt.Sprintf("OK: %s in %v", words.Count(r.Distinct, "colour"), r.Box)}
	for _, row := range r.Colors {
		lines = append(lines, strings.Join(row, " "))
	}
	lines = append(lines, r.Grid...)
	for _, s := range r.Palette {
		percent := 100 * float64(s.Count) / float64(r.Width*r.Height)
		line := fmt.Sprintf("%s %-9s %7d %5.1f%%", s.Symbol, s.Color, s.Count, percent)
		lines = append(lines, strings.TrimSpace(line)) // Only a grid's colours have a symbol.
	}
	more := r.Distinct - len(r.Palette)
	switch {
	case more > 0 && r.Grid != nil:
		lines = append(lines, "? any of "+words.Count(more, "rarer colour"))
	case more > 0 && r.Palette != nil:
		lines = append(lines, fmt.Sprintf("(and %d more; --limit shows them)", more))
	}
	return strings.Join(lines, "\n")
}
