package rpc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
)

// maxSide is the longest side of a window.
const maxSide = 8192

// Size is a width and a height.
type Size struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// ParseSize reads a window's size, such as "800x600".
func ParseSize(text string) (Size, error) {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, errW := strconv.Atoi(strings.TrimSpace(w))
	height, errH := strconv.Atoi(strings.TrimSpace(h))
	if errW != nil || errH != nil || min(width, height) < 1 || max(width, height) > maxSide {
		return Size{}, fmt.Errorf("a size is WIDTHxHEIGHT, each from 1 to %d, as in 800x600; not %q", maxSide, text)
	}
	return Size{width, height}, nil
}

// String returns the size as "WxH".
func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Resize sets the window's size, by Size or else by Width and Height.
type Resize struct {
	returns[ResizeResult]
	Size   string `json:"size" arg:"word" help:"the size in device-independent pixels, such as 800x600"`
	Width  int    `json:"width" help:"the width, in place of size"`
	Height int    `json:"height" help:"the height, in place of size"`
}

// ResizeResult has the size that Layout was given and the one it returned.
type ResizeResult struct {
	Reply
	Window Size `json:"window"`
	Screen Size `json:"screen"`
}

func init() {
	catalog.Declare(catalog.Spec[Resize, ResizeResult]{
		Doc: catalog.Doc{
			Name: "resize", Group: catalog.GroupInput, Summary: "Set the window's size",
			Help: "This leaves fullscreen, and takes the one tick in which Layout sees the new size. It works on a\n" +
				"headless game too, and fails if the game's own size limits forbid the size.",
			Example: "ebipilot resize 800x600",
		},
		Check: checkResize,
		Text: func(_ Resize, r ResizeResult) string {
			return fmt.Sprintf("OK: resized to %v; the screen is %v", r.Window, r.Screen)
		},
	})
}

func checkResize(p *Resize) error {
	sides := Size{p.Width, p.Height}
	field, text := "size", p.Size
	switch {
	case (p.Size != "") == (sides != Size{}):
		return catalog.Errorf("size", "resize takes a size, such as 800x600, or else a width and a height")
	case p.Size == "":
		field, text = "width", sides.String()
	}
	size, err := ParseSize(text)
	*p = Resize{Width: size.Width, Height: size.Height}
	return catalog.InField(field, err)
}
