// Package globals finds the package variables and constants of a game's own module.
//
// It reads their names, addresses and types from the running program's DWARF
// data. That asks nothing of the build, so it works as well for a plain go
// build of a patched module, and beside overlays and coverage.
//
// executable.go opens that data, symbols.go finds the variables in it, and types.go
// gives each its reflect.Type. constants.go finds the constants, and closures.go what a
// closure has captured.
package globals

import (
	"debug/dwarf"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/bridge"
)

// anchor is a variable whose address and type are known both here and in the
// DWARF data, which tells where the program has been loaded.
var anchor anchorType

// anchorName is the name by which anchor is found in the DWARF data.
const anchorName = "anchor"

// anchorType has a field so that anchor gets an address of its own.
type anchorType struct{ _ int }

// Packages returns the variables of each package that has any, by the package's name,
// each list sorted by name. The first call takes a moment. Any goroutine may call it.
func Packages() (map[string][]state.Variable, error) {
	found, err := loadOnce()
	return found.packages, err
}

// Constants returns the integer constants of the game's packages, or none if Packages fails. Any
// goroutine may call it.
func Constants() []state.Constant {
	found, _ := loadOnce()
	return found.constants
}

// declarations is what the game's packages declare.
type declarations struct {
	packages  map[string][]state.Variable
	constants []state.Constant
}

var loadOnce = sync.OnceValues(load)

func load() (declarations, error) {
	if runtime.GOOS == "js" {
		return declarations{}, bridge.Variables.Refusal()
	}
	data, err := executableDWARF(openRunning)
	if err != nil {
		return declarations{}, fmt.Errorf("package variables cannot be read, as %w", err)
	}
	root := ""
	if info, ok := debug.ReadBuildInfo(); ok {
		root = gameRoot(info)
	}
	packages, err := readPackages(data, root)
	if err != nil {
		return declarations{}, err
	}
	constants, err := readConstants(data, root)
	return declarations{packages: packages, constants: constants}, err
}

// gameRoot returns the import path at or below which the game's own packages lie.
func gameRoot(info *debug.BuildInfo) string {
	// One of the engine's examples counts as its own module.
	if info.Main.Path == protocol.EngineModule {
		return info.Path
	}
	return info.Main.Path
}

// isGamePackage reports whether a package is the game's own. root is empty if it is not known.
func isGamePackage(pkg, root string) bool {
	if pkg == "main" {
		return true
	}
	return root != "" && strings.HasPrefix(pkg+"/", root+"/")
}

// readPackages lists the variables of the game's packages under root. data must describe
// the running program. A variable whose type cannot be made is left out.
func readPackages(data *dwarf.Data, root string) (map[string][]state.Variable, error) {
	symbols, anchorSymbol, err := readSymbols(data, root)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(symbols, func(a, b symbol) int { return strings.Compare(a.name, b.name) })

	types := newTypeTable(data, anchorSymbol.typ)
	packages := map[string][]state.Variable{}
	for _, s := range symbols {
		t := types.at(s.typ)
		if t == nil {
			continue
		}
		address := relocate(unsafe.Pointer(&anchor), s.address-anchorSymbol.address)
		variable := state.Variable{
			Name:     s.name,
			Pointer:  reflect.NewAt(t, address).Interface(),
			LostType: types.lostIntegerType(s.typ, t),
		}
		packages[s.packageName] = append(packages[s.packageName], variable)
	}
	return packages, nil
}

// relocate moves from one place in the program's image to another. That leaves the object
// that it started in, which the pointer checks of a -race build would refuse.
//
//go:nocheckptr
func relocate(from unsafe.Pointer, by uintptr) unsafe.Pointer { return unsafe.Add(from, by) }
