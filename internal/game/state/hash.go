package state

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// Scope says which of a game's state is hashed, as diff.Scope says which is compared. The zero
// value is all of it.
type Scope struct {
	Ignore, Only []expr.Pattern
	// NoExporters leaves the exporters uncalled, so that none of the game's code runs.
	NoExporters bool
}

// Hash returns the hash of what Whole would return, as far as that is in the scope. It reads the
// game's memory by a plan for each type, and builds nothing. Only one call may run at a time.
//
// It tells apart a few states that a comparison does not, such as an int 1 and a float 1 in an interface,
// or, within a scope, a shared value and an equal copy. It has no limits, so it keeps to the scope and
// to the game's own values even where Whole has a checksum.
func (g *Game) Hash(scope Scope) statetree.Hash {
	if g.hasher == nil {
		g.hasher = newHasher()
	}
	h := g.hasher
	h.start()
	defer h.finish()

	roots := g.ownRoots()
	if !scope.NoExporters {
		roots = append(roots, exportedRoots()...)
	}
	for _, pattern := range scope.Ignore {
		h.ignore(roots, pattern)
	}
	if len(scope.Only) == 0 {
		h.addRoots(roots)
	}
	for _, pattern := range scope.Only {
		h.addOnly(roots, pattern)
	}
	return statetree.Hash{Game: uint64(h.game.sum), Library: uint64(h.library.sum), Coverage: h.coverage}
}

// addRoots hashes each root that is not ignored.
func (h *hasher) addRoots(roots []root) {
	for _, r := range roots {
		if r.ignored {
			continue
		}
		h.game.sum = h.game.sum.withText(r.name)
		if r.err != nil {
			h.addFailure(r.err)
			continue
		}
		h.walk(func() { h.addReflected(r.value) })
	}
	h.endWalks()
}

// addOnly hashes the places that a pattern names, and all that they lead to.
func (h *hasher) addOnly(roots []root, pattern expr.Pattern) {
	found, err := h.find(roots, pattern)
	if err != nil {
		h.addFailure(err)
		return
	}
	if len(found.places) > 0 {
		h.cover(h.topicOf(pattern.Text))
	}
	h.game.sum = h.game.sum.with(uint64(found.route))
	h.walk(func() {
		h.shut(found)
		for _, p := range found.places {
			h.addReflected(p.value)
		}
	})
	h.endWalks()
	// A library's internals count if they are asked for by name.
	if slices.ContainsFunc(found.places, func(p match) bool { return p.inLibrary }) {
		h.game.sum = h.game.sum.with(uint64(h.library.sum))
	}
}

// walk hashes the values that begin adds, and all that they lead to. If any of that cannot be read,
// the error takes its place.
func (h *hasher) walk(begin func()) {
	gameSum := h.game.sum
	librarySum := h.library.sum
	err := guard(func() error {
		begin()
		h.openAll()
		return nil
	})
	if err == nil {
		return
	}
	h.game.sum = gameSum
	h.library.sum = librarySum
	// Some objects have a number and were never opened, and a later root may lead to them too.
	h.forgetObjects()
	h.addFailure(err)
}

func (h *hasher) addFailure(err error) {
	h.game.sum = h.game.sum.withText(err.Error())
	h.cover(h.topicOf(failureKind))
}
