package virtual

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
)

const (
	minScale       = 0.25
	maxScale       = 8
	maxLayoutSide  = 1 << 14
	maxMonitorSide = 1 << 16
)

// View is what a game is told of its window, its monitor and its keyboard. Sizes are in
// device-independent pixels. A part that is zero is left as it is.
type View struct {
	// Width and Height are what the game's Layout is given.
	Width, Height float64
	// Scale is the monitor's device scale factor.
	Scale                       float64
	MonitorWidth, MonitorHeight int
	// Layout is the keyboard's. The real window's view has none.
	Layout keys.Layout `json:",omitempty"`
}

// Over returns under, with the parts that are set in v in place of its own.
func (v View) Over(under View) View {
	if v.Width > 0 {
		under.Width, under.Height = v.Width, v.Height
	}
	if v.Scale > 0 {
		under.Scale = v.Scale
	}
	if v.MonitorWidth > 0 {
		under.MonitorWidth, under.MonitorHeight = v.MonitorWidth, v.MonitorHeight
	}
	if v.Layout != "" {
		under.Layout = v.Layout
	}
	return under
}

// ParseView reads the fields of the verb desktop. The error is a *catalog.FieldError.
func ParseView(size string, scale float64, monitor, layoutName string) (View, error) {
	if scale != 0 && (scale < minScale || scale > maxScale) {
		return View{}, catalog.Errorf("scale", "scale must be from %v to %v, but is %v", minScale, maxScale, scale)
	}
	width, height, err := parseSize(size, maxLayoutSide)
	if err != nil {
		return View{}, catalog.InField("size", err)
	}
	monitorWidth, monitorHeight, err := parseSize(monitor, maxMonitorSide)
	if err != nil {
		return View{}, catalog.InField("monitor", err)
	}
	layout, err := keys.ParseLayout(layoutName)
	if err != nil {
		return View{}, catalog.InField("layout", err)
	}
	return View{
		Width:         width,
		Height:        height,
		Scale:         scale,
		MonitorWidth:  int(monitorWidth),
		MonitorHeight: int(monitorHeight),
		Layout:        layout,
	}, nil
}

// parseSize reads WIDTHxHEIGHT. Empty text gives zeros.
func parseSize(text string, maxSide float64) (width, height float64, err error) {
	if text == "" {
		return 0, 0, nil
	}
	widthText, heightText, _ := strings.Cut(strings.ToLower(text), "x")
	width, widthOK := parseSide(widthText, maxSide)
	height, heightOK := parseSide(heightText, maxSide)
	if !widthOK || !heightOK {
		return 0, 0, fmt.Errorf("a size is WIDTHxHEIGHT, each up to %v, as in 800x600; not %q", maxSide, text)
	}
	return width, height, nil
}

func parseSide(text string, maxSide float64) (side float64, ok bool) {
	side, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return side, err == nil && side > 0 && side <= maxSide
}
