package state

import (
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// concurrentPackages has the parts of the standard library whose values other goroutines
// write at any time. Iterating over one of their maps could end the process.
var concurrentPackages = []string{
	"context", "crypto", "database", "internal", "log", "net", "os", "reflect", "runtime", "sync", "time",
}

// isOpaque reports whether v is a struct that must not be looked into.
func isOpaque(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && shapeOf(v.Type()).opaque
}

// isOpaqueType reports whether a struct type is the internals of the engine, the agent or
// the standard library. The engine's plain data, such as GeoM and Vertex, is not.
func isOpaqueType(t reflect.Type) bool {
	pkg := packageOf(t)
	top, _, _ := strings.Cut(pkg, "/")
	if slices.Contains(concurrentPackages, top) || isAgentPackage(pkg) {
		return true
	}
	// A JavaScript value is only a number in a table, which depends on the garbage collector.
	if pkg == "syscall/js" {
		return true
	}
	// A text field holds what the player has typed, and only the game loop writes it.
	if pkg == protocol.EngineModule+"/exp/textinput" && t.Name() == "Field" {
		return false
	}
	return isEnginePackage(pkg) && hasUnexportedReference(t)
}

// isAgentPackage reports whether a package's types are the agent's, which a game may hold
// through a custom command's context. This package's own types never reach a game, and those of
// an external test stand for a game's.
func isAgentPackage(pkg string) bool {
	if pkg == reflect.TypeFor[Game]().PkgPath() || strings.HasSuffix(pkg, "_test") {
		return false
	}
	return protocol.Within(pkg, protocol.GameSide) || pkg == protocol.Module+"/rpc/agent"
}

// isEnginePackage is true of the engine and its audio library. The engine's examples are games.
func isEnginePackage(pkg string) bool {
	if strings.HasPrefix(pkg, protocol.EngineModule+"/examples/") {
		return false
	}
	return strings.HasPrefix(pkg, protocol.EngineModule) || strings.HasPrefix(pkg, "github.com/ebitengine/oto")
}

func hasUnexportedReference(t reflect.Type) bool {
	for i := range t.NumField() {
		f := t.Field(i)
		if !f.IsExported() && isReference(f.Type.Kind()) {
			return true
		}
	}
	return false
}

func isReference(kind reflect.Kind) bool {
	switch kind {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Interface, reflect.Map, reflect.Chan:
		return true
	default:
		return false
	}
}
