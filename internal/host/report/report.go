// Package report describes a run of tests, and writes it for CI and for people.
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

// The outcomes of a test.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Broken  Status = "broken"  // Its script was refused, or its game did not build.
	Skipped Status = "skipped" // The run stopped first.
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

	// The rest is for one that has failed or is broken.
	Error *rpc.Error `json:"error,omitempty"`
	// Line is where in File, if that is known.
	Line      int    `json:"line,omitempty"`
	Reproduce string `json:"reproduce,omitempty"`
	// Folder has its pictures, state and log.
	Folder   string             `json:"folder,omitempty"`
	Evidence *evidence.Evidence `json:"-"`
}

// Explanation returns all that is to be said of a failure in text.
func (t Test) Explanation() string {
	text := t.Error.Error()
	if t.Folder != "" {
		text += "\n\nIts screen, state and log are in " + t.Folder
	}
	if t.Reproduce != "" {
		text += "\nTo run it again: " + t.Reproduce
	}
	return text
}

// Run is some tests.
type Run struct {
	Started time.Time `json:"started"`
	Seconds float64   `json:"seconds"`
	// Shard is "i/n", if these are a share of more.
	Shard string `json:"shard,omitempty"`
	Tests []Test `json:"tests"`
}

// Count returns how many tests went one way.
func (r Run) Count(status Status) (n int) {
	for _, t := range r.Tests {
		if t.Status == status {
			n++
		}
	}
	return n
}

// Summary returns the counts, as in "1 failed, 19 passed".
func (r Run) Summary() string {
	var parts []string
	for _, status := range []Status{Broken, Failed, Passed, Skipped} {
		if n := r.Count(status); n > 0 || status == Passed && len(r.Tests) == 0 {
			parts = append(parts, fmt.Sprint(n, " ", status))
		}
	}
	return strings.Join(parts, ", ")
}
