package widgets

import (
	"encoding/json"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// kind says in which fields one of ebitenui's types keeps what is listed of it.
type kind struct {
	// base leads to the Widget, which has the box.
	base  string
	label string
	value string
	// focus leads to the flag for having the focus, if that is not the field "focused".
	focus string
	// children lead to widgets or lists of them. The parts that a widget is made of, such as a
	// slider's handle, are left out.
	children []string
}

var kinds = map[string]kind{
	"Button":    {base: "widget", label: "text.Label"},
	"Checkbox":  {base: "widget", label: "label.Label"},
	"Container": {base: "widget", children: []string{"children"}},
	"ComboButton": {
		base:     "button.widget",
		label:    "button.text.Label",
		focus:    "button.focused",
		children: []string{"content"},
	},
	"FlipBook": {base: "container.widget", children: []string{"container.children"}},
	"Graphic":  {base: "widget"},
	"Label":    {base: "text.widget", label: "Label"},
	"List":     {base: "container.widget", value: "selectedEntry", children: []string{"buttons"}},
	"ListComboButton": {
		base:     "button.button.button.widget",
		label:    "button.button.button.text.Label",
		value:    "button.selectedEntry",
		focus:    "button.button.button.focused",
		children: []string{"button.button.content"},
	},
	"Panel":           {base: "widget", children: []string{"children"}},
	"ProgressBar":     {base: "widget", value: "current"},
	"ScrollContainer": {base: "widget", children: []string{"content"}},
	"SelectComboButton": {
		base:     "button.button.widget",
		label:    "button.button.text.Label",
		value:    "selectedEntry",
		focus:    "button.button.focused",
		children: []string{"button.content"},
	},
	"Slider":     {base: "widget", value: "Current", focus: "handle.focused"},
	"TabBook":    {base: "container.widget", value: "tab.label", children: []string{"container.children"}},
	"TabBookTab": {base: "widget", label: "label", children: []string{"children"}},
	"Text":       {base: "widget", label: "Label"},
	"TextArea":   {base: "container.widget", value: "text.Label"},
	"TextInput":  {base: "widget", label: "placeholderText", value: "inputText"},
	"Window":     {base: "container.widget", children: []string{"container.children"}},
}

// These are values of ebitenui's WidgetState.
const (
	stateChecked = 1
	stateGreyed  = 2
)

// valueLimits keeps an entry of a list, which can be any of the game's values, to about a line.
var valueLimits = state.Limits{Depth: 1, Items: 20}

func isEbitenUI(v reflect.Value) bool {
	return isStruct(v, "UI", "Container", "windows", "inputLayerers")
}

func isBase(v reflect.Value) bool { return isStruct(v, "Widget", "Rect", "LayoutData", "Disabled") }

// isEbitenUIWidget tells the library's types from a game's own Button or Window by the field that
// they all initialise themselves with.
func isEbitenUIWidget(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return false
	}
	if _, known := kinds[v.Type().Name()]; !known {
		return false
	}
	field, ok := v.Type().FieldByName("init")
	return ok && field.Type.Kind() == reflect.Pointer && field.Type.Elem().Name() == "MultiOnce"
}

// ebitenUITree lists the widgets under ebitenui's UI values.
type ebitenUITree struct {
	root any
	// held has the shortest path of each widget that the game itself keeps.
	held map[identity]state.Path
	// seen has the widgets of the current UI so far, which ends a cycle.
	seen    map[identity]bool
	widgets []Widget
}

func newEbitenUITree(root any, found []state.Cursor) *ebitenUITree {
	t := &ebitenUITree{root: root, held: map[identity]state.Path{}}
	for _, each := range found {
		id := identify(each.Value)
		if _, known := t.held[id]; !known && each.Value.CanAddr() {
			t.held[id] = each.Path
		}
	}
	return t
}

func (t *ebitenUITree) list(ui state.Cursor) []Widget {
	t.widgets = nil
	t.seen = map[identity]bool{}
	t.add(ui.At("Container"), 0, false)
	for _, window := range ui.At("windows").Elements() {
		t.add(window, 0, false)
	}
	return t.widgets
}

// add lists a widget and those inside it.
func (t *ebitenUITree) add(at state.Cursor, depth int, hidden bool) {
	id := identify(at.Value)
	if at.Value.Kind() != reflect.Struct || t.seen[id] {
		return
	}
	t.seen[id] = at.Value.CanAddr()
	if path, ok := t.held[id]; ok {
		at.Path = path
	}
	w := Widget{Kind: at.Value.Type().Name(), Path: at.Path.String(), Depth: depth}
	inner, k := libraryPart(at)
	base := inner.At(k.base)
	w.Box = rectangleAt(base.At("Rect"))
	// The library itself attaches each tab to its button.
	if data := base.At("CustomData"); !isEbitenUIWidget(data.Value) {
		w.Data = t.snapshot(data)
	}
	w.Disabled = base.At("Disabled").IsTrue() || inner.At("Disabled").IsTrue()
	w.Focused = inner.At("focused").IsTrue() || inner.At(k.focus).IsTrue()
	w.Hidden = hidden || base.At("visibility").Int() != 0 || base.At("Visibility").Int() != 0
	w.Label = inner.At(k.label).Text()
	w.Value = t.valueOf(inner, k)
	t.widgets = append(t.widgets, w)

	hidesChildren := w.Hidden || isClosedCombo(inner)
	for _, fields := range k.children {
		children := inner.At(fields)
		// One of these two does nothing, as the field has either a widget or a list.
		t.add(children, depth+1, hidesChildren)
		for _, child := range children.Elements() {
			t.add(child, depth+1, hidesChildren)
		}
	}
}

// libraryPart returns a widget itself if its type is the library's. For a type of the game's it
// returns the first field that is a Widget or one of the library's widgets, which such a type is built on.
func libraryPart(at state.Cursor) (state.Cursor, kind) {
	if isEbitenUIWidget(at.Value) {
		return at, kinds[at.Value.Type().Name()]
	}
	for i := range at.Value.NumField() {
		name := at.Value.Type().Field(i).Name
		field := at.At(name)
		switch {
		case isBase(field.Value):
			return at, kind{base: name, children: []string{"children"}}
		case isEbitenUIWidget(field.Value):
			return field, kinds[field.Value.Type().Name()]
		}
	}
	return state.Cursor{}, kind{}
}

func isClosedCombo(at state.Cursor) bool {
	for _, fields := range []string{"ContentVisible", "button.ContentVisible", "button.button.ContentVisible"} {
		if open := at.At(fields); open.Exists() {
			return !open.IsTrue()
		}
	}
	return false
}

func (t *ebitenUITree) valueOf(at state.Cursor, k kind) json.RawMessage {
	if k.value != "" {
		return t.snapshot(at.At(k.value))
	}
	if !isStruct(at.Value, "Checkbox") && !at.At("ToggleMode").IsTrue() {
		return nil
	}
	checked := at.At("state").Int()
	if checked == stateGreyed {
		return encode("greyed")
	}
	return encode(checked == stateChecked)
}

// snapshot returns nil for nil, and for a value that cannot be read.
func (t *ebitenUITree) snapshot(at state.Cursor) json.RawMessage {
	if !at.Exists() {
		return nil
	}
	data, _, _ := at.Path.Snapshot(t.root, valueLimits)
	return data
}
