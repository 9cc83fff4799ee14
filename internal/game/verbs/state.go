package verbs

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultMatches = 100

// maxShownChanges is how many values the result of a set with [*] has.
const maxShownChanges = 20

var setChange = changeOf(applySet)

func init() {
	on(readState)
	onRecorded(setChange, set)
}

// stateError gives a missing path its kind.
func stateError(err error) error {
	if errors.Is(err, state.ErrPathNotFound) {
		return rpc.AsError(err, rpc.KindNotFound)
	}
	return err
}

// parsePath is for a path that its verb has checked.
func parsePath(text string) state.Path {
	path, _ := state.ParsePath(text)
	return path
}

func parsePaths(texts []string) []state.Path {
	var paths []state.Path
	for _, text := range texts {
		paths = append(paths, parsePath(text))
	}
	return paths
}

func readState(g *Game, r request, p rpc.State) (rpc.StateResult, error) {
	query := snapshotState
	switch {
	case p.Find != "":
		query = findState
	case p.Selects():
		query = selectState
	}
	return read(g, r, func() (rpc.StateResult, error) {
		result, err := query(g.Root, parsePath(p.Path).In(p.Name), p)
		result.Reply = g.reply()
		return result, stateError(err)
	})
}

func findState(root *state.Game, path state.Path, p rpc.State) (rpc.StateResult, error) {
	matches, truncated, err := path.Find(root, p.Find, cmp.Or(p.Limit, defaultMatches))
	if err != nil {
		return rpc.StateResult{}, err
	}
	if matches == nil {
		matches = []state.Match{}
	}
	value, err := json.Marshal(matches)
	return rpc.StateResult{Value: value, Truncated: truncated}, err
}

func selectState(root *state.Game, path state.Path, p rpc.State) (rpc.StateResult, error) {
	selection := state.Selection{
		Fields: parsePaths(p.Fields),
		Offset: p.Offset,
		Limits: limitsOf(root, p),
		Stats:  p.Stats,
	}
	if p.Where != "" {
		// The verb has checked the condition.
		selection.Where, _ = state.ParseCondition(p.Where)
	}
	selected, err := path.Select(root, selection)
	if err != nil {
		return rpc.StateResult{}, err
	}
	result := rpc.StateResult{
		Value:     selected.Value,
		Truncated: selected.Cut,
		Total:     &selected.Total,
		Matched:   &selected.Matched,
		Keys:      selected.Keys,
	}
	return withLabels(result, selection.Limits.Labels), nil
}

// limitsOf asks for labels only in a tree, as a program that reads a large value would pay for them in vain.
func limitsOf(root *state.Game, p rpc.State) state.Limits {
	limits := state.Limits{Depth: p.Depth, Items: p.Limit, Overview: p.Tree}
	if p.Tree {
		limits.Labels = state.NewLabels(root)
	}
	return limits
}

// withLabels gives a result the maps of labels, which may be nil. It also gets the labels that are added later.
func withLabels(result rpc.StateResult, labels *state.Labels) rpc.StateResult {
	if labels != nil {
		result.Types = labels.Types
		result.Constants = labels.Constants
	}
	return result
}

func snapshotState(root *state.Game, path state.Path, p rpc.State) (rpc.StateResult, error) {
	limits := limitsOf(root, p)
	value, truncated, err := path.Snapshot(root, limits)
	if err != nil {
		return rpc.StateResult{}, err
	}
	result := withLabels(rpc.StateResult{Value: value, Truncated: truncated}, limits.Labels)
	wholeTree := p.Tree && p.Path == "" && p.Name == ""
	if !wholeTree {
		return result, nil
	}
	result.Packages = map[string]json.RawMessage{}
	for _, name := range root.Packages() {
		variables, cut, err := parsePath(name).Snapshot(root, limits)
		if err != nil {
			return rpc.StateResult{}, err
		}
		result.Packages[name] = variables
		result.Truncated = result.Truncated || cut
	}
	return result, nil
}

func applySet(g *Game, p rpc.Set) error {
	path := parsePath(p.Path).In(p.Name)
	switch {
	case p.Delete:
		return path.Delete(g.Root)
	case p.Append:
		return path.Append(g.Root, p.Value)
	default:
		return path.Set(g.Root, p.Value)
	}
}

func set(g *Game, r request, p rpc.Set) (rpc.StateResult, error) {
	path := parsePath(p.Path).In(p.Name)
	shown := path
	if p.Delete {
		shown = path.Parent()
	}
	return read(g, r, func() (rpc.StateResult, error) {
		// Both are worked out first, as the change may alter what a filter matches. If either fails,
		// so does the change, which says why.
		changed, _ := path.Targets(g.Root)
		targets, _ := shown.Targets(g.Root)
		if _, err := setChange.commit(g, r, p); err != nil {
			return rpc.StateResult{}, stateError(err)
		}
		result := valuesAt(g.Root, targets, shown.PicksMany())
		result.Reply = g.reply()
		if path.PicksMany() {
			count := len(changed)
			result.Matched = &count
		}
		return result, nil
	})
}

// valuesAt returns the values at the first few of some paths as a list, or else the value at the only one.
func valuesAt(root *state.Game, paths []state.Path, asList bool) rpc.StateResult {
	result := rpc.StateResult{Value: json.RawMessage("null")}
	var values []json.RawMessage
	for _, path := range paths[:min(len(paths), maxShownChanges)] {
		value, truncated, err := path.Snapshot(root, state.Limits{})
		if err != nil {
			// The write may have moved the entry in a map's order, or out of reach.
			value = json.RawMessage("null")
		}
		values = append(values, value)
		result.Value = value
		result.Truncated = result.Truncated || truncated
	}
	if !asList {
		return result
	}
	if more := len(paths) - len(values); more > 0 {
		values = append(values, words.JSONOrNil(map[string]int{"$more": more}))
		result.Truncated = true
	}
	result.Value = words.JSONOrNil(values)
	return result
}
