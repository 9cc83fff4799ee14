package globals

import (
	"cmp"
	"debug/dwarf"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

// attrClosureOffset is the attribute that says where in a closure a captured variable is.
const attrClosureOffset = dwarf.Attr(0x2907)

// Captures returns the variables that the function at an address has captured, by offset. The
// compiler does not describe all of them: it may leave out a struct or an array that is never
// assigned to again. Any goroutine may call it.
func Captures(entry uintptr) []state.Capture {
	table := loadClosureTable()
	if table == nil {
		return nil
	}
	table.mu.Lock()
	defer table.mu.Unlock()
	if method, isMethodValue := strings.CutSuffix(runtime.FuncForPC(entry).Name(), "-fm"); isMethodValue {
		return table.receiverOf(method)
	}
	return table.variablesOf(uint64(entry - table.slide))
}

// closureTable finds closures in the DWARF data. It keeps that data, which Packages lets go of, so
// it is loaded only for a game whose state has a closure.
type closureTable struct {
	mu    sync.Mutex
	data  *dwarf.Data
	types *typeTable
	// slide is how far the program has been loaded from where the linker put it.
	slide uintptr
	// functions has the entry of each function, by address, in the compile units read so far.
	functions map[uint64]dwarf.Offset
	// typeOffsets has every type by its full name, once a method value has needed one.
	typeOffsets map[string]dwarf.Offset
}

// loadClosureTable returns nil for a program without debug information, which Packages reports.
var loadClosureTable = sync.OnceValue(func() *closureTable {
	data, err := executableDWARF(openRunning)
	if err != nil {
		return nil
	}
	_, anchorSymbol, err := readSymbols(data, "")
	if err != nil {
		return nil
	}
	return &closureTable{
		data:      data,
		types:     newTypeTable(data, anchorSymbol.typ),
		slide:     uintptr(unsafe.Pointer(&anchor)) - anchorSymbol.address,
		functions: map[uint64]dwarf.Offset{},
	}
})

// variablesOf takes the address that the linker gave a function literal.
func (t *closureTable) variablesOf(address uint64) []state.Capture {
	offset, found := t.function(address)
	if !found {
		return nil
	}
	reader := t.data.Reader()
	reader.Seek(offset)
	function, _ := reader.Next()
	if function == nil || !function.Children {
		return nil
	}
	var captures []state.Capture
	for {
		entry, _ := reader.Next()
		if entry == nil || entry.Tag == 0 {
			break
		}
		reader.SkipChildren()
		if capture, ok := t.captureOf(entry); ok {
			captures = append(captures, capture)
		}
	}
	slices.SortFunc(captures, func(a, b state.Capture) int { return cmp.Compare(a.Offset, b.Offset) })
	return captures
}

func (t *closureTable) captureOf(variable *dwarf.Entry) (state.Capture, bool) {
	offset, isCaptured := variable.Val(attrClosureOffset).(int64)
	if !isCaptured {
		return state.Capture{}, false
	}
	name, byReference := strings.CutPrefix(nameOf(variable), "&")
	typ := t.exactType(offsetIn(variable, dwarf.AttrType))
	if typ == nil || !isIdentifier(name) {
		return state.Capture{}, false
	}
	return state.Capture{
		Name:        name,
		Offset:      uintptr(offset),
		Type:        typ,
		ByReference: byReference && typ.Kind() == reflect.Pointer,
	}, true
}

// exactType returns nil for a type of a generic function's, which stands for all of the same layout.
func (t *closureTable) exactType(offset dwarf.Offset) reflect.Type {
	definition, _ := t.types.definition(offset)
	if definition == nil || strings.Contains(nameOf(definition), "go.shape.") {
		return nil
	}
	return t.types.at(offset)
}

// function finds a function's entry, by reading the compile unit that has its address.
func (t *closureTable) function(address uint64) (offset dwarf.Offset, found bool) {
	if offset, found := t.functions[address]; found {
		return offset, true
	}
	reader := t.data.Reader()
	if _, err := reader.SeekPC(address); err != nil {
		return 0, false
	}
	for {
		entry, _ := reader.Next()
		if entry == nil || entry.Tag == 0 {
			break
		}
		reader.SkipChildren()
		if start, ok := entry.Val(dwarf.AttrLowpc).(uint64); ok && entry.Tag == dwarf.TagSubprogram {
			t.functions[start] = entry.Offset
		}
	}
	offset, found = t.functions[address]
	return offset, found
}

// receiverOf describes a method value, which holds nothing but its receiver. DWARF does not list that,
// so its type is taken from the method's name, such as "example.com/game.(*Hero).jump".
func (t *closureTable) receiverOf(method string) []state.Capture {
	typeName := method[:max(strings.LastIndex(method, "."), 0)]
	if pkg, pointee, isPointer := strings.Cut(typeName, ".(*"); isPointer {
		typeName = "*" + pkg + "." + strings.TrimSuffix(pointee, ")")
	}
	offset, found := t.typeNamed(typeName)
	if !found {
		return nil
	}
	typ := t.exactType(offset)
	if typ == nil {
		return nil
	}
	return []state.Capture{{Name: "receiver", Offset: unsafe.Sizeof(uintptr(0)), Type: typ}}
}

func (t *closureTable) typeNamed(name string) (offset dwarf.Offset, found bool) {
	if t.typeOffsets == nil {
		t.typeOffsets = readTypeOffsets(t.data)
	}
	offset, found = t.typeOffsets[name]
	return offset, found
}

// readTypeOffsets lists the types, all of which the linker puts in the units of package runtime.
func readTypeOffsets(data *dwarf.Data) map[string]dwarf.Offset {
	offsets := map[string]dwarf.Offset{}
	reader := data.Reader()
	for {
		entry, _ := reader.Next()
		if entry == nil {
			return offsets
		}
		if entry.Tag == dwarf.TagCompileUnit && nameOf(entry) == "runtime" {
			continue
		}
		reader.SkipChildren()
		if entry.Val(attrKind) != nil || entry.Tag == dwarf.TagPointerType {
			offsets[nameOf(entry)] = entry.Offset
		}
	}
}
