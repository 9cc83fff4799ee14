package statetree

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// labelName names the marker that wraps a value with its labels while a tree is rendered. No game sends it.
const labelName = "$labelled"

// Labels has, by path, the types behind a value's interfaces and the names of its constants.
type Labels struct {
	Types, Constants map[string]string
	// At is the path of the value.
	At expr.Path
	// Keys has the index of each element, if the value is a selection from a list.
	Keys []string
}

// labelled is what the marker labelName holds.
type labelled struct {
	Type     string          `json:"type"`
	Constant string          `json:"constant"`
	Value    json.RawMessage `json:"value"`
}

// Lines is the function Lines, with each type before its value and each constant's name after its number.
func (l Labels) Lines(value json.RawMessage, packages map[string]json.RawMessage) []string {
	if len(l.Types) == 0 && len(l.Constants) == 0 {
		return Lines(value, packages)
	}
	value = l.apply(value, l.At, l.Keys)
	labelledPackages := map[string]json.RawMessage{}
	for name, variables := range packages {
		labelledPackages[name] = l.apply(variables, expr.Path{}.Child(name), nil)
	}
	lines := Lines(value, labelledPackages)
	if _, opened := childrenOf(value); opened && typeOf(value) != "" {
		lines = slices.Insert(lines, 0, "("+typeOf(value)+")")
	}
	return lines
}

// apply wraps each value at or under a path that has a label. keys may be nil.
func (l Labels) apply(value json.RawMessage, at expr.Path, keys []string) json.RawMessage {
	switch value[0] {
	case '[':
		value = l.applyToElements(value, at, keys)
	case '{':
		value = l.applyToMembers(value, at)
	}
	path := at.String()
	wrapped := labelled{Type: l.Types[path], Constant: l.Constants[path], Value: value}
	if wrapped.Type == "" && wrapped.Constant == "" {
		return value
	}
	return words.JSONOrNil(map[string]labelled{labelName: wrapped})
}

func (l Labels) applyToElements(list json.RawMessage, at expr.Path, keys []string) json.RawMessage {
	var elements []json.RawMessage
	if err := json.Unmarshal(list, &elements); err != nil {
		return list
	}
	for i, element := range elements {
		key := strconv.Itoa(i)
		if i < len(keys) {
			key = keys[i]
		}
		elements[i] = l.apply(element, at.Child(key), nil)
	}
	return words.JSONOrNil(elements)
}

func (l Labels) applyToMembers(object json.RawMessage, at expr.Path) json.RawMessage {
	members, ok := childrenOf(object)
	if !ok {
		return object
	}
	var parts []string
	for _, m := range members {
		value := l.apply(m.Value, at.Child(m.Name), nil)
		parts = append(parts, string(words.JSONOrNil(m.Name))+":"+string(value))
	}
	return json.RawMessage("{" + strings.Join(parts, ",") + "}")
}

// unlabel returns what a value holds if it is the marker labelName, and otherwise the value without labels.
func unlabel(value json.RawMessage) labelled {
	marker, ok := parseMarker(value)
	if !ok || marker.Name != labelName {
		return labelled{Value: value}
	}
	return labelsIn(marker)
}

func labelsIn(marker catalog.Member) labelled {
	var inner labelled
	if err := json.Unmarshal(marker.Value, &inner); err != nil || inner.Value == nil {
		// This is a map of the game's, whose one key is the marker's name.
		return labelled{Value: marker.Value}
	}
	return inner
}

func typeOf(value json.RawMessage) string { return unlabel(value).Type }

// text renders the value on one line.
func (l labelled) text() string {
	text := inlineText(l.Value)
	// The marker for a folded value names its type itself.
	if l.Type != "" && !strings.HasPrefix(text, "<"+l.Type+" ") {
		text = l.Type + " " + text
	}
	if l.Constant == "" {
		return text
	}
	return text + " (" + l.Constant + ")"
}
