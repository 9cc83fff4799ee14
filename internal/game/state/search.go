package state

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/game/registry"
)

// searchBudget is how many values a search looks at.
const searchBudget = 2_000_000

// place is a value that a search has reached, with the way to it. Few places are ever
// reported, so a path is made only on demand.
type place struct {
	item
	// parent is the place that holds this one. It is nil for a start.
	parent *place
	// start is set, in place of parent, for a value at which the search began.
	start *Path
}

func (pl place) path() Path {
	if pl.start != nil {
		return *pl.start
	}
	return pl.parent.path().child(pl.segment)
}

// lookFunc is shown each place and its value. It returns false to end the search.
type lookFunc func(pl place, v value) bool

// search goes through values breadth first, so that shorter paths come first.
type search struct {
	look lookFunc
	// isClosed, if set, picks the values that are looked at but not into.
	isClosed func(reflect.Value) bool
	// queue has the places whose children have yet to be looked at.
	queue []*place
	// queued has the values that have been in queue, so that none is opened twice.
	queued map[identity]bool
	// looked counts the values so far, against searchBudget.
	looked int
	// cut is true once look has returned false or the budget is spent.
	cut bool
}

// searchUnder shows look the value at p and all that are under it. cut reports whether it
// stopped before the end.
func (p Path) searchUnder(root any, look lookFunc) (cut bool, err error) {
	return p.searchOutside(root, nil, look)
}

// searchOutside is searchUnder, except for what lies under a value that isClosed picks.
func (p Path) searchOutside(root any, isClosed func(reflect.Value) bool, look lookFunc) (cut bool, err error) {
	s := search{look: look, isClosed: isClosed, queued: map[identity]bool{}}
	err = guard(func() error {
		if err := s.startAt(root, p); err != nil {
			return err
		}
		for _, other := range p.otherStarts(root) {
			// An exporter that fails does not keep the rest from being searched.
			_ = s.startAt(root, other)
		}
		s.run()
		return nil
	})
	return s.cut, err
}

// otherStarts returns the packages and the exporters, if p is the root of a Game.
func (p Path) otherStarts(root any) []Path {
	game, ok := root.(*Game)
	if !ok || p.Exporter != "" || len(p.Segments) > 0 {
		return nil
	}
	var starts []Path
	for _, name := range game.Packages() {
		starts = append(starts, p.child(name))
	}
	for _, name := range registry.ExporterNames() {
		starts = append(starts, p.In(name))
	}
	return starts
}

func (s *search) startAt(root any, start Path) error {
	v, err := start.resolve(root)
	if err != nil {
		return err
	}
	s.visit(place{item: item{value: v}, start: &start})
	return nil
}

func (s *search) run() {
	for len(s.queue) > 0 && !s.cut {
		parent := s.queue[0]
		s.queue = s.queue[1:]
		eachChild(parent.value, func(next item) bool {
			s.visit(place{item: next, parent: parent})
			return !s.cut
		})
	}
}

// visit looks at one place, and queues it if it may have children.
func (s *search) visit(pl place) {
	v := valueOf(pl.value)
	s.looked++
	if s.looked > searchBudget || !s.look(pl, v) {
		s.cut = true
		return
	}
	if v.kind == compositeKind {
		s.enqueue(pl, v.composite)
	}
}

// enqueue queues a place, whose value is composite once it is unwrapped.
func (s *search) enqueue(pl place, composite reflect.Value) {
	if s.isClosed != nil && s.isClosed(composite) {
		return
	}
	if variables, ok := captured(composite); ok {
		composite = variables
	}
	if id, ok := identify(composite); ok {
		if s.queued[id] {
			return
		}
		s.queued[id] = true
	}
	// Only this copy goes to the heap, so a value that was queued before costs nothing.
	queued := pl
	queued.value = composite
	s.queue = append(s.queue, &queued)
}
