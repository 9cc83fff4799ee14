package rpc

import (
	"fmt"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// maxClipboard is how many characters a Clipboard may set.
const maxClipboard = 100_000

// Clipboard reads the virtual clipboard or, if Text is not nil, sets it. It runs no tick. A game
// reaches that clipboard through golang.design/x/clipboard or github.com/atotto/clipboard.
type Clipboard struct {
	returns[ClipboardResult]
	Text *string `json:"text" short:"t" arg:"rest" help:"the text to put on the clipboard; leave it out to read"`
}

// ClipboardResult has what the game last copied or [Clipboard] last set, whichever came later.
type ClipboardResult struct {
	Reply
	Text string `json:"text"`
	// ImageBytes is the size of the PNG file that the game has copied in place of text, if any.
	ImageBytes int `json:"image_bytes,omitempty"`
	// Warning says why the game might paste something else.
	Warning string `json:"warning,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Clipboard, ClipboardResult]{
		Doc: catalog.Doc{
			Name:    "clipboard",
			Group:   catalog.GroupInput,
			Summary: "Read what the game has copied, or set the text that it will paste",
			Help: "This is for a game that uses golang.design/x/clipboard or github.com/atotto/clipboard. It runs no tick\n" +
				"and presses no key. A headless game has a virtual clipboard from the start. A game in a window has\n" +
				"the real one until text is set here. This command never reads or changes the real clipboard.",
			Example: "ebipilot clipboard \"ABCD-1234\"\n" +
				"ebipilot input Ctrl+V\n" +
				"ebipilot clipboard",
		},
		Traits: catalog.Traits{Recorded: true},
		Check:  checkClipboard,
		Text:   clipboardText,
	})
}

func checkClipboard(p *Clipboard) error {
	if p.Text == nil {
		return nil
	}
	if !utf8.ValidString(*p.Text) {
		return catalog.Errorf("text", "text is not valid UTF-8")
	}
	if length := utf8.RuneCountInString(*p.Text); length > maxClipboard {
		return catalog.Errorf("text", "text may have at most %d characters, but has %d", maxClipboard, length)
	}
	return nil
}

func clipboardText(p Clipboard, r ClipboardResult) string {
	text := r.Text
	switch {
	case p.Text != nil:
		text = "OK: the clipboard is set"
	case r.ImageBytes > 0:
		text = fmt.Sprintf("(an image of %d bytes)", r.ImageBytes)
	}
	return withWarning(text, Ack{Warning: r.Warning})
}
