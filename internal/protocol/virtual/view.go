package virtual

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

const (
	minScale, maxScale = 0.25, 8
	maxLayoutSide      = 1 << 14
	maxMonitorSide     = 1 << 16
)

// View is what a game is told of its window and its monitor, in
// device-independent pixels. A part that is zero is left as it is.
type View struct {
	Width, Height               float64 // What Layout is given.
	Scale                       float64
	MonitorWidth, MonitorHeight int
}

// Over returns under with the parts that v has.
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
	return under
}

// ParseView reads the fields of the verb desktop.
func ParseView(size string, scale float64, monitor string) (v View, err error) {
	if v.Scale = scale; scale != 0 && (scale < minScale || scale > maxScale) {
		return v, catalog.Errorf("scale", "scale must be from %v to %v, but is %v", minScale, maxScale, scale)
	}
	if v.Width, v.Height, err = parseSides(size, maxLayoutSide); err != nil {
		return v, catalog.InField("size", err)
	}
	width, height, err := parseSides(monitor, maxMonitorSide)
	v.MonitorWidth, v.MonitorHeight = int(width), int(height)
	return v, catalog.InField("monitor", err)
}

func parseSides(text string, limit float64) (width, height float64, err error) {
	if text == "" {
		return 0, 0, nil
	}
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, errW := strconv.ParseFloat(strings.TrimSpace(w), 64)
	height, errH := strconv.ParseFloat(strings.TrimSpace(h), 64)
	if sound := min(width, height) > 0 && max(width, height) <= limit; errW != nil || errH != nil || !sound {
		return 0, 0, fmt.Errorf("a size is WIDTHxHEIGHT, each up to %v, as in 800x600; not %q", limit, text)
	}
	return width, height, nil
}
