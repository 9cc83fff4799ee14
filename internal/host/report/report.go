// Package report describes a run of tests, and writes it as JUnit XML, GitHub annotations or an HTML page.
// It also has the account of a search, and its page.
package report

import (
	"fmt"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/rpc"
)

// Status is how a test went.
type Status string

// These are the outcomes of a test.
const (
	Passed Status = "passed"
	Failed Status = "failed"
	// Broken means that the test's script was refused, or that its game did not build.
	Broken Status = "broken"
	// Skipped means that the run stopped before it came to the test.
	Skipped Status = "skipped"
)

// Test is one script played with one seed, or one game of a Go test.
type Test struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	Seed   *int64 `json:"seed,omitempty"`
	Status Status `json:"status"`
	// Tick is how far the game got.
	Tick    int64   `json:"tick"`
	Seconds float64 `json:"seconds"`
	// Updated has the goldens that were written.
	Updated []string `json:"updated,omitempty"`

	// Error, and the fields after it, are set only for a test that has failed or is broken.
	Error *rpc.Error `json:"error,omitempty"`
	// Later has the failures of the goldens that were checked after Error.
	Later []*rpc.Error `json:"later,omitempty"`
	// Line is the line of File at which the test failed, or 0 if that is not known.
	Line int `json:"line,omitempty"`
	// Reproduce is a shell command that runs the test again.
	Reproduce string `json:"reproduce,omitempty"`
	// Folder has the test's pictures, state and log.
	Folder   string             `json:"folder,omitempty"`
	Evidence *evidence.Evidence `json:"-"`
}

// Explanation returns a test's error as text, with where its evidence is and how to run it again.
func (t Test) Explanation() string {
	text := t.Error.Error()
	for _, later := range t.Later {
		text += "\n\nAlso " + later.Error()
	}
	if t.Folder != "" {
		text += "\n\nIts screen, state and log are in " + t.Folder
	}
	if t.Reproduce != "" {
		text += "\nTo run it again: " + t.Reproduce
	}
	return text
}

// Run is the tests that one command ran.
type Run struct {
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// Shard is "i/n" if the tests are one shard of a larger suite.
	Shard string `json:"shard,omitempty"`
	Tests []Test `json:"tests"`
}

// Count returns how many tests have a status.
func (r Run) Count(status Status) int {
	n := 0
	for _, t := range r.Tests {
		if t.Status == status {
			n++
		}
	}
	return n
}

// Summary returns the counts, as in "1 failed, 19 passed".
func (r Run) Summary() string {
	if len(r.Tests) == 0 {
		return "0 passed"
	}
	var parts []string
	for _, status := range []Status{Broken, Failed, Passed, Skipped} {
		if n := r.Count(status); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	return strings.Join(parts, ", ")
}
