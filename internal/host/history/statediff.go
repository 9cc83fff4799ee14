package history

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxChanges is how many changes a message names.
	maxChanges = 5
	// longestValue is how many bytes of a value a change shows.
	longestValue = 200
)

// Changes returns the first few values that differ between two whole states, in the
// order of the game's fields. A whole state is an object with a member for each root.
func Changes(was, now []byte) []rpc.Change {
	var d stateDiffer
	d.objects(was, now, func(root string) string { return root })
	return d.changes
}

// Uncompared describes the values that [Changes] cannot see into, in either of two whole states.
func Uncompared(was, now []byte) []string {
	return statetree.DescribeUnread(statetree.MergeUnread(statetree.UnreadIn(was), statetree.UnreadIn(now)))
}

// stateDiffer collects changes. The game wrote its input, so that is valid JSON.
type stateDiffer struct{ changes []rpc.Change }

// values compares two values, of which one is nil if it is absent.
func (d *stateDiffer) values(path string, was, now json.RawMessage) {
	if len(d.changes) == maxChanges || path == statetree.UnreadMember || bytes.Equal(was, now) {
		return
	}
	switch {
	case isObject(was) && isObject(now):
		d.objects(was, now, func(name string) string { return fieldPath(path, name) })
	case isList(was) && isList(now):
		d.lists(path, was, now)
	case !sameString(was, now):
		d.changes = append(d.changes, rpc.Change{Path: path, Was: brief(was), Now: brief(now)})
	}
}

func (d *stateDiffer) objects(was, now json.RawMessage, pathOf func(name string) string) {
	oldMembers, _ := catalog.Members(was)
	newMembers, _ := catalog.Members(now)
	unmatched := make(map[string]json.RawMessage, len(newMembers))
	for _, member := range newMembers {
		unmatched[member.Name] = member.Value
	}
	for _, member := range oldMembers {
		d.values(pathOf(member.Name), member.Value, unmatched[member.Name])
		delete(unmatched, member.Name)
	}
	for _, member := range newMembers {
		if _, added := unmatched[member.Name]; added {
			d.values(pathOf(member.Name), nil, member.Value)
		}
	}
}

func (d *stateDiffer) lists(path string, was, now json.RawMessage) {
	var oldItems, newItems []json.RawMessage
	_ = json.Unmarshal(was, &oldItems)
	_ = json.Unmarshal(now, &newItems)
	d.values("len("+path+")", fmt.Append(nil, len(oldItems)), fmt.Append(nil, len(newItems)))
	for i := range min(len(oldItems), len(newItems)) {
		d.values(fmt.Sprintf("%s[%d]", path, i), oldItems[i], newItems[i])
	}
}

// isObject is false for a marker such as {"$ref": ...}, which stands for one value.
func isObject(value json.RawMessage) bool {
	return bytes.HasPrefix(value, []byte("{")) && !bytes.HasPrefix(value, []byte(`{"$`))
}

func isList(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("[")) }

// sameString reports whether two values are one string, escaped in two ways.
func sameString(a, b json.RawMessage) bool {
	var textA, textB *string
	if json.Unmarshal(a, &textA) != nil || json.Unmarshal(b, &textB) != nil {
		return false
	}
	return textA != nil && textB != nil && *textA == *textB
}

func fieldPath(path, name string) string {
	needsQuotes := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || strings.ContainsFunc(name, needsQuotes) {
		return path + "[" + strconv.Quote(name) + "]"
	}
	return strings.TrimPrefix(path+"."+name, ".")
}

func brief(value json.RawMessage) json.RawMessage {
	if value == nil {
		return json.RawMessage("null")
	}
	if len(value) > longestValue {
		return words.JSONOrNil(strings.ToValidUTF8(string(value[:longestValue]), "") + "…")
	}
	return value
}
