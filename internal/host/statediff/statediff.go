// Package statediff finds where two whole states of a game differ.
package statediff

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Shown is how many changes a message names.
const Shown = 5

// longestValue is how much of a value a change shows.
const longestValue = 200

// Changes returns up to limit values that differ, in the order of the game's
// fields. was and now are what state.Game.Whole gives.
func Changes(was, now []byte, limit int) []rpc.Change {
	d := differ{limit: limit}
	a, _ := catalog.Members(was) // The game wrote it.
	b, _ := catalog.Members(now)
	d.members(a, b, func(root string) string { return root })
	return d.changes
}

type differ struct {
	limit   int
	changes []rpc.Change
}

func (d *differ) members(was, now []catalog.Member, path func(name string) string) {
	left := make(map[string]json.RawMessage, len(now))
	for _, m := range now {
		left[m.Name] = m.Value
	}
	for _, m := range was {
		d.value(path(m.Name), m.Value, left[m.Name])
		delete(left, m.Name)
	}
	for _, m := range now {
		if _, added := left[m.Name]; added {
			d.value(path(m.Name), nil, m.Value)
		}
	}
}

func (d *differ) value(path string, was, now json.RawMessage) {
	if len(d.changes) == d.limit || bytes.Equal(was, now) {
		return
	}
	switch kind := kindOf(was); {
	case kind != kindOf(now) || kind == 0:
		// The same string may be escaped in two ways.
		var a, b string
		if json.Unmarshal(was, &a) != nil || json.Unmarshal(now, &b) != nil || a != b || was[0] != now[0] {
			d.changes = append(d.changes, rpc.Change{Path: path, Was: brief(was), Now: brief(now)})
		}
	case kind == '{':
		a, _ := catalog.Members(was)
		b, _ := catalog.Members(now)
		d.members(a, b, func(name string) string { return field(path, name) })
	default:
		var a, b []json.RawMessage
		_, _ = json.Unmarshal(was, &a), json.Unmarshal(now, &b)
		if len(a) != len(b) {
			d.value("len("+path+")", fmt.Append(nil, len(a)), fmt.Append(nil, len(b)))
		}
		for i := range min(len(a), len(b)) {
			d.value(fmt.Sprintf("%s[%d]", path, i), a[i], b[i])
		}
	}
}

// kindOf returns the bracket that a value opens with, or 0 for one that has no parts.
func kindOf(value json.RawMessage) byte {
	if len(value) == 0 || value[0] != '{' && value[0] != '[' || bytes.HasPrefix(value, []byte(`{"$`)) {
		return 0
	}
	return value[0]
}

func field(path, name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		return path + "[" + strconv.Quote(name) + "]"
	}
	return strings.TrimPrefix(path+"."+name, ".")
}

func brief(value json.RawMessage) json.RawMessage {
	switch {
	case value == nil:
		return json.RawMessage("null")
	case len(value) > longestValue:
		value, _ = json.Marshal(strings.ToValidUTF8(string(value[:longestValue]), "") + "…") // A string always encodes.
	}
	return value
}
