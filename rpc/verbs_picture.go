package rpc

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const maxZoom = 256

// Screenshot captures the last frame drawn.
type Screenshot struct {
	returns[ScreenshotResult]
	Output  string  `json:"output" tool:"-" short:"o" arg:"word" help:"the PNG file to write; without this or base64, screenshot_YYYYMMDDhhmmss.png"`
	Base64  bool    `json:"base64" tool:"-" help:"return the PNG as base64"`
	Stage   string  `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is the window after DrawFinalScreen"`
	Async   bool    `json:"async" tool:"-" short:"a" help:"accepted and ignored: the file is always there on return"`
	Region  *Rect   `json:"region" help:"only this part, as X,Y,WIDTH,HEIGHT"`
	Scale   float64 `json:"scale" help:"multiply the size by this, by nearest neighbour"`
	MaxSize int     `json:"max_size" min:"0" help:"shrink it until no side is longer than this"`
}

// ScreenshotResult has a picture or says where it is.
type ScreenshotResult struct {
	Ack
	Path string `json:"path,omitempty"`
	// Data is the PNG in base64.
	Data   string `json:"data,omitempty"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// Scale is the number of the picture's pixels to one of the game's.
	Scale float64 `json:"scale"`
}

// Pixels reads colours from the last frame drawn.
type Pixels struct {
	returns[PixelsResult]
	Region *Rect  `json:"region" arg:"word" help:"the part to read, as X,Y,WIDTH,HEIGHT, or X,Y for one pixel; by default the whole screen"`
	Format string `json:"format" enum:"colors,grid,palette" help:"every colour, a character for each pixel, or counts; by default colors for a region and palette for the screen"`
	Limit  int    `json:"limit" min:"0" help:"how many colours a palette lists; 0 means 32"`
	Stage  string `json:"stage" enum:"screen,final" help:"screen, the default, is what Draw drew; final is the window after DrawFinalScreen"`
}

// PixelsResult has a region's colours, each as #rrggbb or, if it is not opaque, #rrggbbaa.
type PixelsResult struct {
	Reply
	Box
	// Colors has the rows, for the format colors.
	Colors [][]string `json:"colors,omitempty"`
	// Grid has the rows for the format grid, and Palette then what each character means.
	Grid    []string `json:"grid,omitempty"`
	Palette []Swatch `json:"palette,omitempty"`
	// Distinct is how many colours the region has.
	Distinct int `json:"distinct"`
}

// Swatch is a colour, with the number of pixels that have it.
type Swatch struct {
	Color  string `json:"color"`
	Count  int    `json:"count"`
	Symbol string `json:"symbol,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Screenshot, ScreenshotResult]{
		Doc: catalog.Doc{
			Name: "screenshot", Group: catalog.GroupPictures, Summary: "Save the last frame as a PNG",
			Help: "The picture is what Draw drew, in the game's logical pixels, over the black that a window shows.",
			Example: "ebipilot screenshot --output shot.png\nebipilot screenshot --region 40,30,16,16 --scale 8 --output sprite.png\n" +
				"ebipilot screenshot --stage final --output window.png",
		},
		Traits:  catalog.Traits{ReadOnly: true, Tool: true},
		Check:   func(p *Screenshot) error { return checkScale(p.Scale) },
		Prepare: func(p *Screenshot) error { return preparePicture(&p.Output, p.Base64) },
		Text: func(p Screenshot, r ScreenshotResult) string {
			return pictureText("screenshot", p.Scale != 0 || p.MaxSize != 0, r)
		},
	})
	catalog.Declare(catalog.Spec[Pixels, PixelsResult]{
		Doc: catalog.Doc{
			Name: "pixels", Group: catalog.GroupPictures, Summary: "Read the screen's colours as text",
			Example: "ebipilot pixels 40,30\nebipilot pixels 40,30,16,16 --format grid\nebipilot pixels --format palette",
		},
		Traits: catalog.Traits{ReadOnly: true},
		Text:   pixelsText,
	})
}

func checkScale(scale float64) error {
	if scale < 0 || scale > maxZoom {
		return catalog.Errorf("scale", "scale must be above 0 and at most %d, but is %v", maxZoom, scale)
	}
	return nil
}

// preparePicture makes the output a path in the caller's folder.
func preparePicture(output *string, base64 bool) (err error) {
	if *output == "" && base64 {
		return nil
	}
	// A closing separator asks for the default name in that folder.
	folder := *output == "" || strings.HasSuffix(filepath.ToSlash(*output), "/")
	if *output, err = filepath.Abs(*output); folder {
		*output += string(filepath.Separator)
	}
	return err
}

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
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %-9s %7d %5.1f%%", s.Symbol, s.Color, s.Count, 100*float64(s.Count)/float64(r.Width*r.Height))))
	}
	if more := r.Distinct - len(r.Palette); r.Grid != nil && more > 0 {
		lines = append(lines, "? any of "+words.Count(more, "rarer colour"))
	} else if r.Palette != nil && more > 0 {
		lines = append(lines, fmt.Sprintf("(and %d more; --limit shows them)", more))
	}
	return strings.Join(lines, "\n")
}
