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
	// buried is true under a field that an overview folds, unless the value there is the game's.
	buried bool
}

func (pl place) path() Path {
	if pl.start != nil {
		return *pl.start
	}
	return pl.parent.path().child(pl.segment)
}

// lookFunc is shown each place and its value. It returns false to end the search.
type lookFunc func(pl place, v value) bool

// search goes through values breadth first, so that shorter paths come first. It leaves the buried
// ones for last, and does not look into a blob unless it starts there.
type search struct {
	look lookFunc
	// isClosed, if set, picks the values that are looked at but not into.
	isClosed func(reflect.Value) bool
	// queue has the places whose children have yet to be looked at.
	queue []*place
	// buried is queue for the buried places. They are not in queued until their turn comes, as one
	// of the game's own paths may yet lead to them.
	buried []*place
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
	for parent := s.next(); parent != nil && !s.cut; parent = s.next() {
		inPair := parent.value.Type() == pairType
		eachChild(parent.value, func(next item) bool {
			child := slot{value: next.value, internal: next.folded, inPair: inPair}
			s.visit(place{item: next, parent: parent, buried: child.isInternal(parent.buried)})
			return !s.cut
		})
	}
}

// next takes the next place to open off its queue. It returns nil if there is none.
func (s *search) next() *place {
	if len(s.queue) > 0 {
		first := s.queue[0]
		s.queue = s.queue[1:]
		return first
	}
	for len(s.buried) > 0 {
		first := s.buried[0]
		s.buried = s.buried[1:]
		if s.isNew(first.value) {
			return first
		}
	}
	return nil
}

// isNew reports whether a value has not been in queued, and puts it there.
func (s *search) isNew(composite reflect.Value) bool {
	id, ok := identify(composite)
	if !ok {
		return true
	}
	was := s.queued[id]
	s.queued[id] = true
	return !was
}

// visit looks at one place, and queues it if it may have children.
func (s *search) visit(pl place) {
	v := valueOf(pl.value)
	s.looked++
	if s.looked > searchBudget || !s.look(pl, v) {
		s.cut = true
		return
	}
	if v.kind == compositeKind && (pl.start != nil || !isBlob(v.composite)) {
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
	if !pl.buried && !s.isNew(composite) {
		return
	}
	// Only this copy goes to the heap, so a value that was queued before costs nothing.
	queued := pl
	queued.value = composite
	if pl.buried {
		s.buried = append(s.buried, &queued)
	} else {
		s.queue = append(s.queue, &queued)
	}
}
