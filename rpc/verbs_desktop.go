package rpc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
)

const (
	minScale, maxScale = 0.25, 8
	maxMonitorSide     = 1 << 16
)

// Desktop sets what the game is told of its surroundings.
type Desktop struct {
	returns[Ack]
	Size     string  `json:"size" help:"the size that Layout is given, such as 800x600 or 682.5x384, whatever the game then asks for"`
	Scale    float64 `json:"scale" help:"the device scale factor"`
	Monitor  string  `json:"monitor" help:"the monitor's size, such as 2560x1440"`
	Focused  *bool   `json:"focused" help:"whether the window has focus; unlike window blur, this releases no key"`
	CapsLock *bool   `json:"caps_lock" help:"whether Caps Lock is on"`
	NumLock  *bool   `json:"num_lock" help:"whether Num Lock is on"`
	Async    bool    `json:"async" help:"run no tick: the input starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Desktop, Ack]{
		Doc: catalog.Doc{
			Name: "desktop", Group: catalog.GroupInput, Summary: "Set what the game is told of its window, monitor and lock keys",
			Help: "Recordings use this to stand in for the desktop that they were made on. It takes one tick. What it\n" +
				"sets stays, except that resize takes over the size again.",
			Example: "ebipilot desktop --scale 2\nebipilot desktop --focused=false --caps_lock",
		},
		Check: func(p *Desktop) error {
			if *p == (Desktop{Async: p.Async}) {
				return catalog.Errorf("size", "desktop needs something to set, such as scale")
			}
			_, err := p.View()
			return err
		},
		Text: func(Desktop, Ack) string { return "OK: desktop set" },
	})
}

// View returns the size, the scale and the monitor as numbers.
func (p Desktop) View() (v inputmode.View, err error) {
	if v.Scale = p.Scale; p.Scale != 0 && (p.Scale < minScale || p.Scale > maxScale) {
		return v, catalog.Errorf("scale", "scale must be from %v to %v, but is %v", minScale, maxScale, p.Scale)
	}
	if v.Width, v.Height, err = parseSides(p.Size, 2*maxSide); err != nil {
		return v, catalog.InField("size", err)
	}
	width, height, err := parseSides(p.Monitor, maxMonitorSide)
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
