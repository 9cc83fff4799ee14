package goldens

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Result has the goldens that a query meant, each with what has become of it.
type Result struct {
	Goldens []Pending `json:"goldens"`
	// Error is set if any was left that was to be accepted.
	Error *rpc.Error `json:"error,omitempty"`

	project project
	// headline sums the result up, unless Error does.
	headline string
}

// List changes nothing. Its error, like that of Accept and Reject, is an *rpc.Error for a query that is at fault.
func List(q Query) (Result, error) {
	p, err := projectOf(q.Dir)
	if err != nil {
		return Result{}, err
	}
	found, err := q.find(p)
	if err != nil {
		return Result{}, err
	}
	result := Result{Goldens: append([]Pending{}, found...), project: p}
	result.headline = words.Count(len(found), "golden") + " pending"
	if len(found) == 0 {
		places := cmp.Or(words.JoinNames(q.From), "any ebipilot-results in or below this folder")
		result.headline = "no golden is pending in " + places
	}
	return result, nil
}

// Accept writes the goldens that are Ready, and with force also those that are Changed, Shared or Unmarked.
// They are then no longer pending, except in the reports of q.From, which are never changed.
func Accept(q Query, force bool) (Result, error) {
	result, err := List(q)
	if err != nil || len(result.Goldens) == 0 {
		return result, err
	}
	left := 0
	for i := range result.Goldens {
		if !result.Goldens[i].accept(force) {
			left++
		}
	}
	result.headline = words.Count(len(result.Written()), "golden") + " accepted"
	if left > 0 {
		result.Error = rpc.Errorf(rpc.KindRefused, "%s, %d refused", result.headline, left)
	}
	return result, nil
}

// accept reports whether the golden on file is now the pending one.
func (g *Pending) accept(force bool) bool {
	forced := force && slices.Contains([]Status{Changed, Shared, Unmarked}, g.Status)
	switch {
	case g.Status == Ready || forced:
		if err := g.chosen.WriteGolden(g.Path); err != nil {
			g.Status = Unusable
			g.Problem = err.Error()
			return false
		}
		g.Status = Accepted
		g.Problem = ""
	case g.Status != Matches:
		return false
	}
	// A record that stays is harmless, as its golden now matches.
	_ = g.removeRecords()
	return true
}

// Reject leaves goldens as they are, and makes them no longer pending.
func Reject(q Query) (Result, error) {
	if len(q.From) > 0 {
		return Result{}, rpc.Errorf(rpc.KindUsage, "a report is never changed, so nothing can be rejected in it")
	}
	result, err := List(q)
	if err != nil || len(result.Goldens) == 0 {
		return result, err
	}
	for i := range result.Goldens {
		g := &result.Goldens[i]
		if err := g.removeRecords(); err != nil {
			return Result{}, rpc.AsError(err, rpc.KindIO)
		}
		g.Status = Rejected
		g.Summary = ""
		g.Problem = ""
	}
	result.headline = words.Count(len(result.Goldens), "golden") + " rejected"
	return result, nil
}

func (g *Pending) removeRecords() error {
	for _, r := range g.records {
		if r.file == "" {
			continue
		}
		if err := os.Remove(r.file); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Written returns the paths of the goldens that were accepted.
func (r Result) Written() []string {
	var paths []string
	for _, g := range r.Goldens {
		if g.Status == Accepted {
			paths = append(paths, g.Path)
		}
	}
	return paths
}

// String returns each golden with its status and what differs, and the summary unless that is Error.
func (r Result) String() string {
	var lines []string
	for _, g := range r.Goldens {
		name := g.Name
		if g.Path != "" {
			name = r.project.show(g.Path)
		}
		lines = append(lines, fmt.Sprintf("%-8s  %s", g.Status, words.PrintableLine(name)))
		for line := range strings.Lines(strings.TrimSpace(g.Problem + "\n" + g.Summary)) {
			lines = append(lines, "          "+strings.TrimSuffix(line, "\n"))
		}
	}
	if r.Error == nil {
		lines = append(lines, "OK: "+r.headline)
	}
	return strings.Join(lines, "\n")
}
