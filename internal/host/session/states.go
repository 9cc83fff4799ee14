package session

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/rpc"
)

// IgnoredPaths returns the state paths that the project's config file leaves out of comparisons.
func (b Built) IgnoredPaths() []string { return slices.Clone(b.config.Ignore) }

// CompareStates returns the first few of a game's values that differ between two whole states.
// It fails if one of the paths to ignore is malformed.
func CompareStates(was, now []byte, ignore []string) ([]rpc.Change, error) {
	comparison, err := diff.NewComparison(diff.Scope{Ignore: ignore})
	if err != nil {
		return nil, err
	}
	return comparison.States(was, now), nil
}
