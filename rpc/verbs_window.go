package rpc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Resize sets the window's size, given by Size or else by Width and Height. It takes one tick,
// and fails if the game's own limits forbid the size.
type Resize struct {
	returns[ResizeResult]
	Size   string `json:"size" arg:"word" help:"the size in device-independent pixels, such as 800x600"`
	Width  int    `json:"width" help:"the width, in place of size"`
	Height int    `json:"height" help:"the height, in place of size"`
	Async  bool   `json:"async" help:"run no tick, and do not check that the size is allowed"`
}

// ResizeResult has the size that Layout was given, as Window, and the size that it returned, as
// Screen.
type ResizeResult struct {
	Reply
	Window Size `json:"window"`
	Screen Size `json:"screen"`
}

// Window gives the window focus, takes it away, or presses its close button.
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

// Drop drops files or folders on the window. The engine's DroppedFiles has them for one tick.
type Drop struct {
	gesture[Ack]
	Path  []string `json:"path" arg:"rest" required:"true" help:"a file or folder to drop; may be repeated"`
	Async bool     `json:"async" help:"run no tick: the input starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Resize, ResizeResult]{
		Doc: catalog.Doc{
			Name:    "resize",
			Group:   catalog.GroupInput,
			Summary: "Set the window's size",
			Help: "This leaves fullscreen, and takes the one tick in which Layout sees the new size. It works on a\n" +
				"headless game too, and fails if the game's own size limits forbid the size.",
			Example: "ebipilot resize 800x600",
		},
		Traits: catalog.Traits{RunsTicks: true, Recorded: true},
		Check:  checkResize,
		Text:   resizeText,
	})
	catalog.Declare(catalog.Spec[Window, WindowResult]{
		Doc: catalog.Doc{
			Name:    "window",
			Group:   catalog.GroupInput,
			Summary: "Give the window focus, take it away, or press its close button",
			Help: "blur also releases the keys and buttons, and reset hands focus back to the real window. After close,\n" +
				"the game has one tick, and then ends unless it handles closing itself.",
			Example: "ebipilot window blur\n" +
				"ebipilot window close",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text:   windowText,
	})
	catalog.Declare(catalog.Spec[Drop, Ack]{
		Doc: catalog.Doc{
			Name:    "drop",
			Group:   catalog.GroupInput,
			Summary: "Drop files on the window",
			Help:    "DroppedFiles has them for one tick. In a script, paths are relative to the script.",
			Example: "ebipilot drop sprite.png levels/",
		},
		Traits:  catalog.Traits{RunsTicks: true},
		Check:   checkDrop,
		Prepare: prepareDrop,
		Text:    func(p Drop, _ Ack) string { return "OK: dropped " + strings.Join(p.Path, ", ") },
	})
}

// checkResize also moves a size from Size into Width and Height, so that the handler has only
// one form to read.
func checkResize(p *Resize) error {
	hasSize := p.Size != ""
	hasSides := p.Width != 0 || p.Height != 0
	if hasSize == hasSides {
		return catalog.Errorf("size", "resize takes a size, such as 800x600, or else a width and a height")
	}
	if hasSides {
		// The sides go through ParseSize so that both forms have the same limits and message.
		sides := Size{Width: p.Width, Height: p.Height}
		_, err := ParseSize(sides.String())
		return catalog.InField("width", err)
	}
	size, err := ParseSize(p.Size)
	if err != nil {
		return catalog.InField("size", err)
	}
	p.Size = ""
	p.Width, p.Height = size.Width, size.Height
	return nil
}

func resizeText(p Resize, r ResizeResult) string {
	if p.Async {
		return fmt.Sprintf("OK: resizing to %v", Size{Width: p.Width, Height: p.Height})
	}
	return fmt.Sprintf("OK: resized to %v; the screen is %v", r.Window, r.Screen)
}

func windowText(p Window, r WindowResult) string {
	if r.Exited {
		return "OK: window close; the game has exited"
	}
	return "OK: window " + string(p.Action)
}

func checkDrop(p *Drop) error {
	if len(p.Path) == 0 || slices.Contains(p.Path, "") {
		return catalog.Errorf("path", "drop needs a file or folder")
	}
	return nil
}

func prepareDrop(p *Drop) error {
	p.Path = slices.Clone(p.Path) // The caller's list must not change.
	for i := range p.Path {
		if err := makeAbsolute(&p.Path[i]); err != nil {
			return err
		}
	}
	return nil
}
