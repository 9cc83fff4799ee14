package vet

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// guardBuilder works out what some conditions depend on.
type guardBuilder struct {
	flow  *controlFlow
	guard guard
	seen  map[ssa.Value]bool
}

// guardOf describes the conditions under which a block runs.
func (flow *controlFlow) guardOf(block *ssa.BasicBlock) guard {
	b := guardBuilder{flow: flow, seen: map[ssa.Value]bool{}}
	b.addBranchesTo(block)
	return b.finish()
}

// answer describes what the function's results depend on.
func (flow *controlFlow) answer() guard {
	b := guardBuilder{flow: flow, seen: map[ssa.Value]bool{}}
	for _, block := range flow.reachable {
		if last, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return); returns && len(last.Results) > 0 {
			b.addBranchesTo(block)
			b.add(last.Results...)
		}
	}
	return b.finish()
}

func (b *guardBuilder) finish() guard {
	slices.Sort(b.guard.Reads)
	b.guard.Reads = slices.Compact(b.guard.Reads)
	return b.guard
}

func (b *guardBuilder) addBranchesTo(block *ssa.BasicBlock) {
	for _, decider := range b.flow.branchesTo(block) {
		if !decider.isUsual() {
			b.guard.Conditional = true
			b.add(conditionOf(decider.from))
		}
	}
}

// add notes values that a condition depends on.
func (b *guardBuilder) add(values ...ssa.Value) {
	for _, value := range values {
		if value != nil && !b.seen[value] {
			b.seen[value] = true
			b.addNew(value)
		}
	}
}

func (b *guardBuilder) addNew(value ssa.Value) {
	switch value := value.(type) {
	case *ssa.Const, *ssa.Function:
	case *ssa.Parameter:
		// A flag says what the caller knows, which may be that something has just changed.
		b.rareIf(hasInfo(value, types.IsBoolean))
	case *ssa.BinOp:
		b.addOperation(value)
	case *ssa.UnOp:
		b.addUnary(value)
	case *ssa.Phi:
		b.add(value.Edges...)
		for _, from := range value.Block().Preds {
			b.add(conditionOf(from))
			b.addBranchesTo(from)
		}
	case *ssa.Call:
		b.addCall(value.Common())
	case *ssa.Lookup:
		// A map that has no place could be a cache that is filled without that showing.
		b.rareIf(len(placeOfContents(value.X)) == 0)
		b.add(value.X)
	case *ssa.Range:
		b.addLength(value.X)
	case *ssa.Alloc:
		b.add(storedIn(value)...)
	case *ssa.Select, *ssa.FreeVar:
		b.rareIf(true)
	case ssa.Instruction:
		b.add(operandsOf(value)...)
	}
}

func (b *guardBuilder) rareIf(rare bool) { b.guard.Rare = b.guard.Rare || rare }

// addLength notes the size of a list or map. Unless Draw itself empties that, a loop over it runs in every frame.
func (b *guardBuilder) addLength(container ssa.Value) {
	b.guard.Reads = append(b.guard.Reads, placeOfContents(container)...)
}

func (b *guardBuilder) addOperation(operation *ssa.BinOp) {
	if operation.Op == token.REM || operation.Op == token.AND {
		b.guard.Periodic = true
	}
	if operation.Op == token.EQL || operation.Op == token.NEQ {
		_, isParameter := operation.X.(*ssa.Parameter)
		b.rareIf(typeID(operation.X.Type()) == "error" || (isParameter && isNil(operation.Y)))
		if hasInfo(operation.X, types.IsNumeric) {
			b.addEquated(operation.X)
			b.addEquated(operation.Y)
		}
	}
	b.add(operation.X, operation.Y)
}

// addEquated notes the places in a number that is tested for equality. One from anywhere else may be a frame's number.
func (b *guardBuilder) addEquated(value ssa.Value) {
	switch value := value.(type) {
	case *ssa.Const:
	case *ssa.BinOp, *ssa.Convert:
		for _, operand := range operandsOf(value.(ssa.Instruction)) {
			b.addEquated(operand)
		}
	default:
		if source := placeOf(addressOf(value)); len(source) > 0 {
			b.guard.Equates = append(b.guard.Equates, source[0])
		} else if !isEnumeration(value) && !isLength(value) {
			b.guard.Periodic = true
		}
	}
}

// isEnumeration reports whether a number has a type of its own, as a set of constants does.
func isEnumeration(value ssa.Value) bool {
	_, isNamed := types.Unalias(value.Type()).(*types.Named)
	return isNamed
}

func isLength(value ssa.Value) bool {
	call, isCall := value.(*ssa.Call)
	return isCall && builtinName(call.Common()) == "len"
}

// builtinName returns the name of the built-in function that is called, or "".
func builtinName(call *ssa.CallCommon) string {
	if builtin, isBuiltin := call.Value.(*ssa.Builtin); isBuiltin {
		return builtin.Name()
	}
	return ""
}

func (b *guardBuilder) addUnary(operation *ssa.UnOp) {
	if operation.Op != token.MUL {
		b.rareIf(operation.Op == token.ARROW)
		b.add(operation.X)
		return
	}
	read := placeOf(operation.X)
	b.guard.Reads = append(b.guard.Reads, read...)
	if local := localOf(operation.X); local != nil {
		b.add(local)
		return
	}
	if len(read) == 0 {
		// The type of an element is tested to draw it. Any other variable without a place may be written unseen.
		_, isElement := operation.X.(*ssa.IndexAddr)
		b.rareIf(!isElement || !types.IsInterface(operation.Type()))
	}
}

func (b *guardBuilder) addCall(call *ssa.CallCommon) {
	if builtinName(call) == "len" {
		b.addLength(call.Args[0])
		return
	}
	b.add(call.Args...)
	callee := calleeOf(call)
	switch {
	case builtinName(call) != "":
	case callee == nil:
		b.rareIf(true)
	case !isSteady(callee):
		b.guard.Calls = append(b.guard.Calls, callee.Origin().FullName())
	}
}

func hasInfo(value ssa.Value, info types.BasicInfo) bool {
	basic, isBasic := value.Type().Underlying().(*types.Basic)
	return isBasic && basic.Info()&info != 0
}

func operandsOf(instruction ssa.Instruction) []ssa.Value {
	var values []ssa.Value
	for _, operand := range instruction.Operands(nil) {
		if *operand != nil {
			values = append(values, *operand)
		}
	}
	return values
}
