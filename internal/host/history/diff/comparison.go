// Package diff compares two runs of a game: their whole states, or their traces.
package diff

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/rpc"
)

// Comparison compares pairs of whole states, and keeps what it has let pass or could not see in any of them.
type Comparison struct {
	scope        Scope
	ignore, only []expr.Pattern
	// unmatched has the paths of scope.Only that no state has had so far.
	unmatched []string
	noted     []string
	unread    []statetree.Unread

	// builds is nil unless the states are of two builds. unshared then has the first few paths
	// that those declare differently.
	builds   *Builds
	unshared []string
}

// NewComparison fails with an *rpc.Error if one of the scope's paths is malformed.
func NewComparison(scope Scope) (*Comparison, error) {
	ignore, ignoreErr := expr.ParsePatterns(scope.Ignore)
	only, onlyErr := expr.ParsePatterns(scope.Only)
	if err := cmp.Or(ignoreErr, onlyErr); err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	return &Comparison{scope: scope, ignore: ignore, only: only, unmatched: slices.Clone(scope.Only)}, nil
}

// States returns the first few of the game's values that differ between two whole states, in the
// order of the game's fields.
func (c *Comparison) States(was, now []byte) []rpc.Change {
	c.unread = statetree.MergeUnread(c.unread, statetree.UnreadIn(was))
	c.unread = statetree.MergeUnread(c.unread, statetree.UnreadIn(now))
	if c.builds != nil {
		was = c.builds.withHeadPaths(was)
	}
	return c.changes(was, now)
}

// Noted returns the first few paths at which a library's internals have differed.
func (c *Comparison) Noted() []string { return c.noted }

// Uncompared describes what the scope leaves out, and the values that could not be seen into.
func (c *Comparison) Uncompared() []string {
	var texts []string
	if len(c.only) > 0 {
		texts = append(texts, "any state outside "+strings.Join(c.scope.Only, " and "))
	}
	for _, path := range c.scope.Ignore {
		texts = addNew(texts, path+" (ignored)")
	}
	return append(texts, statetree.DescribeUnread(c.unread)...)
}

// CheckScope fails if no state has had one of the scope's Only, as nothing was then compared for it.
func (c *Comparison) CheckScope() error {
	if len(c.unmatched) == 0 {
		return nil
	}
	return fmt.Errorf(`nothing was compared for %q, as the state has no such path; spell it as "ebipilot state" does`,
		c.unmatched[0])
}

func (c *Comparison) changes(was, now []byte) []rpc.Change {
	if bytes.Equal(was, now) && len(c.unmatched) == 0 {
		return nil
	}
	oldState := parseWhole(was)
	newState := parseWhole(now)
	for _, pattern := range c.ignore {
		oldState.ignore(pattern)
		newState.ignore(pattern)
	}
	var changes []rpc.Change
	compare := func(wasAt, nowAt []match) {
		d := &stateDiffer{
			was:      oldState,
			now:      newState,
			scoped:   len(c.ignore)+len(c.only) > 0,
			followed: map[[2]*value]bool{},
			builds:   c.builds,
			changes:  changes,

			skipEmbedded: c.scope.SkipEmbedded,
		}
		d.compareMatches(wasAt, nowAt)
		changes = d.changes
		c.keepFindings(d)
	}
	if len(c.only) == 0 {
		compare(oldState.allRoots(), newState.allRoots())
	}
	for _, pattern := range c.only {
		wasAt := oldState.targets(pattern)
		nowAt := newState.targets(pattern)
		if len(wasAt)+len(nowAt) > 0 {
			c.unmatched = slices.DeleteFunc(c.unmatched, func(path string) bool { return path == pattern.Text })
		}
		compare(wasAt, nowAt)
	}
	return changes
}

// keepFindings keeps what a differ has let pass, or could not follow.
func (c *Comparison) keepFindings(d *stateDiffer) {
	for _, path := range d.noted {
		if len(c.noted) < maxChanges {
			c.noted = addNew(c.noted, path)
		}
	}
	for _, path := range d.unshared {
		if len(c.unshared) < maxUnshared {
			c.unshared = addNew(c.unshared, path)
		}
	}
	if len(d.lost) > 0 {
		lost := statetree.Unread{Kind: "shared with a checksum", Path: d.lost[0], Count: len(d.lost)}
		c.unread = statetree.MergeUnread(c.unread, []statetree.Unread{lost})
	}
}

// addNew appends text to a list that does not have it yet.
func addNew(list []string, text string) []string {
	if slices.Contains(list, text) {
		return list
	}
	return append(list, text)
}
