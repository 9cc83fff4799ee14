package state

import (
	"reflect"
	"strconv"
	"strings"
)

// Cursor is one of the game's values with its path, for packages that know what such values mean.
// It may be used only under Guard. A Cursor that leads nowhere reads as zero, so that a chain of
// steps needs one check at most.
type Cursor struct {
	Path Path
	// Value has no pointer or interface around it. It is the zero Value for nil or for nothing.
	Value reflect.Value
}

// Guard runs read, which may use the game's values, and turns a panic or a fault in it into an error.
func Guard(read func()) error {
	return guard(func() error {
		read()
		return nil
	})
}

// Searched is what Search has found.
type Searched struct {
	// Found has the shortest path first.
	Found []Cursor
	// Looked is how many values the search went through.
	Looked int
	// Cut is true if the state was too big to go through.
	Cut bool
}

// Search finds the structs, lists and maps that wanted picks, under all of a game's roots. It does
// not look into those that isClosed, which may be nil, picks.
func Search(root any, wanted, isClosed func(reflect.Value) bool) (s Searched, err error) {
	look := func(pl place, v value) bool {
		s.Looked++
		if v.kind == compositeKind && wanted(v.composite) {
			s.Found = append(s.Found, Cursor{Path: pl.path(), Value: v.composite})
		}
		return true
	}
	s.Cut, err = Path{}.searchOutside(root, isClosed, look)
	return s, err
}

// At follows field names that have dots between them. For "" it returns c.
func (c Cursor) At(fields string) Cursor {
	if fields == "" {
		return c
	}
	for _, name := range strings.Split(fields, ".") {
		next, _ := child(c.Value, name)
		c = Cursor{Path: c.Path.child(name), Value: unwrap(next)}
	}
	return c
}

// Exists reports whether c leads to a value that is not nil.
func (c Cursor) Exists() bool { return c.Value.IsValid() }

// Elements returns the elements of a list, and nothing for any other value.
func (c Cursor) Elements() []Cursor {
	if !isList(c.Value) {
		return nil
	}
	elements := make([]Cursor, c.Value.Len())
	for i := range elements {
		elements[i] = c.At(strconv.Itoa(i))
	}
	return elements
}

// Int returns an integer of any type, and 0 for any other value.
func (c Cursor) Int() int {
	switch {
	case c.Value.CanInt():
		return int(c.Value.Int())
	case c.Value.CanUint():
		return int(c.Value.Uint())
	}
	return 0
}

// Text returns a string, and "" for any other value.
func (c Cursor) Text() string {
	if c.Value.Kind() != reflect.String {
		return ""
	}
	return c.Value.String()
}

// IsTrue reports whether the value is the boolean true.
func (c Cursor) IsTrue() bool { return c.Value.Kind() == reflect.Bool && c.Value.Bool() }
