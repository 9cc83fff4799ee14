package statetree

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// Flat renders values as one line for each leaf, as in "player.pos.x = 3". A change to one
// value then changes one line, and that line says where the value is.
type Flat struct {
	// Read returns the whole value at a path, or with shallow its first level, in which the rest is marked as cut.
	Read func(at expr.Path, shallow bool) (json.RawMessage, error)
	// Types has, by path, the types behind the interfaces that have been read. Each gets a line,
	// as in "type(scene) = Title".
	Types map[string]string
	// Ignore names the values to leave out. They are never read, so they may be of any size.
	Ignore []expr.Pattern
}

// Lines renders the value at a path.
func (f Flat) Lines(at expr.Path) ([]string, error) {
	if f.ignores(at) {
		return nil, nil
	}
	shallow := slices.ContainsFunc(f.Ignore, func(pattern expr.Pattern) bool { return agree(pattern, at) })
	value, err := f.Read(at, shallow)
	if err != nil {
		return nil, err
	}
	return f.render(at, value, shallow)
}

func (f Flat) render(at expr.Path, value json.RawMessage, shallow bool) ([]string, error) {
	path := at.String()
	var lines []string
	if name := f.Types[path]; name != "" {
		lines = append(lines, "type("+path+") = "+name)
	}
	members := membersOf(value)
	if len(members) == 0 {
		return append(lines, path+" = "+inlineText(value)), nil
	}
	for _, m := range members {
		inner, err := f.renderMember(at.Child(m.Name), m.Value, shallow)
		if err != nil {
			return nil, err
		}
		lines = append(lines, inner...)
	}
	return lines, nil
}

func (f Flat) renderMember(at expr.Path, value json.RawMessage, shallow bool) ([]string, error) {
	if f.ignores(at) {
		return nil, nil
	}
	if shallow && isMoreMarker(value) {
		return f.Lines(at)
	}
	return f.render(at, value, shallow)
}

// membersOf returns the members of an object, or the elements of a list with their indexes for names.
func membersOf(value json.RawMessage) []catalog.Member {
	var elements []json.RawMessage
	if value[0] != '[' || json.Unmarshal(value, &elements) != nil {
		members, _ := childrenOf(value)
		return members
	}
	members := make([]catalog.Member, len(elements))
	for i, element := range elements {
		members[i] = catalog.Member{Name: strconv.Itoa(i), Value: element}
	}
	return members
}

// ignores reports whether a pattern names the value at a path, or one that holds it.
func (f Flat) ignores(at expr.Path) bool {
	return slices.ContainsFunc(f.Ignore, func(pattern expr.Pattern) bool {
		return len(pattern.Segments) <= len(at.Segments) && agree(pattern, at)
	})
}

// agree reports whether a pattern and a path are the same as far as both go.
func agree(pattern expr.Pattern, at expr.Path) bool {
	for i, segment := range pattern.Segments[:min(len(pattern.Segments), len(at.Segments))] {
		if segment != expr.AnySegment && segment != at.Segments[i] {
			return false
		}
	}
	return pattern.Exporter == at.Exporter
}
