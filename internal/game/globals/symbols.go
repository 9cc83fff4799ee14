package globals

import (
	"debug/dwarf"
	"encoding/binary"
	"errors"
	"reflect"
	"strings"
	"unicode"
)

const (
	// opAddr is DW_OP_addr, which starts a location that is a fixed address.
	opAddr = 0x03
	// attrPackageName is the attribute in which Go's linker gives a package's name.
	attrPackageName = dwarf.Attr(0x2905)
)

// symbol is a package variable as DWARF has it.
type symbol struct {
	// packageName is the name in the package clause, not the import path.
	packageName string
	name        string
	// address is where the linker put the variable. The program may be loaded elsewhere.
	address uintptr
	typ     dwarf.Offset
}

// readSymbols returns the variables of the game's packages under root, and separately the anchor.
//
// The DWARF data is a run of compile units, each named by a package's import path and
// followed by what the package declares.
func readSymbols(data *dwarf.Data, root string) (symbols []symbol, anchorSymbol *symbol, err error) {
	ownPackage := reflect.TypeOf(anchor).PkgPath()
	var unitPath, unitName string
	reader := data.Reader()
	for {
		entry, err := reader.Next()
		if err != nil {
			return nil, nil, err
		}
		if entry == nil {
			break
		}
		if entry.Tag == dwarf.TagCompileUnit {
			unitPath = nameOf(entry)
			unitName, _ = entry.Val(attrPackageName).(string)
			if unitPath != ownPackage && !isGamePackage(unitPath, root) {
				reader.SkipChildren()
			}
			continue
		}
		// The children of a function are its local variables.
		reader.SkipChildren()
		s, ok := symbolOf(entry, unitName)
		switch {
		case !ok:
			continue
		case unitPath != ownPackage:
			symbols = append(symbols, s)
		case s.name == anchorName:
			anchorSymbol = &s
		}
	}
	if anchorSymbol == nil {
		return nil, nil, errors.New("package variables cannot be read: the program's debug information is incomplete")
	}
	return symbols, anchorSymbol, nil
}

// symbolOf converts an entry, if it is a package variable that the source declares.
func symbolOf(entry *dwarf.Entry, packageName string) (symbol, bool) {
	if entry.Tag != dwarf.TagVariable {
		return symbol{}, false
	}
	name, ok := declaredName(nameOf(entry))
	if !ok {
		return symbol{}, false
	}
	location, _ := entry.Val(dwarf.AttrLocation).([]byte)
	address, ok := fixedAddress(location)
	if !ok {
		return symbol{}, false
	}
	return symbol{
		packageName: packageName,
		name:        name,
		address:     address,
		typ:         offsetIn(entry, dwarf.AttrType),
	}, true
}

// declaredName returns "level" for the symbol "example.com/game/world.level". ok is false
// for a variable that the compiler has added: most have more dots in their names, and its
// coverage counters have a prefix.
func declaredName(symbolName string) (name string, ok bool) {
	afterLastSlash := symbolName[strings.LastIndex(symbolName, "/")+1:]
	_, name, _ = strings.Cut(afterLastSlash, ".")
	if !isIdentifier(name) || strings.HasPrefix(name, "goCover_") {
		return "", false
	}
	return name, true
}

func isIdentifier(name string) bool {
	if name == "" || name == "_" || unicode.IsDigit(rune(name[0])) {
		return false
	}
	for _, r := range name {
		if r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return false
		}
	}
	return true
}

// fixedAddress decodes a location that is opAddr and then a little-endian address of 4 or 8 bytes.
func fixedAddress(location []byte) (address uintptr, ok bool) {
	if len(location) < 1+4 || location[0] != opAddr {
		return 0, false
	}
	var padded [8]byte
	copy(padded[:], location[1:])
	return uintptr(binary.LittleEndian.Uint64(padded[:])), true
}

func nameOf(entry *dwarf.Entry) string {
	name, _ := entry.Val(dwarf.AttrName).(string)
	return name
}

// offsetIn returns the value of an attribute that refers to another entry.
func offsetIn(entry *dwarf.Entry, attr dwarf.Attr) dwarf.Offset {
	offset, _ := entry.Val(attr).(dwarf.Offset)
	return offset
}
