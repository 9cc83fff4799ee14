package provenance

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxDifferences is how many of a value's changed parts are named.
const maxDifferences = 6

// difference is a part of a value that has changed.
type difference struct {
	path     string
	from, to json.RawMessage
}

// differences returns the first few of the smallest parts in which two unequal values differ.
func differences(path state.Path, from, to json.RawMessage) []difference {
	var found differenceList
	// The elements of what a [*] gives have no paths under that one.
	if path.PicksMany() {
		return []difference{{path: path.String(), from: from, to: to}}
	}
	found.compare(expr.Path(path), from, to)
	return found
}

type differenceList []difference

func (d *differenceList) compare(path expr.Path, from, to json.RawMessage) {
	if len(*d) == maxDifferences || bytes.Equal(from, to) {
		return
	}
	count := len(*d)
	d.compareLists(path, from, to)
	d.compareObjects(path, from, to)
	if len(*d) == count {
		*d = append(*d, difference{path: path.String(), from: from, to: to})
	}
}

func (d *differenceList) compareLists(path expr.Path, from, to json.RawMessage) {
	var was, now []json.RawMessage
	if json.Unmarshal(from, &was) != nil || json.Unmarshal(to, &now) != nil || was == nil || now == nil {
		return
	}
	if len(was) != len(now) {
		length := "len(" + path.String() + ")"
		*d = append(*d, difference{path: length, from: words.JSONOrNil(len(was)), to: words.JSONOrNil(len(now))})
		return
	}
	for i := range was {
		d.compare(path.Child(strconv.Itoa(i)), was[i], now[i])
	}
}

// compareObjects leaves alone two objects with other keys, which may be structs of two types.
func (d *differenceList) compareObjects(path expr.Path, from, to json.RawMessage) {
	var was, now map[string]json.RawMessage
	if json.Unmarshal(from, &was) != nil || json.Unmarshal(to, &now) != nil {
		return
	}
	keys := sortedKeys(was)
	if !slices.Equal(keys, sortedKeys(now)) {
		return
	}
	for _, key := range keys {
		if isMarker := strings.HasPrefix(key, "$"); !isMarker {
			d.compare(path.Child(key), was[key], now[key])
		}
	}
}

func sortedKeys(object map[string]json.RawMessage) []string {
	var keys []string
	for key := range object {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}
