package vet

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// addReadbacks finds the loops that both draw on an image and read it. The engine keeps the pixels that it
// has read until the image is next drawn on, so only then does each read wait for the GPU.
func (s *summarizer) addReadbacks(f *function, flow *controlFlow) {
	for _, read := range callsIn(flow.reachable, readsPixels) {
		target := read.Call.Args[0]
		loop := innermostLoop(read.Block())
		drawsOnTarget := func(draw *ssa.Call) bool { return isSame(draw.Call.Args[0], target) }
		if changesIn(loop, target) || !slices.ContainsFunc(callsIn(loop, drawsOnFirstArgument), drawsOnTarget) {
			continue
		}
		callee := calleeOf(read.Common())
		s.addSite(f, site{
			Check: CheckReadback,
			At:    s.positionOf(read.Pos()),
			What:  shortName(callee),
			Guard: flow.guardOf(read.Block()),
			// Reading each picture whole is the right way to bake or export some.
			InEveryFrame: callee.Name() == "ReadPixels",
		})
	}
}

// callsIn returns the calls in some blocks that have arguments, and are of certain functions.
func callsIn(blocks []*ssa.BasicBlock, wanted func(*types.Func) bool) []*ssa.Call {
	var calls []*ssa.Call
	for _, block := range blocks {
		for _, instruction := range block.Instrs {
			call, isCall := instruction.(*ssa.Call)
			if !isCall || len(call.Call.Args) == 0 {
				continue
			}
			if callee := calleeOf(call.Common()); callee != nil && wanted(callee) {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// innermostLoop returns the blocks of the smallest loop that a block is in, or nil.
func innermostLoop(block *ssa.BasicBlock) []*ssa.BasicBlock {
	for header := block; header != nil; header = header.Idom() {
		// The loop has what leads back to its header without passing through it.
		inside := func(b *ssa.BasicBlock) []*ssa.BasicBlock {
			return slices.DeleteFunc(slices.Clone(b.Preds), func(p *ssa.BasicBlock) bool { return !header.Dominates(p) })
		}
		if loop := closure(inside(header), inside); slices.Contains(loop, block) {
			return loop
		}
	}
	return nil
}

// changesIn reports whether a value may be another one in each pass of a loop.
func changesIn(loop []*ssa.BasicBlock, value ssa.Value) bool {
	instruction, isComputed := value.(ssa.Instruction)
	if !isComputed || !slices.Contains(loop, instruction.Block()) {
		return false
	}
	switch value.(type) {
	case *ssa.UnOp, *ssa.FieldAddr, *ssa.IndexAddr:
		return slices.ContainsFunc(operandsOf(instruction), func(operand ssa.Value) bool { return changesIn(loop, operand) })
	}
	return true
}
