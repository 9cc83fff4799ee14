package statetree

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// UnreadMember names the last member of a whole state, which is a list of Unread. It describes
// the reading and not the game, so it is not compared.
const UnreadMember = "$unread"

const (
	// maxUnreadNamed is how many kinds of unread value a message names.
	maxUnreadNamed = 5
	// longestUnreadPath is how many characters of a path a message shows.
	longestUnreadPath = 80
)

// Unread stands for all the values of one kind whose contents a comparison could not read.
type Unread struct {
	// Kind is a type's name, "closure", or the reason why a root could not be read.
	Kind string `json:"kind"`
	// Path leads to the first such value, or to something that holds it.
	Path  string `json:"path"`
	Count int    `json:"count"`
}

// String returns a text such as "buttons[0].click and 2 more (closure)".
func (u Unread) String() string {
	path := words.Clip(u.Path, longestUnreadPath)
	if u.Count == 1 {
		return fmt.Sprintf("%s (%s)", path, u.Kind)
	}
	return fmt.Sprintf("%s and %d more (%s)", path, u.Count-1, u.Kind)
}

// UnreadIn returns what a whole state says that it lacks. It parses only the state's end, as it
// is called on every tick of a run. The state of a game built with 0.3.0 does not say.
func UnreadIn(whole []byte) []Unread {
	const key = `,"` + UnreadMember + `":`
	start := bytes.LastIndex(whole, []byte(key))
	if start < 0 {
		return nil
	}
	var unread []Unread
	if err := json.Unmarshal(whole[start+len(key):len(whole)-1], &unread); err != nil {
		return nil
	}
	return unread
}

// MergeUnread adds the kinds in more to list. A kind that both have keeps the larger count.
func MergeUnread(list, more []Unread) []Unread {
	for _, next := range more {
		i := slices.IndexFunc(list, func(u Unread) bool { return u.Kind == next.Kind })
		switch {
		case i < 0:
			list = append(list, next)
		case next.Count > list[i].Count:
			list[i] = next
		}
	}
	return list
}

// DescribeUnread returns a text for each kind. Closures and unsafe pointers come first, as they
// are the most likely to hide a game's own state.
func DescribeUnread(list []Unread) []string {
	var first, rest []string
	for _, u := range list {
		if u.Kind == "closure" || u.Kind == "unsafe.Pointer" {
			first = append(first, u.String())
		} else {
			rest = append(rest, u.String())
		}
	}
	return append(first, rest...)
}

// NotCompared joins the texts from DescribeUnread into a clause of a message.
func NotCompared(texts []string) string {
	named := texts[:min(len(texts), maxUnreadNamed)]
	clause := "not compared: " + strings.Join(named, ", ")
	if len(texts) > len(named) {
		clause += ", and " + words.Count(len(texts)-len(named), "other kind")
	}
	return clause
}

// Caveats says what a comparison that has passed did not find the same: the paths at which a library's
// internals differ, and the texts for NotCompared. It is empty if there are none of either.
func Caveats(noted, uncompared []string) string {
	var clauses []string
	if len(noted) > 0 {
		clauses = append(clauses, "a library's internals differ under "+strings.Join(noted, ", "))
	}
	if len(uncompared) > 0 {
		clauses = append(clauses, NotCompared(uncompared))
	}
	return strings.Join(clauses, "; ")
}
