package vet

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// This file says which variable an address or a value belongs to.

// name returns a place's name without its package's path, such as Game.score.
func (p place) name() string { return p[0][strings.LastIndex(p[0], "/")+1:] }

// addressOf returns the address that a value was loaded from, or nil.
func addressOf(value ssa.Value) ssa.Value {
	if load, isUnary := value.(*ssa.UnOp); isUnary && load.Op == token.MUL {
		return load.X
	}
	return nil
}

// placeOf returns the place that an address points to. The address may be nil.
func placeOf(address ssa.Value) place {
	switch address := address.(type) {
	case *ssa.Global:
		return place{address.String()}
	case *ssa.FieldAddr:
		owner := pointee(address.X.Type())
		fields, isStruct := owner.Underlying().(*types.Struct)
		if !isStruct {
			return nil
		}
		field := fields.Field(address.Field)
		return append(place{field.Pkg().Path() + "/" + typeName(owner) + "." + field.Name()}, placeOf(address.X)...)
	case *ssa.IndexAddr:
		if _, isSlice := address.X.Type().Underlying().(*types.Slice); isSlice {
			return placeOfContents(address.X)
		}
		return placeOf(address.X)
	}
	return nil
}

// placeOfContents returns the place of the elements of a slice or a map.
func placeOfContents(container ssa.Value) place {
	if inner, isNested := container.(*ssa.Lookup); isNested {
		return placeOfContents(inner.X)
	}
	return placeOf(addressOf(container))
}

// localOf returns the variable that an address lies in, if the function itself has made that. Otherwise it returns nil.
func localOf(address ssa.Value) *ssa.Alloc {
	switch address := address.(type) {
	case *ssa.Alloc:
		return address
	case *ssa.FieldAddr:
		return localOf(address.X)
	case *ssa.IndexAddr:
		return localOf(address.X)
	}
	return nil
}

// partsOf returns an address, and each value that points into the same variable.
func partsOf(address ssa.Value) []ssa.Value {
	return closure([]ssa.Value{address}, func(whole ssa.Value) []ssa.Value {
		var parts []ssa.Value
		for _, user := range *whole.Referrers() {
			switch user.(type) {
			case *ssa.FieldAddr, *ssa.IndexAddr, *ssa.Slice, *ssa.MakeInterface:
				parts = append(parts, user.(ssa.Value))
			}
		}
		return parts
	})
}

// storedIn returns the values that are stored in a local variable, or in a part of it.
func storedIn(local ssa.Value) []ssa.Value {
	var values []ssa.Value
	for _, part := range partsOf(local) {
		for _, user := range *part.Referrers() {
			if store, isStore := user.(*ssa.Store); isStore && store.Addr == part {
				values = append(values, store.Val)
			}
		}
	}
	return values
}

// containerOf returns the value that another is a part of or is loaded through, or nil.
func containerOf(value ssa.Value) ssa.Value {
	switch value := value.(type) {
	case *ssa.FieldAddr, *ssa.Field, *ssa.IndexAddr, *ssa.Index, *ssa.Lookup, *ssa.Slice, *ssa.Extract, *ssa.Next,
		*ssa.Range, *ssa.TypeAssert, *ssa.MakeInterface, *ssa.ChangeInterface, *ssa.ChangeType:
		return operandsOf(value.(ssa.Instruction))[0]
	}
	return addressOf(value)
}

func rootOf(value ssa.Value) root {
	for ; value != nil; value = containerOf(value) {
		switch value := value.(type) {
		case *ssa.Global:
			return rootGlobal
		case *ssa.Parameter:
			return root(slices.Index(value.Parent().Params, value))
		}
	}
	return rootUnknown
}

// isSame reports whether two values are one, or are read from one variable in the same way.
func isSame(a, b ssa.Value) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *ssa.Const:
		b, ok := b.(*ssa.Const)
		return ok && a.String() == b.String()
	case *ssa.FieldAddr:
		b, ok := b.(*ssa.FieldAddr)
		return ok && a.Field == b.Field && isSame(a.X, b.X)
	case *ssa.IndexAddr:
		b, ok := b.(*ssa.IndexAddr)
		return ok && isSame(a.Index, b.Index) && isSame(a.X, b.X)
	}
	return addressOf(a) != nil && addressOf(b) != nil && isSame(addressOf(a), addressOf(b))
}

// stepOf returns what a store adds to a number or takes from it. It returns nil for any other store.
func stepOf(store *ssa.Store) ssa.Value {
	value := store.Val
	if wrapped, isOperation := value.(*ssa.BinOp); isOperation && wrapped.Op == token.REM {
		value = wrapped.X
	}
	sum, isOperation := value.(*ssa.BinOp)
	if !isOperation || (sum.Op != token.ADD && sum.Op != token.SUB) || !hasInfo(sum, types.IsNumeric) {
		return nil
	}
	if old := addressOf(sum.X); old == nil || !isSame(old, store.Addr) {
		return nil
	}
	return sum.Y
}

// isFixedAmount reports whether a number is a constant. Any other may be the time since the last frame.
func isFixedAmount(amount ssa.Value) bool {
	switch amount := amount.(type) {
	case *ssa.Const:
		return true
	case *ssa.Convert:
		return isFixedAmount(amount.X)
	case *ssa.BinOp:
		return isFixedAmount(amount.X) && isFixedAmount(amount.Y)
	}
	// A field such as a speed counts as one, unless its name says that it is a time.
	source := placeOf(addressOf(amount))
	if len(source) == 0 || typeID(amount.Type()) == "time.Duration" {
		return false
	}
	name := strings.ToLower(source[0][strings.LastIndex(source[0], ".")+1:])
	return name != "dt" && !strings.Contains(name, "delta") && !strings.Contains(name, "elapsed")
}
