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
func (g *Game) Whole() json.RawMessage { return g.whole(wholeWriter()) }

// WholeWithMapsMarked is Whole for comparing two builds, where a struct may gain or lose a field, but a
// map's keys count. Each map that is written as an object ends with a statetree.MapMember.
func (g *Game) WholeWithMapsMarked() json.RawMessage {
	w := wholeWriter()
	w.marksMaps = true
	return g.whole(w)
}

func (g *Game) whole(w writer) json.RawMessage {
	w.heap = currentHeap()
	w.raw("{")
	for i, r := range g.roots() {
		w.commaBefore(i)
		w.wholeMember(r)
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

// root is a member of a whole state: the game's value, a package or an exporter's value.
type root struct {
	name  string
	path  Path
	value reflect.Value
	// err says why there is no value.
	err error
	// ignored is true if a scope leaves all of it out.
	ignored bool
}

// roots calls the exporters, and returns the roots in order.
func (g *Game) roots() []root { return append(g.ownRoots(), exportedRoots()...) }

// ownRoots returns the game's value and its packages.
func (g *Game) ownRoots() []root {
	packages := g.Packages()
	roots := make([]root, 0, 1+len(packages))
	roots = append(roots, root{value: reflect.ValueOf(g.Value)})
	for _, name := range packages {
		roots = append(roots, root{name: name, path: Path{}.child(name), value: g.packages[name]})
	}
	return roots
}

// exportedRoots calls the exporters.
func exportedRoots() []root {
	var roots []root
	for _, name := range registry.ExporterNames() {
		exported := root{name: "@" + name, path: Path{Exporter: name}}
		exported.err = guard(func() (err error) {
			exported.value, err = exported.path.exporterRoot()
			return err
		})
		roots = append(roots, exported)
	}
	return roots
}

// wholeMember writes a root as a member of Whole. If it cannot be read, an "$error" marker takes
// the place of whatever was written of it.
func (w *writer) wholeMember(r root) {
	w.key(r.name)
	start := len(w.out)
	w.at = r.path
	w.abridger.label = statetree.Label(0).Child(r.name)
	err := r.err
	if err == nil {
		err = guard(func() error {
			w.value(r.value, 0)
			return nil
		})
	}
	if err != nil {
		w.out = w.out[:start]
		w.marker("$error", err.Error())
		w.abridger.unread.add(failureKind, r.path)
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
		w.abridger.unread.add(failureKind, at)
	}
	return w.abridger.unread
}
