package state

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// side is what Whole keeps apart for the game's values and for its libraries' internals. So a
// cache that has grown changes neither which of the game's values are written out, nor where.
type side struct {
	budget  int
	visited *visited
}

// comparedChild is child for Whole. It marks each place at which a library's internals begin,
// and each at which the game's values begin again among them.
func (w *writer) comparedChild(segment string, s slot, depth int) {
	a := w.abridger
	outer := a.label
	a.label = outer.Child(segment)
	w.enter(segment)
	inLibrary := s.isInternal(a.inLibrary)
	if inLibrary == a.inLibrary {
		w.value(s.value, depth+1)
	} else {
		w.onOtherSide(s.value, depth+1)
	}
	w.leave()
	a.label = outer
}

// onOtherSide writes v inside the marker that says whose it is.
func (w *writer) onOtherSide(v reflect.Value, depth int) {
	marker := statetree.LibraryMarker
	if w.abridger.inLibrary {
		marker = statetree.GameMarker
	}
	w.changeSides()
	// A value that cannot be read ends only the root that it is in.
	defer w.changeSides()
	w.raw("{")
	w.key(marker)
	w.value(v, depth)
	w.raw("}")
}

func (w *writer) changeSides() {
	a := w.abridger
	left := side{budget: w.budget, visited: a.visited}
	w.budget = a.other.budget
	a.visited = a.other.visited
	a.other = left
	a.inLibrary = !a.inLibrary
}
