package state

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// wholeDepth is as deep as Whole writes values out. encoding/json reads ten times that.
const wholeDepth = 1000

// Whole returns all that paths can reach, for comparing one run of a game with
// another. Its members are the root as "", each package, each exporter as "@name", and
// last statetree.UnreadMember, which lists what could not be read.
//
// Unlike in a snapshot, a value that is reached twice is written once, and an address is
// left out. No limit cuts anything off: what lies beyond one is a checksum, and so is a
// long run of numbers or a long string. A library's internals are marked as such.
func (g *Game) Whole() json.RawMessage {
	w := wholeWriter()
	w.heap = currentHeap()
	w.raw("{")
	w.wholeMember("", g, Path{})
	for _, name := range g.Packages() {
		w.raw(",")
		w.wholeMember(name, g, Path{}.child(name))
	}
	for _, name := range registry.ExporterNames() {
		w.raw(",")
		w.wholeMember("@"+name, g, Path{Exporter: name})
	}
	g.noteUnreadPackages(&w.abridger.unread)
	w.raw(",")
	w.key(statetree.UnreadMember)
	w.raw(string(words.JSONOrNil(w.abridger.unread)))
	w.raw("}")
	return w.out
}

func wholeWriter() writer {
	return writer{
		limits:    Limits{Depth: wholeDepth, Items: math.MaxInt},
		budget:    maxBudget,
		comparing: true,
		abridger: &abridger{
			visited: newVisited(),
			other:   side{budget: maxBudget, visited: newVisited()},
			unread:  unreadList{},
		},
	}
}

// wholeMember writes the value at a path as a member of Whole. If it cannot be read, an
// "$error" marker takes the place of whatever was written of it.
func (w *writer) wholeMember(name string, g *Game, path Path) {
	w.key(name)
	start := len(w.out)
	w.at = path
	w.abridger.label = statetree.Label(0).Child(name)
	err := guard(func() error {
		v, err := path.resolve(g)
		if err != nil {
			return err
		}
		w.value(v, 0)
		return nil
	})
	if err != nil {
		w.out = w.out[:start]
		w.marker("$error", err.Error())
		w.abridger.unread.add("reading it failed", path)
	}
}

// noteUnreadPackages lists the package variables that no path reaches.
func (g *Game) noteUnreadPackages(unread *unreadList) {
	if g.loadErr != nil {
		unread.add("package variables, which could not be listed", Path{}.child("main"))
	}
	var hidden []string
	for name := range g.packages {
		if g.hasField(name) {
			hidden = append(hidden, name)
		}
	}
	slices.Sort(hidden)
	for _, name := range hidden {
		unread.add("package with a field's name", Path{}.child(name))
	}
}

// unreadIn lists what a comparison within this process cannot read of v, the value at a path.
func unreadIn(v reflect.Value, at Path) []statetree.Unread {
	w := wholeWriter()
	w.at = at
	w.at.Segments = slices.Clone(at.Segments)
	w.abridger.withAddresses = true
	err := guard(func() error {
		w.value(v, 0)
		return nil
	})
	if err != nil {
		w.abridger.unread.add("reading it failed", at)
	}
	return w.abridger.unread
}
