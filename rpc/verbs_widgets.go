package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// widgetLimit is how many widgets are shown unless told otherwise.
const widgetLimit = 200

// Widgets lists the widgets of the game's ebitenui and debugui interfaces.
type Widgets struct {
	returns[WidgetsResult]
	Kind   string `json:"kind" help:"keep the widgets of this kind, such as Button, in any case"`
	Label  string `json:"label" help:"keep the widgets whose label has this text, in any case"`
	Hidden bool   `json:"hidden" help:"also list hidden widgets"`
	Limit  int    `json:"limit" min:"0" help:"how many widgets to show; 0 means 200"`
}

// WidgetsResult has the first of the widgets that matched, each before those inside it.
type WidgetsResult struct {
	Reply
	// Matched counts all that did.
	Matched int      `json:"matched"`
	Widgets []Widget `json:"widgets"`
	// Incomplete is set if the game's state was too big to be searched to its end.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Widget is one node of an interface's tree.
type Widget struct {
	// Kind is the name of its type, such as "Button".
	Kind string `json:"kind"`
	// Path is its state path. In debugui, that is of its first drawing command.
	Path string `json:"path"`
	// Depth is how many widgets it is inside.
	Depth int `json:"depth"`
	// X, Y, Width and Height are its box on the image that the interface is drawn onto.
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Label  string `json:"label,omitempty"`
	// Value is what the player has entered or chosen, for the kinds that have that.
	Value json.RawMessage `json:"value,omitempty"`
	// Data is the CustomData of an ebitenui widget.
	Data     json.RawMessage `json:"data,omitempty"`
	Disabled bool            `json:"disabled,omitempty"`
	Focused  bool            `json:"focused,omitempty"`
	Hidden   bool            `json:"hidden,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Widgets, WidgetsResult]{
		Doc: catalog.Doc{
			Name:    "widgets",
			Group:   catalog.GroupObserve,
			Summary: "List the widgets of an ebitenui or debugui interface",
			Help:    "Each comes with its kind, label, value, box and state path.",
			Example: "ebipilot widgets\n" +
				"ebipilot widgets --kind Button --label start",
		},
		Traits: catalog.Traits{ReadOnly: true, Unpatched: true},
		Check: func(p *Widgets) error {
			p.Limit = cmp.Or(p.Limit, widgetLimit)
			return nil
		},
		Text: widgetsText,
	})
}

func widgetsText(p Widgets, r WidgetsResult) string {
	lines := []string{"OK: " + words.Count(r.Matched, "widget")}
	isTree := p.Kind == "" && p.Label == ""
	if isTree && r.Matched == 0 {
		lines[0] += "; no interface of ebitenui or debugui in the game's state shows any"
	}
	for _, w := range r.Widgets {
		line := widgetText(w)
		if isTree {
			line = strings.Repeat("  ", w.Depth) + line
		}
		lines = append(lines, line)
	}
	if len(r.Widgets) < r.Matched {
		lines = append(lines, fmt.Sprintf("… %d of %d shown; --limit shows more", len(r.Widgets), r.Matched))
	}
	if r.Incomplete {
		lines = append(lines, "… the game's state is too big to search to its end, so an interface may be missing")
	}
	return strings.Join(lines, "\n")
}

func widgetText(w Widget) string {
	text := w.Kind
	if w.Label != "" {
		text += fmt.Sprintf(" %q", w.Label)
	}
	if w.Value != nil {
		text += " = " + string(w.Value)
	}
	text += fmt.Sprintf(" %dx%d at %d,%d", w.Width, w.Height, w.X, w.Y)
	if w.Disabled {
		text += ", disabled"
	}
	if w.Focused {
		text += ", focused"
	}
	if w.Hidden {
		text += ", hidden"
	}
	if w.Data != nil {
		text += ", data " + string(w.Data)
	}
	return text + "  " + w.Path
}
