package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/script"
)

// maxListedUnused is how many unused goldens a result's text names.
const maxListedUnused = 20

// findUnused adds the unused goldens to a result, or removes them. Its error is why that could not be done.
func (r *runner) findUnused(ctx context.Context, result *Result) error {
	if ctx.Err() != nil || result.Broken > 0 {
		return nil
	}
	folders := slices.DeleteFunc(PlainPaths(r.Paths), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || !info.IsDir()
	})
	if r.Prune && len(folders) == 0 {
		return errors.New("no golden was removed, as prune looks in folders, and only scripts were given")
	}
	var scripts []*script.Script
	for _, s := range r.subjects {
		scripts = append(scripts, s.script)
	}
	unused := goldens.FindUnused(folders, scripts)
	// A test fails if its golden is missing, as after a change of name. The old file may then be wanted.
	if !r.Prune || result.Failed > 0 {
		result.Unused = unused.Files
		return nil
	}
	var err error
	result.Pruned, err = unused.Prune()
	return err
}

func (r Result) unusedLines() []string {
	var lines []string
	for _, file := range r.Pruned {
		lines = append(lines, "removed "+words.PrintableLine(file))
	}
	switch len(r.Unused) {
	case 0:
		return lines
	case 1:
		lines = append(lines, "1 golden is unused; a run with --prune that passes removes it:")
	default:
		const format = "%d goldens are unused; a run with --prune that passes removes them:"
		lines = append(lines, fmt.Sprintf(format, len(r.Unused)))
	}
	for _, file := range r.Unused[:min(len(r.Unused), maxListedUnused)] {
		lines = append(lines, "  "+words.PrintableLine(file))
	}
	if more := len(r.Unused) - maxListedUnused; more > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more, which --json lists", more))
	}
	return lines
}
