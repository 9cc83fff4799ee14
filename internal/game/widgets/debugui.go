package widgets

import (
	"encoding/json"
	"image"
	"reflect"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// debugui keeps no widgets, only each window's drawing commands from the last Update. Its style
// cannot be changed, so a widget is known by the frames, icons and text that it draws.

func isDebugUI(v reflect.Value) bool {
	return isStruct(v, "Context", "rootContainers", "idToContainer")
}

func listDebugUI(context state.Cursor) []Widget {
	var widgets []Widget
	for _, window := range context.At("rootContainers").Elements() {
		if window.At("open").IsTrue() {
			widgets = append(widgets, listWindow(window)...)
		}
	}
	scale := context.At("scaleMinus1").Int() + 1
	for i, w := range widgets {
		widgets[i].Box = image.Rectangle{Min: w.Box.Min.Mul(scale), Max: w.Box.Max.Mul(scale)}
	}
	return widgets
}

func listWindow(at state.Cursor) []Widget {
	window := Widget{Kind: "Window", Path: at.Path.String(), Box: rectangleAt(at.At("layout.Bounds"))}
	rest := readMarks(at.At("commandList"), window.Box)
	if title, ok := rest.take(window.Box, titleMark); ok {
		window.Label = title.text
		window.Value = encode(!at.At("collapsed").IsTrue())
	}
	if at.At("collapsed").IsTrue() {
		window.Box.Max.Y = window.Box.Min.Y + titleHeight
	}
	widgets := []Widget{window}
	for len(rest) > 0 {
		first := rest[0]
		rest = rest[1:]
		w := Widget{Path: first.path, Depth: 1, Box: first.box}
		switch first.role {
		case buttonMark:
			rest.finishButton(&w)
		case fieldMark:
			rest.finishField(&w)
		case collapsedMark, expandedMark:
			rest.finishHeader(&w, first)
		case textMark:
			w.Kind = "Text"
			w.Label = first.text
		default:
			// The frame that this belongs to has been scrolled out of sight.
			continue
		}
		widgets = append(widgets, w)
	}
	return widgets
}

// finishButton reads the rest of a widget that starts with a button's frame.
func (m *marks) finishButton(w *Widget) {
	if icon, ok := m.take(w.Box, collapsedMark, expandedMark); ok {
		m.finishHeader(w, icon)
		return
	}
	text, hasText := m.take(w.Box, textMark)
	arrow, hasArrow := m.take(w.Box, upMark, downMark)
	w.Kind = "Button"
	switch {
	case hasText && hasArrow:
		w.Kind = "Dropdown"
		w.Value = encode(text.text)
	case hasArrow && arrow.role == upMark:
		w.Label = "up"
	case hasArrow:
		w.Label = "down"
	default:
		w.Label = text.text
	}
}

// finishHeader reads a header or a tree's node, which cannot be told apart under the cursor.
func (m *marks) finishHeader(w *Widget, icon mark) {
	w.Kind = "Header"
	w.Value = encode(icon.role == expandedMark)
	m.takeLabel(w, icon.box)
}

// finishField reads the rest of a widget that starts with a sunken frame.
func (m *marks) finishField(w *Widget) {
	if w.Box.Dx() == lineHeight {
		_, checked := m.take(w.Box, checkMark)
		w.Kind = "Checkbox"
		w.Value = encode(checked)
		m.takeLabel(w, w.Box)
		return
	}
	_, hasThumb := m.take(w.Box, buttonMark)
	text, _ := m.take(w.Box, textMark)
	w.Kind = "TextField"
	w.Value = encode(text.text)
	if !hasThumb {
		return
	}
	w.Kind = "Slider"
	if _, err := strconv.ParseFloat(text.text, 64); err == nil && json.Valid([]byte(text.text)) {
		w.Value = json.RawMessage(text.text)
	}
}

// takeLabel gives a widget the text that starts just to the right of a box, if that comes next.
func (m *marks) takeLabel(w *Widget, box image.Rectangle) {
	beside := image.Rect(box.Max.X, box.Min.Y, box.Max.X+padding+1, box.Max.Y)
	if text, ok := m.take(beside, textMark); ok {
		w.Label = text.text
		if !text.box.Min.In(w.Box) {
			w.Box = w.Box.Union(text.box)
		}
	}
}
