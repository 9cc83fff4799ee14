package compare

import (
	"path"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxSuspects is how many declarations a cause names.
const maxSuspects = 3

// tie is how a changed declaration bears on a difference. The strongest comes first.
type tie int

const (
	// innermostTie is for the function that wrote the value, drew the pixel, took the number or crashed.
	innermostTie tie = iota
	firstRunTie
	callerTie
	sameTickTie
	earlierTie
	// valueTie is for a constant or a variable, of which coverage says nothing.
	valueTie
	noTie
)

var tieTexts = map[tie]string{
	innermostTie: "which is where it happens",
	firstRunTie:  "whose changed lines first ran in that tick",
	callerTie:    "which leads to where it happens",
	sameTickTie:  "whose changed lines ran in that tick",
	earlierTie:   "whose changed lines had run before",
	valueTie:     "a constant or variable",
}

// frame is a call in either build.
type frame struct {
	// function has the last element of its package's path, and file only the file's name.
	function, file string
}

// rankSuspects returns the changed declarations that may be behind a difference, the likeliest first.
func (j *job) rankSuspects(d *report.Difference, ran tickCoverage) []report.Suspect {
	stacks := stacksOf(d)
	byTie := make([][]report.Suspect, noTie+1)
	for _, declared := range j.changes.Declarations {
		t := tieOf(declared, stacks, ran)
		suspect := report.Suspect{Name: declared.Name, File: declared.File, Line: declared.FirstLine(), Evidence: tieTexts[t]}
		suspect.IsOnStack = slices.ContainsFunc(depthsOf(declared, stacks), func(depth int) bool { return depth >= 0 })
		byTie[t] = append(byTie[t], suspect)
	}
	suspects := slices.Concat(byTie[:noTie]...)
	return suspects[:min(len(suspects), maxSuspects)]
}

func tieOf(declared revision.Declaration, stacks [][]frame, ran tickCoverage) tie {
	if !declared.IsFunction {
		return valueTie
	}
	depths := depthsOf(declared, stacks)
	before := ran.before.changeCount(declared)
	after := ran.after.changeCount(declared)
	// Without the counters after the tick, as when that crashed, any line may have run in it.
	mayHaveRun := after > 0 || ran.after == nil
	switch {
	case mayHaveRun && slices.Contains(depths, 0):
		return innermostTie
	case after > 0 && before == 0:
		return firstRunTie
	case mayHaveRun && slices.ContainsFunc(depths, func(depth int) bool { return depth > 0 }):
		return callerTie
	case after > before:
		return sameTickTie
	case before > 0:
		return earlierTie
	}
	return noTie
}

// depthsOf returns how far out in each stack a function is, or -1 where it is not.
func depthsOf(declared revision.Declaration, stacks [][]frame) []int {
	var depths []int
	for _, stack := range stacks {
		depths = append(depths, slices.IndexFunc(stack, func(f frame) bool { return f.isIn(declared) }))
	}
	return depths
}

// stacksOf returns the stacks that a difference has, each with the innermost call first.
func stacksOf(d *report.Difference) [][]frame {
	var stacks [][]frame
	if d.Origin != nil {
		stacks = append(stacks, framesOf(d.Origin.Stack))
	}
	if d.Random != nil {
		stacks = append(stacks, framesOf(d.Random.Stack))
	}
	if d.Crash != nil {
		var stack []frame
		for _, call := range session.GameFrames(stackOf(d.Crash)) {
			file, _, _ := strings.Cut(call.Place, ":")
			stack = append(stack, frame{function: call.Function, file: file})
		}
		stacks = append(stacks, stack)
	}
	return stacks
}

func framesOf(stack []rpc.StackFrame) []frame {
	var frames []frame
	for _, call := range stack {
		frames = append(frames, frame{function: path.Base(call.Function), file: path.Base(call.File)})
	}
	return frames
}

// isIn reports whether the call is of a function, or of a function literal in it.
func (f frame) isIn(declared revision.Declaration) bool {
	name := strings.ReplaceAll(f.function, "[...]", "") + "."
	_, name, _ = strings.Cut(name, ".")
	return f.file == path.Base(declared.File) && strings.HasPrefix(name, declared.Name+".")
}
