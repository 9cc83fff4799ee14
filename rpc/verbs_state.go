package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// A tree shows this much unless told otherwise.
const (
	treeDepth = 3
	treeLimit = 20
)

// State reads one of the game's values, searches for values, or selects elements of a list or a
// map.
type State struct {
	returns[StateResult]
	Path  string `json:"path" arg:"word" help:"such as player.pos.x, items[0].name or main.score; empty for a tree of everything"`
	Name  string `json:"name" help:"the state exporter to start from, in place of the value given to RunGame"`
	Tree  bool   `json:"tree" tool:"-" help:"print a tree, not JSON"`
	Depth int    `json:"depth" min:"0" max:"1000" help:"how many levels to open; 0 means 64, or 3 in a tree"`
	Limit int    `json:"limit" min:"0" help:"how many elements or matches to show; 0 shows all of up to 1,000 and 100 of more, or 20 in a tree"`

	Find   string   `json:"find" help:"list the paths whose name or value matches this"`
	Where  string   `json:"where" help:"keep the elements that meet a condition, such as 'hp < 5'"`
	Fields []string `json:"fields" help:"show only these paths of each element, comma-separated"`
	Offset int      `json:"offset" min:"0" help:"how many elements to skip, for paging"`
	Stats  bool     `json:"stats" help:"show each field's count, min, max, mean and commonest values"`
}

// Selects reports whether p selects elements of a list or a map, rather than reading one value
// or searching.
func (p State) Selects() bool { return p.Where != "" || p.Fields != nil || p.Offset > 0 || p.Stats }

// StateResult has a value as JSON. For a search, the value is a list of {path, value}.
type StateResult struct {
	Reply
	Value json.RawMessage `json:"value"`
	// Truncated is set when a limit cut the value.
	Truncated bool `json:"truncated,omitempty"`
	// Packages has the package variables, in a tree of everything.
	Packages map[string]json.RawMessage `json:"packages,omitempty"`
	// Types and Constants are set for a tree. They have, by path, the type of each value that an
	// interface holds, and the name of each number that is one of the game's constants.
	Types     map[string]string `json:"types,omitempty"`
	Constants map[string]string `json:"constants,omitempty"`
	// Total, Matched and Keys are set for a selection. They are the size of the list or map, how
	// many of its elements matched, and the index or key of each element shown.
	Total   *int     `json:"total,omitempty"`
	Matched *int     `json:"matched,omitempty"`
	Keys    []string `json:"keys,omitempty"`
}

// Set changes one of the game's values, between ticks. The result has what is then at the path
// or, after Delete, the list or map that held it. For a path with [*] it has a list of those, and
// Matched is how many values were changed. A string that is to become a number or a boolean is an
// expression, in which "it" is the old value.
type Set struct {
	returns[StateResult]
	Path   string          `json:"path" arg:"word" help:"where to write, such as player.hp"`
	Value  json.RawMessage `json:"value" arg:"word" help:"the value as JSON; an object merges into a struct or a map"`
	Name   string          `json:"name" tool:"-" help:"the state exporter to start from"`
	Append bool            `json:"append" help:"add the value to the end of the slice at path"`
	Delete bool            `json:"delete" help:"remove the element or map entry at path"`
}

func init() {
	catalog.Declare(catalog.Spec[State, StateResult]{
		Doc: catalog.Doc{
			Name:    "state",
			Group:   catalog.GroupObserve,
			Summary: "Read, search or sum up the game's values",
			Help: "Paths start at the value given to RunGame, or at one of the game's packages, and reach unexported\n" +
				"fields, pointers, interfaces, slices and maps. What JSON cannot hold is an object with one $ key.",
			Example: "ebipilot state\n" +
				"ebipilot state --path player.x\n" +
				"ebipilot state 'enemies[kind == \"boss\"]' --tree\n" +
				"ebipilot state --find hp\n" +
				"ebipilot state enemies --where 'hp < 5' --fields kind,pos.x\n" +
				"ebipilot state enemies --stats",
		},
		Traits: catalog.Traits{ReadOnly: true, Tool: true, Unpatched: true},
		Check:  checkState,
		Text:   stateText,
	})
	catalog.Declare(catalog.Spec[Set, StateResult]{
		Doc: catalog.Doc{
			Name:    "set",
			Group:   catalog.GroupObserve,
			Summary: "Change a value in the game, between ticks",
			Help: "A value of the wrong type, or one that overflows, changes nothing. The result is what is then at the\n" +
				"path, or for delete in the list or map. The picture changes with the next tick.",
			Example: "ebipilot set --path player.hp --value 1\n" +
				"ebipilot set 'enemies[*].hp' 'it - 1'\n" +
				"ebipilot set enemies '{\"hp\": 3}' --append\n" +
				"ebipilot set 'enemies[0]' --delete",
		},
		Traits: catalog.Traits{Recorded: true, Tool: true, Unpatched: true},
		Check:  checkSet,
		Text:   setText,
	})
}

