// Package globals finds the package variables of a game's own module.
//
// It reads their names, addresses and types from the running program's DWARF
// data. That asks nothing of the build, so it works as well for a plain go
// build of a patched module, and beside overlays and coverage.
package globals

import (
	"debug/dwarf"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const (
	opAddr          = 0x03 // DW_OP_addr
	attrPackageName = dwarf.Attr(0x2905)
)

// anchor is a variable whose address and type are known both here and in the
// DWARF data, which tells where the program has been loaded.
var anchor landmark

type landmark struct{ _ int }

// Packages returns the variables of each package that has any, by the
// package's name. The first call takes a moment.
var Packages = sync.OnceValues(func() (map[string][]state.Variable, error) {
	data, err := load()
	if err != nil {
		return nil, fmt.Errorf("package variables cannot be read, as the program has no debug information (go run and -ldflags=-w leave it out): %w", err)
	}
	return read(data)
})

func load() (*dwarf.Data, error) {
	path, err := "/proc/self/exe", error(nil) // It outlasts a rebuild of the file.
	if runtime.GOOS != "linux" {
		if path, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	var file interface {
		DWARF() (*dwarf.Data, error)
		Close() error
	}
	switch runtime.GOOS {
	case "darwin":
		file, err = macho.Open(path)
	case "windows":
		file, err = pe.Open(path)
	default:
		file, err = elf.Open(path)
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return file.DWARF()
}

// isGames reports whether a package belongs to the game's own module.
func isGames(pkg string) bool {
	root := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		// One of the engine's examples counts as its own module.
		if root = info.Main.Path; root == protocol.EngineModule {
			root = info.Path
		}
	}
	return pkg == "main" || root != "" && strings.HasPrefix(pkg+"/", root+"/")
}

// symbol is a variable as DWARF has it.
type symbol struct {
	pkg, name string
	address   uintptr
	typ       dwarf.Offset
}

func read(data *dwarf.Data) (map[string][]state.Variable, error) {
	self := reflect.TypeOf(anchor).PkgPath()
	var symbols []symbol
	var base *symbol
	games := map[string]bool{}
	pkgName, isSelf := "", false
	for r := data.Reader(); ; {
		e, err := r.Next()
		if err != nil {
			return nil, err
		}
		if e == nil {
			break
		}
		name, _ := e.Val(dwarf.AttrName).(string)
		if e.Tag == dwarf.TagCompileUnit {
			if _, known := games[name]; !known {
				games[name] = isGames(name)
			}
			pkgName, _ = e.Val(attrPackageName).(string)
			if isSelf = name == self; !isSelf && !games[name] {
				r.SkipChildren()
			}
			continue
		}
		r.SkipChildren()
		location, _ := e.Val(dwarf.AttrLocation).([]byte)
		// The compiler's own variables have more dots in their names, and its coverage counters a prefix.
		prefix, short := name[:strings.LastIndex(name, ".")+1], name[strings.LastIndex(name, ".")+1:]
		if e.Tag != dwarf.TagVariable || len(location) < 5 || location[0] != opAddr || !isIdentifier(short) || strings.HasPrefix(short, "goCover_") ||
			strings.Count(prefix[strings.LastIndex(prefix, "/")+1:], ".") != 1 {
			continue
		}
		s := symbol{pkg: pkgName, name: short, address: uintptr(binary.LittleEndian.Uint64(append(slices.Clone(location[1:]), 0, 0, 0, 0)))}
		if s.typ, _ = e.Val(dwarf.AttrType).(dwarf.Offset); !isSelf {
			symbols = append(symbols, s)
		} else if short == "anchor" {
			base = &s
		}
	}
	if base == nil {
		return nil, errors.New("package variables cannot be read: the program's debug information is incomplete")
	}

	types := newTypes(data, base.typ)
	packages := map[string][]state.Variable{}
	slices.SortStableFunc(symbols, func(a, b symbol) int { return strings.Compare(a.name, b.name) })
	for _, s := range symbols {
		if t := types.at(s.typ); t != nil {
			address := relocate(unsafe.Pointer(&anchor), s.address-base.address)
			packages[s.pkg] = append(packages[s.pkg], state.Variable{Name: s.name, Pointer: reflect.NewAt(t, address).Interface()})
		}
	}
	return packages, nil
}

// relocate moves from one place in the program's image to another.
//
//go:nocheckptr
func relocate(from unsafe.Pointer, by uintptr) unsafe.Pointer { return unsafe.Add(from, by) }

func isIdentifier(name string) bool {
	return name != "" && name != "_" && !unicode.IsDigit(rune(name[0])) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
