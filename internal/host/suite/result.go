package suite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// Result is how a run of tests went.
type Result struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Broken  int `json:"broken"`
	Skipped int `json:"skipped"`
	report.Run
	// Report is the path of the HTML report, if one was written.
	Report   string    `json:"report,omitempty"`
	Coverage *Coverage `json:"coverage,omitempty"`
	// Unused has the goldens that nothing uses, and Pruned those of them that have been removed instead.
	Unused []string `json:"unused,omitempty"`
	Pruned []string `json:"pruned,omitempty"`
	// Advice says what would make the slowest test faster, if it was slow.
	Advice []string `json:"-"`
	// Error is nil if every test passed and every file was written.
	Error *rpc.Error `json:"error,omitempty"`
}

func newResult(run report.Run) Result {
	return Result{
		Passed:  run.Count(report.Passed),
		Failed:  run.Count(report.Failed),
		Broken:  run.Count(report.Broken),
		Skipped: run.Count(report.Skipped),
		Run:     run,
	}
}

func (r *Result) writeJUnit(path string) error {
	if path == "" {
		return nil
	}
	data, err := r.JUnit()
	if err != nil {
		return err
	}
	return disk.JUnit.Write(path, data)
}

func (r *Result) writeReport(dir string) error {
	if dir == "" {
		return nil
	}
	path, err := r.WriteHTML(dir)
	if err != nil {
		return err
	}
	r.Report = path
	return nil
}

// verdict returns the error of the whole run, or nil. outputErr is why a file could not be written.
func (r Result) verdict(ctx context.Context, outputErr error) *rpc.Error {
	var verdict *rpc.Error
	switch {
	case ctx.Err() != nil:
		verdict = rpc.Errorf(rpc.KindInterrupted, "interrupted: %s", r.headline())
	case r.Broken > 0:
		first := slices.IndexFunc(r.Tests, func(t report.Test) bool { return t.Status == report.Broken })
		verdict = rpc.Errorf(r.Tests[first].Error.Kind, "no test was played: %s", r.Summary())
	case r.Failed > 0:
		verdict = rpc.Errorf(rpc.KindExpectation, "%s", r.headline())
	case outputErr != nil:
		verdict = rpc.Errorf(rpc.KindIO, "%s", r.headline())
	}
	if outputErr != nil {
		verdict.Message += ", but " + outputErr.Error()
	}
	return verdict
}

func (r Result) headline() string {
	if len(r.Tests) == 0 {
		return fmt.Sprintf("shard %s has no tests", r.Shard)
	}
	return fmt.Sprintf("%s in %.1fs", r.Summary(), r.Seconds)
}

// Failures returns the tests that failed or are broken. Of many that share a broken
// build, it has only the first.
func (r Result) Failures() []report.Test {
	var failures []report.Test
	seen := map[string]bool{}
	for _, test := range r.Tests {
		if test.Error == nil || (test.Status == report.Broken && seen[test.Error.Message]) {
			continue
		}
		seen[test.Error.Message] = true
		failures = append(failures, test)
	}
	return failures
}

// String returns the failures in full, where the files are, and the summary unless that is Error.
func (r Result) String() string {
	var lines []string
	for _, test := range r.Failures() {
		lines = append(lines, "", "--- "+test.Name)
		for line := range strings.SplitSeq(test.Explanation(), "\n") {
			if line != "" {
				line = "  " + line
			}
			lines = append(lines, line)
		}
	}
	if lines != nil {
		lines = append(lines, "")
	}
	lines = append(lines, r.unusedLines()...)
	if c := r.Coverage; c != nil {
		percent := 100 * float64(c.Covered) / float64(max(c.Statements, 1))
		lines = append(lines, fmt.Sprintf("coverage: %.1f%% of statements, in %s", percent, c.Path))
	}
	if r.Report != "" {
		lines = append(lines, "report: "+r.Report)
	}
	if r.Error == nil {
		lines = append(lines, "OK: "+r.headline())
	}
	return strings.Join(lines, "\n")
}
