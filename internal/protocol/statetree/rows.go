package statetree

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Row is one value of a tree that is opened a level at a time.
type Row struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Text is the value on one short line.
	Text string `json:"text"`
	// Literal is the JSON of a number, a bool or a string, and is otherwise empty.
	Literal string `json:"literal,omitempty"`
	// Opens is set if the value has rows of its own.
	Opens bool `json:"opens,omitempty"`
}

// Row describes the value at l.At. limit is how many elements of a list were asked for.
func (l Labels) Row(value json.RawMessage, limit int) Row {
	path := l.At.String()
	return rowOf(path, path, l.apply(value, l.At, nil), limit)
}

// Rows describes the members or the elements of the value at l.At, and says how many more were left out.
func (l Labels) Rows(value json.RawMessage, limit int) (rows []Row, more int) {
	members, _ := childrenOf(l.apply(value, l.At, l.Keys))
	rows = []Row{}
	for i, m := range members {
		if m.Name == moreName {
			more, _ = strconv.Atoi(string(m.Value)) // The game writes a whole number.
			continue
		}
		name := m.Name
		segment := m.Name
		if value[0] == '[' {
			segment = strconv.Itoa(i)
			if i < len(l.Keys) {
				segment = l.Keys[i]
			}
			name = "[" + segment + "]"
		}
		rows = append(rows, rowOf(name, l.At.Child(segment).String(), m.Value, limit))
	}
	return rows, more
}

func rowOf(name, path string, value json.RawMessage, limit int) Row {
	row := Row{Name: name, Path: path, Text: inlineText(value)}
	bare := unlabel(value).Value
	children, _ := childrenOf(bare)
	marker, _ := parseMarker(bare)
	row.Opens = len(children) > 0 || marker.Name == moreName || marker.Name == "$folded"
	switch bare[0] {
	case '[':
		if len(row.Text) > treeWidth || strings.Contains(row.Text, "…") {
			row.Text = words.Count(lengthOf(bare, limit), "element")
		}
	case '{':
		if text := []rune(row.Text); len(text) > treeWidth {
			row.Text = string(text[:treeWidth]) + "…"
		}
	case 'n':
		// A nil is neither a literal nor something to open.
	default:
		row.Literal = string(bare)
	}
	return row
}

// lengthOf returns the length of a list. One that was cut at limit has one more element, which counts the rest.
func lengthOf(list json.RawMessage, limit int) int {
	var elements []json.RawMessage
	_ = json.Unmarshal(list, &elements) // The list has been read once already.
	if len(elements) != limit+1 || !isMoreMarker(elements[limit]) {
		return len(elements)
	}
	marker, _ := parseMarker(elements[limit])
	rest, _ := strconv.Atoi(string(marker.Value)) // The game writes a whole number.
	return limit + rest
}
