// Package statetree renders a game's state as an indented tree.
//
// The state is JSON with markers in it. A marker is an object whose one member has a name that
// starts with "$", and it stands for something that JSON cannot hold or that a limit has cut.
package statetree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

const (
	// treeWidth is how long a value may be and still share its name's line.
	treeWidth = 72
	// treeIndent is added for each level of the tree.
	treeIndent = "  "
	// moreName names the marker for a value that was not opened. It also names the last member
	// of an object or a list that was cut short, whose value is how many more there are.
	moreName = "$more"
)

// Lines renders a value, followed by the variables of each package, with main first.
func Lines(value json.RawMessage, packages map[string]json.RawMessage) []string {
	var t tree
	if members, ok := childrenOf(value); ok {
		t.addMembers("", members)
	} else {
		t.addLine(inlineText(value))
	}

	var names []string
	for name := range packages {
		names = append(names, name)
	}
	slices.Sort(names)
	// Package main is the likeliest to have the game's state, and others, such as assets, can be long.
	if i := slices.Index(names, "main"); i > 0 {
		names = slices.Concat(names[i:i+1], names[:i], names[i+1:])
	}
	for _, name := range names {
		variables, _ := childrenOf(packages[name])
		t.addLine(name + " (package):")
		t.addMembers(treeIndent, variables)
	}
	return t.lines
}

// tree collects the lines of a tree.
type tree struct{ lines []string }

func (t *tree) addLine(line string) { t.lines = append(t.lines, line) }

// addMembers adds a line for each member. One that is too long for a line gets its own members
// on the lines below.
func (t *tree) addMembers(indent string, members []catalog.Member) {
	for _, m := range members {
		text := inlineText(m.Value)
		children, hasChildren := childrenOf(m.Value)
		switch {
		case m.Name == moreName:
			t.addLine(indent + "… " + text + " more")
		case hasChildren && len(text) > treeWidth:
			t.addLine(strings.TrimSuffix(indent+m.Name+": "+typeOf(m.Value), " "))
			t.addMembers(indent+treeIndent, children)
		default:
			t.addLine(indent + m.Name + ": " + text)
		}
	}
}

// childrenOf returns the members of an object, or the elements of a list. The last of them may
// be a count named moreName. ok is false for a marker and for any other kind of value.
func childrenOf(value json.RawMessage) (members []catalog.Member, ok bool) {
	value = unlabel(value).Value
	switch value[0] {
	case '[':
		return elementsOf(value)
	case '{':
		if _, isMarker := parseMarker(value); isMarker {
			return nil, false
		}
		members, err := catalog.Members(value)
		return members, err == nil
	}
	return nil, false
}

// elementsOf returns the elements of a list, named "[0]", "[1]" and so on.
func elementsOf(list json.RawMessage) (members []catalog.Member, ok bool) {
	var elements []json.RawMessage
	if err := json.Unmarshal(list, &elements); err != nil {
		return nil, false
	}
	for i, element := range elements {
		members = append(members, catalog.Member{Name: fmt.Sprintf("[%d]", i), Value: element})
	}
	// A last element that is a "$more" marker counts the rest of the list. But if it is alone, or
	// the one before it is such a marker too, it is taken for an element that was not opened.
	last := len(elements) - 1
	if last > 0 && isMoreMarker(elements[last]) && !isMoreMarker(unlabel(elements[last-1]).Value) {
		members[last], _ = parseMarker(elements[last])
	}
	return members, true
}

func isMoreMarker(value json.RawMessage) bool {
	marker, ok := parseMarker(value)
	return ok && marker.Name == moreName
}

// parseMarker returns the one member of a value that is a marker.
func parseMarker(value json.RawMessage) (marker catalog.Member, ok bool) {
	if !bytes.HasPrefix(value, []byte(`{"$`)) {
		return catalog.Member{}, false
	}
	members, err := catalog.Members(value)
	if err != nil || len(members) != 1 {
		return catalog.Member{}, false
	}
	return members[0], true
}

// inlineText renders a value on one line.
func inlineText(value json.RawMessage) string {
	if marker, ok := parseMarker(value); ok {
		return markerText(marker)
	}
	members, ok := childrenOf(value)
	if !ok {
		return string(value)
	}
	isObject := value[0] == '{'
	parts := make([]string, len(members))
	for i, m := range members {
		text := inlineText(m.Value)
		switch {
		case m.Name == moreName:
			parts[i] = "… " + text + " more"
		case isObject:
			parts[i] = m.Name + ": " + text
		default:
			parts[i] = text
		}
	}
	if isObject {
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}

func markerText(marker catalog.Member) string {
	text := strings.Trim(string(marker.Value), `"`)
	switch marker.Name {
	case moreName:
		return "…"
	case labelName:
		return labelsIn(marker).text()
	case "$opaque", "$float", "$complex":
		return "<" + text + ">"
	case "$folded":
		return "<" + text + " …>"
	case "$string":
		var long struct {
			Start  json.RawMessage
			Length int
		}
		if json.Unmarshal(marker.Value, &long) == nil {
			return fmt.Sprintf("%s… (%d bytes)", long.Start, long.Length)
		}
	}
	return "<" + strings.TrimPrefix(marker.Name, "$") + " " + text + ">"
}
