package diff

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// Scope says which of a game's state is compared. The zero value is all of it. Each path is an [expr.Pattern].
type Scope struct {
	// Ignore has paths that are left out. A value that another path leads to as well still counts there.
	Ignore []string
	// Only, unless it is empty, has the paths that are compared in place of the whole state.
	Only []string
	// SkipEmbedded leaves out the files in each embed.FS. They are part of a build, and one that has been
	// edited would fill the list of changes with the bytes of its hash.
	SkipEmbedded bool
}

// match is a place that a pattern names.
type match struct {
	value *value
	at    *trail
	// ancestors has the values on the way there.
	ancestors []*value
	// isInside is true if value is a checksum, and the place would be somewhere inside it.
	isInside bool
}

// allRoots returns the roots that are not ignored.
func (s *wholeState) allRoots() []match {
	var matches []match
	for _, root := range s.roots.children {
		if !root.ignored {
			matches = append(matches, match{value: root, at: &trail{name: root.name}})
		}
	}
	return matches
}

// targets is find, with each link replaced by what it leads to, where that is written out.
func (s *wholeState) targets(pattern expr.Pattern) []match {
	matches := s.find(pattern)
	for i, m := range matches {
		matches[i].value = cmp.Or(s.follow(m.value), m.value)
	}
	return matches
}

// find returns the places that a pattern names.
func (s *wholeState) find(pattern expr.Pattern) []match {
	if pattern.Exporter != "" {
		return s.findUnder("@"+pattern.Exporter, pattern.Segments)
	}
	if matches := s.findUnder("", pattern.Segments); matches != nil {
		return matches
	}
	return s.findUnder(pattern.Segments[0], pattern.Segments[1:])
}

func (s *wholeState) findUnder(root string, segments []string) []match {
	start := s.roots.member(root)
	if start == nil {
		return nil
	}
	matches := []match{{value: start, at: &trail{name: root}}}
	for _, segment := range segments {
		var deeper []match
		for _, m := range matches {
			deeper = append(deeper, s.step(m, segment)...)
		}
		matches = deeper
	}
	return matches
}

// step returns the places that one more segment leads to.
func (s *wholeState) step(from match, segment string) []match {
	parent := s.follow(from.value)
	if parent == nil || parent.isChecksum() {
		from.isInside = true
		return []match{from}
	}
	ancestors := append(slices.Clip(from.ancestors), parent)
	var matches []match
	for _, child := range parent.childrenAt(segment) {
		matches = append(matches, match{
			value:     child,
			at:        &trail{parent: from.at, name: child.name, isIndex: child.isElement},
			ancestors: ancestors,
		})
	}
	last := len(parent.children) - 1
	if matches == nil && last >= 0 && parent.children[last].isRest() {
		return []match{{value: parent.children[last], at: from.at, ancestors: ancestors, isInside: true}}
	}
	return matches
}

// childrenAt returns the children that a segment names. As in a path, an exact name wins over one
// that differs in case.
func (v *value) childrenAt(segment string) []*value {
	if segment == expr.AnySegment {
		return v.children
	}
	if index, err := strconv.Atoi(segment); err == nil && v.isList() {
		return v.elementAt(index)
	}
	if exact := v.member(segment); exact != nil {
		return []*value{exact}
	}
	i := slices.IndexFunc(v.children, func(child *value) bool { return strings.EqualFold(child.name, segment) })
	if i < 0 {
		return nil
	}
	return v.children[i : i+1]
}

// elementAt returns the element at an index, if it is written out. A negative index counts from the end.
func (v *value) elementAt(index int) []*value {
	written := len(v.children)
	isCut := written > 0 && v.children[written-1].isRest()
	if isCut {
		written--
	} else if index < 0 {
		index += written
	}
	if index < 0 || index >= written {
		return nil
	}
	return v.children[index : index+1]
}

func (v *value) member(name string) *value {
	i := slices.IndexFunc(v.children, func(child *value) bool { return child.name == name })
	if i < 0 {
		return nil
	}
	return v.children[i]
}

// ignore marks the places that a pattern names. A checksum has more in it than was named, so it still counts.
func (s *wholeState) ignore(pattern expr.Pattern) {
	for _, m := range s.find(pattern) {
		if !m.isInside {
			m.value.ignored = true
		}
	}
}
