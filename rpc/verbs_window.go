package rpc

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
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
	Async  bool   `json:"async" help:"run no tick, and do not check that the size is allowed"`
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
		Traits: catalog.Traits{RunsTicks: true, Recorded: true},
		Check:  checkResize,
		Text: func(p Resize, r ResizeResult) string {
			if p.Async {
				return fmt.Sprintf("OK: resizing to %v", Size{p.Width, p.Height})
			}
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
	*p = Resize{Width: size.Width, Height: size.Height, Async: p.Async}
	return catalog.InField(field, err)
}

// Window does what a player can do to the window as a whole.
type Window struct {
	gesture[WindowResult]
	Action Action `json:"action" short:"a" arg:"word" required:"true" enum:"focus,blur,reset,close" help:"what to do"`
	Async  bool   `json:"async" help:"run no tick: the input starts on the next one"`
}

// WindowResult says whether closing the window ended the game.
type WindowResult struct {
	Ack
	Exited bool `json:"exited,omitempty"`
}

// Drop drops files or folders on the window.
type Drop struct {
	gesture[Ack]
	Path  []string `json:"path" arg:"rest" required:"true" help:"a file or folder to drop; may be repeated"`
	Async bool     `json:"async" help:"run no tick: the input starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Window, WindowResult]{
		Doc: catalog.Doc{
			Name: "window", Group: catalog.GroupInput, Summary: "Give the window focus, take it away, or press its close button",
			Help: "blur also releases the keys and buttons, and reset hands focus back to the real window. After close,\n" +
				"the game has one tick, and then ends unless it handles closing itself.",
			Example: "ebipilot window blur\nebipilot window close",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text: func(p Window, r WindowResult) string {
			if r.Exited {
				return "OK: window close; the game has exited"
			}
			return "OK: window " + string(p.Action)
		},
	})
	catalog.Declare(catalog.Spec[Drop, Ack]{
		Doc: catalog.Doc{
			Name: "drop", Group: catalog.GroupInput, Summary: "Drop files on the window",
			Help:    "DroppedFiles has them for one tick. In a script, paths are relative to the script.",
			Example: "ebipilot drop sprite.png levels/",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check: func(p *Drop) error {
			if len(p.Path) == 0 || slices.Contains(p.Path, "") {
				return catalog.Errorf("path", "drop needs a file or folder")
			}
			return nil
		},
		Prepare: func(p *Drop) (err error) {
			p.Path = slices.Clone(p.Path)
			for i := 0; i < len(p.Path) && err == nil; i++ {
				p.Path[i], err = filepath.Abs(p.Path[i])
			}
			return err
		},
		Text: func(p Drop, _ Ack) string { return "OK: dropped " + strings.Join(p.Path, ", ") },
	})
}
