package globals

import (
	"debug/dwarf"
	"reflect"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// readConstants lists the constants of the game's packages under root, in the order of their declaration.
// The compiler describes only those that are integers and are declared outside a function.
func readConstants(data *dwarf.Data, root string) ([]state.Constant, error) {
	var constants []state.Constant
	var packageName string
	types := typeTable{data: data}
	reader := data.Reader()
	for {
		entry, err := reader.Next()
		if err != nil || entry == nil {
			return constants, err
		}
		if entry.Tag == dwarf.TagCompileUnit && isGamePackage(nameOf(entry), root) {
			packageName, _ = entry.Val(attrPackageName).(string)
			continue
		}
		reader.SkipChildren()
		if c, ok := constantOf(entry, &types); ok {
			c.Package = packageName
			constants = append(constants, c)
		}
	}
}

// constantOf converts an entry, if it is a constant. It leaves Package for its caller to set.
func constantOf(entry *dwarf.Entry, types *typeTable) (state.Constant, bool) {
	if entry.Tag != dwarf.TagConstant {
		return state.Constant{}, false
	}
	name, named := declaredName(nameOf(entry))
	value, hasValue := entry.Val(dwarf.AttrConstValue).(int64)
	definition, _ := types.definition(offsetIn(entry, dwarf.AttrType))
	if !named || !hasValue || definition == nil {
		return state.Constant{}, false
	}
	c := state.Constant{Name: name, Type: unescapeSymbol(nameOf(definition)), Value: value}
	kind, _ := definition.Val(attrKind).(int64)
	if reflect.Kind(kind) >= reflect.Uint && reflect.Kind(kind) <= reflect.Uintptr {
		// The value is stored as a signed number, whatever its type.
		c.Value = uint64(value)
	}
	return c, true
}

// lostIntegerType returns the name of the type at an offset, if t stands in for it as a plain integer.
func (table *typeTable) lostIntegerType(offset dwarf.Offset, t reflect.Type) string {
	zero := reflect.Zero(t)
	if t.PkgPath() != "" || (!zero.CanInt() && !zero.CanUint()) {
		return ""
	}
	definition, _ := table.definition(offset)
	if !strings.Contains(nameOf(definition), ".") {
		return ""
	}
	return unescapeSymbol(nameOf(definition))
}

// unescapeSymbol undoes the linker's escapes in an import path, such as "%2e" for a dot in its last element.
func unescapeSymbol(name string) string {
	before, after, found := strings.Cut(name, "%")
	if !found || len(after) < 2 {
		return name
	}
	code, err := strconv.ParseUint(after[:2], 16, 8)
	if err != nil {
		return name
	}
	return before + string([]byte{byte(code)}) + unescapeSymbol(after[2:])
}
