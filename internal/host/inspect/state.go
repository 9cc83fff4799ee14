package inspect

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// pageSize is how many rows are read at once, whatever the size of the game's state.
	pageSize = 50
	// rowsDepth opens a value, and each of its members far enough to sum it up.
	rowsDepth = 2
)

// Rows is some of a game's values.
type Rows struct {
	Tick int64           `json:"tick"`
	Rows []statetree.Row `json:"rows"`
	// More counts the rows that follow these.
	More int `json:"more,omitempty"`
}

// Children returns a page of the members or the elements at a path. For the root, the packages follow the last page.
func Children(ctx context.Context, game Game, path string, offset int) (Rows, error) {
	if offset > 0 {
		// Only a list or a map can be read from an offset. Any other value is small enough to read from its start.
		if rows, err := selectPage(ctx, game, path, offset); err == nil {
			return rows, nil
		}
	}
	limit := offset + pageSize
	result, labels, err := readTree(ctx, game, rpc.State{Path: path, Depth: rowsDepth, Limit: limit})
	if err != nil {
		return Rows{}, err
	}
	rows, more := labels.Rows(result.Value, limit)
	rows = rows[min(offset, len(rows)):]
	if more == 0 {
		rows = append(rows, packageRows(result)...)
	}
	return Rows{Tick: result.Tick, Rows: rows, More: more}, nil
}

func selectPage(ctx context.Context, game Game, path string, offset int) (Rows, error) {
	result, labels, err := readTree(ctx, game, rpc.State{Path: path, Depth: rowsDepth, Limit: pageSize, Offset: offset})
	if err != nil {
		return Rows{}, err
	}
	// Within a selection's elements, a list that is cut has this many elements, whatever the limit.
	const innerLimit = 100
	rows, _ := labels.Rows(result.Value, innerLimit)
	return Rows{Tick: result.Tick, Rows: rows, More: max(*result.Total-offset-len(rows), 0)}, nil
}

func packageRows(root rpc.StateResult) []statetree.Row {
	var rows []statetree.Row
	for _, name := range slices.Sorted(maps.Keys(root.Packages)) {
		rows = append(rows, statetree.Row{Name: name, Path: expr.Path{}.Child(name).String(), Text: "package", Opens: true})
	}
	return rows
}

func readTree(ctx context.Context, game Game, request rpc.State) (rpc.StateResult, statetree.Labels, error) {
	path, err := expr.ParsePath(request.Path)
	if err != nil {
		return rpc.StateResult{}, statetree.Labels{}, rpc.AsError(err, rpc.KindUsage)
	}
	request.Tree = true
	result, err := Call(ctx, game, request)
	return result, statetree.Labels{Types: result.Types, Constants: result.Constants, At: path, Keys: result.Keys}, err
}

// Search returns the first paths whose name or value matches a query. If that is a path of several parts or
// an exporter's, and leads somewhere, it returns only that.
func Search(ctx context.Context, game Game, query string) ([]string, error) {
	if strings.ContainsAny(query, ".[(@") {
		if _, _, err := readTree(ctx, game, rpc.State{Path: query, Depth: 1, Limit: 1}); err == nil {
			return []string{query}, nil
		}
	}
	matches, err := find(ctx, game, query)
	paths := []string{}
	for _, match := range matches {
		paths = append(paths, match.Path)
	}
	return paths, err
}

func find(ctx context.Context, game Game, text string) ([]expr.Match, error) {
	result, err := Call(ctx, game, rpc.State{Find: text, Limit: pageSize})
	if err != nil {
		return nil, err
	}
	var matches []expr.Match
	err = json.Unmarshal(result.Value, &matches)
	return matches, err
}

// Values returns a row for each of some paths, but for those that no longer lead anywhere.
func Values(ctx context.Context, game Game, paths []string) (Rows, error) {
	all := Rows{Rows: []statetree.Row{}}
	for _, path := range paths {
		result, labels, err := readTree(ctx, game, rpc.State{Path: path, Depth: 1, Limit: pageSize})
		if errors.Is(err, expr.ErrPathNotFound) {
			continue
		}
		if err != nil {
			return Rows{}, err
		}
		all.Tick = result.Tick
		all.Rows = append(all.Rows, labels.Row(result.Value, pageSize))
	}
	return all, nil
}

// Set changes a value to what a person has typed, which is read as on a command line.
func Set(ctx context.Context, game Game, path, typed string) error {
	value := catalog.Field{Type: catalog.JSON}.FromText(typed)
	_, err := game.Do(ctx, rpc.Set{Path: path, Value: value})
	return err
}
