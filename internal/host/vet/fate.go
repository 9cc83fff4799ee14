package vet

import (
	"go/types"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// fateOf follows a call's result through its function. The call is nil in a go or defer statement.
func fateOf(call *ssa.Call) fate {
	if call == nil {
		return dropped
	}
	result := dropped
	closure([]ssa.Value{call}, func(value ssa.Value) []ssa.Value {
		if !canHoldResource(value.Type()) {
			return nil
		}
		var holders []ssa.Value
		for _, user := range *value.Referrers() {
			holder, outcome := use(user, value)
			result = max(result, outcome)
			if holder != nil {
				holders = append(holders, holder)
			}
		}
		return holders
	})
	return result
}

// use says what an instruction does with a value. holder is another value that may now hold it, or nil.
func use(user ssa.Instruction, value ssa.Value) (holder ssa.Value, outcome fate) {
	switch user := user.(type) {
	case *ssa.Return:
		return nil, returned
	case *ssa.Store:
		if user.Val != value {
			return nil, dropped
		}
		if local := localOf(user.Addr); local != nil {
			return local, dropped
		}
		return nil, kept
	case *ssa.MapUpdate, *ssa.Send, *ssa.Go, *ssa.MakeClosure:
		return nil, kept
	case ssa.CallInstruction:
		if mayKeepArguments(user.Common()) {
			return nil, kept
		}
	}
	holder, _ = user.(ssa.Value)
	return holder, dropped
}

// mayKeepArguments is false of the engine, and of a function whose name says that it draws.
func mayKeepArguments(call *ssa.CallCommon) bool {
	if name := builtinName(call); name != "" {
		return name == "copy"
	}
	callee := call.Method
	if callee == nil {
		callee = calleeOf(call)
	}
	if callee == nil {
		return true
	}
	name := strings.ToLower(callee.Name())
	return !keepsNothing(callee) && !strings.HasPrefix(name, "draw") && !strings.HasPrefix(name, "render")
}

// canHoldResource reports whether a value of a type can lead to an image, a font or a shader.
func canHoldResource(t types.Type) bool {
	_, isBasic := t.Underlying().(*types.Basic)
	id := typeID(t)
	return !isBasic && id != "error" && id != "image.Rectangle"
}
