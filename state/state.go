// Package state applies ebipilot's paths and conditions to values in this
// process, such as the game under a testkit.Mock.
//
// It sees unexported fields and calls no method. No other goroutine may be
// writing to what it reads.
package state

import (
	"encoding/json"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// ErrPathNotFound matches, through errors.Is, the error for a path that leads nowhere.
var ErrPathNotFound = state.ErrPathNotFound

// Path names a value inside another. The zero Path is the root.
type Path struct{ path state.Path }

// ParsePath reads a path such as player.pos.x, items[0].name, skills["fire ball"]
// or @stats.score, which starts at the exporter stats.
func ParsePath(text string) (Path, error) {
	p, err := state.ParsePath(text)
	return Path{path: p}, err
}

// String returns p in a form that [ParsePath] and conditions accept.
func (p Path) String() string { return p.path.String() }

// Query returns the Go value at p, starting from root.
func (p Path) Query(root any) (any, error) { return p.path.Query(root) }

// JSON returns the value at p as "ebipilot state" prints it. What JSON cannot
// hold, and what is cut for its size, is an object with one key that starts with "$".
func (p Path) JSON(root any) (json.RawMessage, error) {
	data, _, err := p.path.Snapshot(root, state.Limits{})
	return data, err
}

// Expect returns an error, with the values that it found, unless a condition
// such as "player.hp == 3" holds for root.
func Expect(root any, condition string) error {
	c, err := state.ParseCondition(condition)
	if err != nil {
		return err
	}
	verdict, err := c.Check(state.Source{Root: root})
	if err != nil {
		return err
	}
	if verdict.Holds {
		return nil
	}
	if missing := verdict.Missing(); missing != nil {
		return missing
	}
	return fmt.Errorf("expected %s; %s", c, verdict.Actual())
}
