package vet

import (
	"go/constant"
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

const cryptoRand = "crypto/rand"

func (o *origin) merge(other origin) {
	o.Files = append(o.Files, other.Files...)
	o.Crypto = o.Crypto || other.Crypto
	o.Params = append(o.Params, other.Params...)
	o.Calls = append(o.Calls, other.Calls...)
}

// originOf follows values back through their function.
func (s *summarizer) originOf(values ...ssa.Value) origin {
	var o origin
	closure(values, func(value ssa.Value) []ssa.Value { return s.sourcesOf(value, &o) })
	return o
}

// sourcesOf adds what a value itself says to an origin, and returns the values that it is made from.
func (s *summarizer) sourcesOf(value ssa.Value, o *origin) []ssa.Value {
	switch value := value.(type) {
	case *ssa.Const:
		if value.Value != nil && value.Value.Kind() == constant.String {
			o.addFile(constant.StringVal(value.Value))
		}
	case *ssa.Global:
		o.addFile(s.embedded[value.Object()])
	case *ssa.Parameter:
		o.Params = append(o.Params, slices.Index(value.Parent().Params, value))
	case *ssa.Call:
		return sourcesOfCall(value.Common(), o)
	case *ssa.Alloc, *ssa.MakeSlice:
		o.Crypto = o.Crypto || isFilledByCrypto(value)
		return storedIn(value)
	case *ssa.BinOp:
		if value.Op == token.ADD && value.Type().Underlying().String() == "string" {
			// Only the end of a name tells its format.
			return []ssa.Value{value.Y}
		}
		return operandsOf(value)
	case *ssa.UnOp, *ssa.Phi, *ssa.Convert, *ssa.ChangeType, *ssa.MakeInterface, *ssa.ChangeInterface,
		*ssa.SliceToArrayPointer:
		return operandsOf(value.(ssa.Instruction))
	case *ssa.Slice, *ssa.Extract, *ssa.IndexAddr, *ssa.Index:
		return []ssa.Value{containerOf(value)}
	}
	return nil
}

func (o *origin) addFile(name string) {
	if _, isImage := formatOf(name); isImage {
		o.Files = append(o.Files, name)
	}
}

func sourcesOfCall(call *ssa.CallCommon, o *origin) []ssa.Value {
	callee := calleeOf(call)
	switch {
	case callee == nil:
	case usesCrypto(call):
		o.Crypto = true
	case passesData(callee):
		return call.Args
	default:
		o.Calls = append(o.Calls, callee.Origin().FullName())
	}
	return nil
}

// usesCrypto reports whether a call is of crypto/rand, or is given its Reader.
func usesCrypto(call *ssa.CallCommon) bool {
	isReader := func(value ssa.Value) bool { return slices.Contains(placeOf(addressOf(value)), cryptoRand+".Reader") }
	return packageOf(calleeOf(call)) == cryptoRand || isReader(call.Value) || slices.ContainsFunc(call.Args, isReader)
}

func isFilledByCrypto(buffer ssa.Value) bool {
	for _, part := range partsOf(buffer) {
		for _, user := range *part.Referrers() {
			if call, isCall := user.(*ssa.Call); isCall && usesCrypto(call.Common()) {
				return true
			}
		}
	}
	return false
}
