package rpc

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// treeWidth is how long a value may be and still share its name's line.
const treeWidth = 72

func treeText(r StateResult) string {
	t := tree{lines: []string{fmt.Sprintf("OK: state at tick %d", r.Tick)}}
	if children, ok := branches(r.Value); ok {
		t.add("", children)
	} else {
		t.lines = append(t.lines, inline(r.Value))
	}
	var packages []catalog.Member
	for name, value := range r.Packages {
		packages = append(packages, catalog.Member{Name: name, Value: value})
	}
	slices.SortFunc(packages, func(a, b catalog.Member) int { return strings.Compare(a.Name, b.Name) })
	for _, p := range packages {
		variables, _ := branches(p.Value)
		t.lines = append(t.lines, p.Name+" (package):")
		t.add("  ", variables)
	}
	if r.Truncated {
		t.lines = append(t.lines, "(… marks a cut; --path opens a part, and --depth and --limit show more)")
	}
	return strings.Join(t.lines, "\n")
}

type tree struct{ lines []string }

func (t *tree) add(indent string, members []catalog.Member) {
	for _, m := range members {
		text := inline(m.Value)
		switch children, opens := branches(m.Value); {
		case m.Name == "$more":
			t.lines = append(t.lines, indent+"… "+text+" more")
		case opens && len(text) > treeWidth:
			t.lines = append(t.lines, indent+m.Name+":")
			t.add(indent+"  ", children)
		default:
			t.lines = append(t.lines, indent+m.Name+": "+text)
		}
	}
}

// branches returns the members of an object or the elements of a list, of
// which the last may be a count named "$more". A marker has none.
func branches(value json.RawMessage) (members []catalog.Member, ok bool) {
	var list []json.RawMessage
	if value[0] == '[' && json.Unmarshal(value, &list) == nil {
		for i, element := range list {
			members = append(members, catalog.Member{Name: fmt.Sprintf("[%d]", i), Value: element})
			if m, isMarker := marker(element); isMarker && m.Name == "$more" && i == len(list)-1 && i > 0 && !isCut(list[i-1]) {
				members[i] = m
			}
		}
		return members, true
	}
	if _, isMarker := marker(value); value[0] != '{' || isMarker {
		return nil, false
	}
	members, err := catalog.Members(value)
	return members, err == nil
}

// isCut reports whether a value is one that was not opened.
func isCut(value json.RawMessage) bool {
	m, isMarker := marker(value)
	return isMarker && m.Name == "$more"
}

func marker(value json.RawMessage) (catalog.Member, bool) {
	if !strings.HasPrefix(string(value[:min(3, len(value))]), `{"$`) {
		return catalog.Member{}, false
	}
	members, err := catalog.Members(value)
	if err != nil || len(members) != 1 {
		return catalog.Member{}, false
	}
	return members[0], true
}

// inline renders a value on one line.
func inline(value json.RawMessage) string {
	if m, ok := marker(value); ok {
		text := strings.Trim(string(m.Value), `"`)
		switch m.Name {
		case "$more":
			return "…"
		case "$opaque", "$float", "$complex":
			return "<" + text + ">"
		}
		return "<" + m.Name[1:] + " " + text + ">"
	}
	members, ok := branches(value)
	if !ok {
		return string(value)
	}
	parts := make([]string, len(members))
	for i, m := range members {
		switch parts[i] = inline(m.Value); {
		case m.Name == "$more":
			parts[i] = "… " + parts[i] + " more"
		case value[0] == '{':
			parts[i] = m.Name + ": " + parts[i]
		}
	}
	return string(value[:1]) + strings.Join(parts, ", ") + string(value[len(value)-1:])
}
