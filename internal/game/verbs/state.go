package verbs

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

const defaultMatches = 100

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
		Limits: state.Limits{Depth: p.Depth, Items: p.Limit},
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
	return rpc.StateResult{
		Value:     selected.Value,
		Truncated: selected.Cut,
		Total:     &selected.Total,
		Matched:   &selected.Matched,
		Keys:      selected.Keys,
	}, nil
}

func snapshotState(root *state.Game, path state.Path, p rpc.State) (rpc.StateResult, error) {
	limits := state.Limits{Depth: p.Depth, Items: p.Limit, Overview: p.Tree}
	value, truncated, err := path.Snapshot(root, limits)
	if err != nil {
		return rpc.StateResult{}, err
	}
	result := rpc.StateResult{Value: value, Truncated: truncated}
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
	shown := parsePath(p.Path).In(p.Name)
	if p.Delete {
		shown = shown.Parent()
	}
	return read(g, r, func() (rpc.StateResult, error) {
		if _, err := setChange.commit(g, r, p); err != nil {
			return rpc.StateResult{}, stateError(err)
		}
		value, truncated, err := shown.Snapshot(g.Root, state.Limits{})
		if err != nil {
			// The write may have moved the entry in a map's order, or out of reach.
			value = json.RawMessage("null")
		}
		return rpc.StateResult{Reply: g.reply(), Value: value, Truncated: truncated}, nil
	})
}
