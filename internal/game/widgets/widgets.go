// Package widgets lists the widgets of ebitenui and debugui from a game's state. It knows the
// libraries by their types' names and fields, and calls none of their methods, as even their
// getters create and lay out widgets.
package widgets

import (
	"encoding/json"
	"image"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// Widget is one node of a tree.
type Widget struct {
	Kind string
	Path string
	// Depth is how many widgets it is inside.
	Depth int
	Box   image.Rectangle
	Label string
	// Value and Data are JSON, or nil if the widget has none. Data is what the game has attached to it.
	Value    json.RawMessage
	Data     json.RawMessage
	Disabled bool
	Focused  bool
	// Hidden is true if the widget, or one that it is inside, is not drawn.
	Hidden bool
}

// List returns the widgets of every interface in a game's state, each before those inside it.
// cut reports whether the state was too big to be searched to its end.
func List(root any) (widgets []Widget, cut bool, err error) {
	// The libraries' own references, as to the focused widget, make for paths that do not last.
	searched, err := state.Search(root, isOfLibrary, isOfLibrary)
	if err != nil {
		return nil, false, err
	}
	err = state.Guard(func() {
		tree := newEbitenUITree(root, searched.Found)
		listed := map[identity]bool{}
		for _, each := range searched.Found {
			id := identify(each.Value)
			if listed[id] {
				continue
			}
			listed[id] = each.Value.CanAddr()
			switch {
			case isEbitenUI(each.Value):
				widgets = append(widgets, tree.list(each)...)
			case isDebugUI(each.Value):
				widgets = append(widgets, listDebugUI(each)...)
			}
		}
	})
	return widgets, searched.Cut, err
}

func isOfLibrary(v reflect.Value) bool { return isEbitenUI(v) || isEbitenUIWidget(v) || isDebugUI(v) }

// isStruct reports whether v is a struct of some name that has all of some fields.
func isStruct(v reflect.Value, name string, fields ...string) bool {
	if v.Kind() != reflect.Struct || v.Type().Name() != name {
		return false
	}
	for _, field := range fields {
		if _, ok := v.Type().FieldByName(field); !ok {
			return false
		}
	}
	return true
}

// identity tells structs apart. The type matters as a struct shares its address with its first field.
type identity struct {
	address uintptr
	typ     reflect.Type
}

// identify returns zero for a value that has no address.
func identify(v reflect.Value) identity {
	if !v.CanAddr() {
		return identity{}
	}
	return identity{address: v.UnsafeAddr(), typ: v.Type()}
}

func pointAt(c state.Cursor) image.Point { return image.Pt(c.At("X").Int(), c.At("Y").Int()) }

func rectangleAt(c state.Cursor) image.Rectangle {
	return image.Rectangle{Min: pointAt(c.At("Min")), Max: pointAt(c.At("Max"))}
}

func encode[T bool | string](value T) json.RawMessage {
	// Neither type can fail.
	data, _ := json.Marshal(value)
	return data
}