func checkState(p *State) error {
	p.Fields = splitFields(p.Fields)
	if p.Find != "" && p.Selects() {
		return catalog.Errorf("find", "find does not go with where, fields, offset or stats")
	}
	wantsEverything := p.Path == "" && p.Name == "" && p.Find == "" && !p.Selects()
	if wantsEverything {
		p.Tree = true
	}
	if p.Tree {
		p.Depth = cmp.Or(p.Depth, treeDepth)
		p.Limit = cmp.Or(p.Limit, treeLimit)
	}
	if p.Where != "" {
		if _, err := expr.ParseCondition(p.Where); err != nil {
			return catalog.InField("where", err)
		}
	}
	if err := checkRootedPath(p.Name, p.Path); err != nil {
		return err
	}
	return checkPaths("fields", p.Fields...)
}

// splitFields turns items such as "hp, pos.x" into one item for each path.
func splitFields(items []string) []string {
	var fields []string
	for _, item := range items {
		for _, field := range expr.SplitPaths(item) {
			fields = append(fields, strings.TrimSpace(field))
		}
	}
	return fields
}

func stateText(p State, r StateResult) string {
	if p.Find != "" {
		return matchesText(p.Find, r)
	}
	if p.Tree {
		return treeText(p, r)
	}
	text := "OK: " + string(r.Value)
	isCutSelection := r.Matched != nil && r.Truncated && !p.Stats
	if next := p.Offset + len(r.Keys); isCutSelection && next < *r.Matched {
		text += fmt.Sprintf("\n… %d of %d shown; --offset %d has the next", len(r.Keys), *r.Matched, next)
	}
	return text
}

// matchesText renders the result of a search.
func matchesText(find string, r StateResult) string {
	var matches []expr.Match
	_ = json.Unmarshal(r.Value, &matches) // A value that is not a list has no matches.
	lines := []string{fmt.Sprintf("OK: %d found for %q", len(matches), find)}
	for _, match := range matches {
		lines = append(lines, fmt.Sprintf("%s = %s", match.Path, match.Value))
	}
	if r.Truncated {
		lines = append(lines, "… there may be more; raise --limit, or search under a --path")
	}
	return strings.Join(lines, "\n")
}

func checkSet(p *Set) error {
	switch {
	case p.Delete && (p.Append || p.Value != nil):
		return catalog.Errorf("delete", "delete takes no value and does not go with append")
	case !p.Delete && !json.Valid(p.Value):
		return catalog.Errorf("value", "set needs a value, or else delete")
	}
	return checkRootedPath(p.Name, p.Path)
}

func setText(p Set, r StateResult) string {
	count := ""
	if r.Matched != nil {
		count = " (" + words.Count(*r.Matched, "value") + ")"
	}
	switch {
	case p.Delete:
		return "OK: deleted " + p.Path + count
	case p.Append:
		return "OK: appended to " + p.Path + count
	case r.Matched != nil:
		return "OK: set " + p.Path + count
	}
	return fmt.Sprintf("OK: %s = %s", cmp.Or(p.Path, "."), r.Value)
}

func treeText(p State, r StateResult) string {
	path, _ := expr.ParsePath(p.Path) // The verb has checked the path.
	labels := statetree.Labels{Types: r.Types, Constants: r.Constants, At: path.In(p.Name), Keys: r.Keys}
	lines := []string{fmt.Sprintf("OK: state at tick %d", r.Tick)}
	lines = append(lines, labels.Lines(r.Value, r.Packages)...)
	if r.Truncated {
		lines = append(lines, "(… marks a cut; --path opens a part, and --depth and --limit show more)")
	}
	return strings.Join(lines, "\n")
}
