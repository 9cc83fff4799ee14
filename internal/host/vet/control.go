package vet

import (
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// controlFlow knows which branches decide whether each block of a function runs.
type controlFlow struct {
	// reachable has the blocks that no constant condition rules out.
	reachable []*ssa.BasicBlock
	// deciders has, by a block's index, the branches that it is directly control dependent on.
	deciders [][]branch
}

// branch is one of the two ways out of a block that ends with a condition.
type branch struct {
	from *ssa.BasicBlock
	// taken is the index of the successor: 0 if the condition is true.
	taken int
}

// conditionOf returns the condition that a block ends with, or nil.
func conditionOf(block *ssa.BasicBlock) ssa.Value {
	if last, isIf := block.Instrs[len(block.Instrs)-1].(*ssa.If); isIf {
		return last.Cond
	}
	return nil
}

// successors leaves out the way that a constant condition never takes.
func successors(block *ssa.BasicBlock) []*ssa.BasicBlock {
	fixed, isFixed := conditionOf(block).(*ssa.Const)
	switch {
	case !isFixed:
		return block.Succs
	case constant.BoolVal(fixed.Value):
		return block.Succs[:1]
	}
	return block.Succs[1:]
}

// reachableFrom returns the blocks that can run after some blocks, and those themselves.
func reachableFrom(starts ...*ssa.BasicBlock) []*ssa.BasicBlock {
	return closure(starts, successors)
}

// closure returns some values and all that next leads to from them, each once, nearest first.
func closure[T comparable](starts []T, next func(T) []T) []T {
	var all []T
	seen := map[T]bool{}
	add := func(values []T) {
		for _, value := range values {
			if !seen[value] {
				seen[value] = true
				all = append(all, value)
			}
		}
	}
	add(starts)
	for i := 0; i < len(all); i++ {
		add(next(all[i]))
	}
	return all
}

func newControlFlow(fn *ssa.Function) *controlFlow {
	flow := &controlFlow{deciders: make([][]branch, len(fn.Blocks))}
	if len(fn.Blocks) == 0 {
		return flow
	}
	flow.reachable = reachableFrom(fn.Blocks[0])
	follows := postDominators(flow.reachable, len(fn.Blocks))
	for _, from := range flow.reachable {
		if len(successors(from)) < 2 {
			continue
		}
		for taken, next := range from.Succs {
			for _, block := range flow.reachable {
				runsAnyway := block != from && follows[from.Index].Bit(block.Index) == 1
				if follows[next.Index].Bit(block.Index) == 1 && !runsAnyway {
					flow.deciders[block.Index] = append(flow.deciders[block.Index], branch{from, taken})
				}
			}
		}
	}
	return flow
}

// postDominators returns, by each block's index, the set of blocks that are on every way from it out of the function.
func postDominators(blocks []*ssa.BasicBlock, count int) []big.Int {
	follows := make([]big.Int, count)
	for _, block := range blocks {
		// This is the set of all blocks.
		follows[block.Index].SetInt64(-1)
	}
	for changed := true; changed; {
		changed = false
		for _, block := range slices.Backward(blocks) {
			var common big.Int
			if len(block.Succs) > 0 {
				common.SetInt64(-1)
			}
			for _, next := range successors(block) {
				common.And(&common, &follows[next.Index])
			}
			common.SetBit(&common, block.Index, 1)
			changed = changed || common.Cmp(&follows[block.Index]) != 0
			follows[block.Index].Set(&common)
		}
	}
	return follows
}

// branchesTo returns every branch that decides whether a block runs.
func (flow *controlFlow) branchesTo(block *ssa.BasicBlock) []branch {
	return closure(flow.deciders[block.Index], func(b branch) []branch { return flow.deciders[b.from.Index] })
}

// isUsual reports whether a branch is the one that is taken unless something fails or the game ends.
func (b branch) isUsual() bool {
	other := branch{b.from, 1 - b.taken}
	return other.isFailure() || (!b.isFailure() && endsGame(b.from.Succs[other.taken]))
}

// isFailure reports whether a branch is taken because an error is not nil.
func (b branch) isFailure() bool {
	test, isTest := conditionOf(b.from).(*ssa.BinOp)
	return isTest && typeID(test.X.Type()) == "error" && isNil(test.Y) && (test.Op == token.NEQ) == (b.taken == 0)
}

// endsGame reports whether a block exits, panics, or returns a package variable's error, such as Termination.
func endsGame(block *ssa.BasicBlock) bool {
	isExit := func(f *types.Func) bool { return f.FullName() == "os.Exit" }
	switch last := block.Instrs[len(block.Instrs)-1].(type) {
	case *ssa.Panic:
		return true
	case *ssa.Return:
		if len(last.Results) == 1 && typeID(last.Results[0].Type()) == "error" {
			if _, isVariable := addressOf(last.Results[0]).(*ssa.Global); isVariable {
				return true
			}
		}
	}
	return len(callsIn([]*ssa.BasicBlock{block}, isExit)) > 0
}

// alwaysEndsGame reports whether the function ends the game unless it fails first, as the Update of a tool does.
func (flow *controlFlow) alwaysEndsGame() bool {
	goesOn := func(block *ssa.BasicBlock) bool {
		hasFailed := slices.ContainsFunc(flow.deciders[block.Index], branch.isFailure)
		return len(block.Succs) == 0 && !hasFailed && !endsGame(block)
	}
	return !slices.ContainsFunc(flow.reachable, goesOn)
}

func isNil(value ssa.Value) bool {
	fixed, isFixed := value.(*ssa.Const)
	return isFixed && fixed.IsNil()
}
