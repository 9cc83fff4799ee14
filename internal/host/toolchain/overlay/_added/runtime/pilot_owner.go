// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"internal/stringslite"
)

// pilotOwner says whose code a function is. That decides which clock it reads, and whether it
// moves the game's random streams.
type pilotOwner uint8

const (
	// pilotOwnerGame is for the game and its libraries.
	pilotOwnerGame pilotOwner = iota
	// pilotOwnerStd is for the parts of the standard library that work for their caller.
	pilotOwnerStd
	// pilotOwnerRuntime is for this package.
	pilotOwnerRuntime
	// pilotOwnerExternal is for the code that talks to the network or to other processes.
	pilotOwnerExternal
	// pilotOwnerEngine is for the engine and for ebipilot.
	pilotOwnerEngine
)

// Each of these lists has import paths, which stand for the packages below them too. The file
// pilot_paths.go, which is generated with the overlay, has pilotEngineModule and pilotAgentPackages.
var (
	pilotEnginePackages = []string{
		pilotEngineModule,
		"github.com/ebitengine/oto",
		"github.com/ebitengine/purego",
		"github.com/jezek/xgb",
		"runtime/pprof",
		"runtime/trace",
	}
	pilotExternalPackages = []string{
		"net", "crypto", "os", "syscall", "database/sql", "testing", "vendor", "golang.org/x/net",
	}
	pilotStdPackages = []string{
		"archive/tar", "archive/zip", "bufio", "bytes", "cmp", "compress", "container", "context", "embed",
		"encoding", "errors", "expvar", "flag", "fmt", "go", "hash", "html", "image", "index", "internal",
		"io", "iter", "log", "maps", "math", "mime", "path", "reflect", "regexp", "slices", "sort",
		"strconv", "strings", "sync", "text/template", "text/tabwriter", "text/scanner", "time", "unicode",
		"unique", "weak",
	}
)

// pilotOwnerOfName takes a function's name as a traceback gives it. The order of the cases
// matters, as the examples lie below the engine, and runtime/pprof below runtime.
func pilotOwnerOfName(function string) pilotOwner {
	switch {
	case pilotWithin(function, pilotEngineModule+"/examples"):
		return pilotOwnerGame
	case pilotWithinAny(function, pilotEnginePackages), pilotWithinAny(function, pilotAgentPackages):
		return pilotOwnerEngine
	case pilotWithinAny(function, pilotExternalPackages):
		return pilotOwnerExternal
	case pilotWithin(function, "runtime"):
		return pilotOwnerRuntime
	case pilotWithinAny(function, pilotStdPackages):
		return pilotOwnerStd
	}
	return pilotOwnerGame
}

func pilotWithinAny(function string, importPaths []string) bool {
	for _, importPath := range importPaths {
		if pilotWithin(function, importPath) {
			return true
		}
	}
	return false
}

// pilotWithin reports whether a function is in the package at importPath, or in one below it.
func pilotWithin(function, importPath string) bool {
	rest, found := stringslite.CutPrefix(function, importPath)
	if !found || rest == "" {
		return false
	}
	if rest[0] == '.' {
		return !pilotIsHostName(importPath, rest)
	}
	return rest[0] == '/'
}

// pilotIsHostName reports whether start, which rest follows in a function's name, only begins
// the name of a host. It tells go.uber.org/zap.New from a function in a package named go.
func pilotIsHostName(start, rest string) bool {
	// Type arguments may have slashes of their own.
	beforeTypeArguments, _, _ := stringslite.Cut(rest, "[")
	return stringslite.IndexByte(start, '/') < 0 && stringslite.IndexByte(beforeTypeArguments, '/') >= 0
}

// pilotOwnerCache remembers the owners of return addresses. An entry has the address above the
// pilotOwnerBits of its owner, so that any goroutine can read or replace it in one step.
var pilotOwnerCache [1021]atomic.Uint64

const (
	pilotOwnerBits = 3
	pilotOwnerMask = (1 << pilotOwnerBits) - 1
)

// pilotOwnerOf returns the owner of the function that a return address is in.
func pilotOwnerOf(pc uintptr) pilotOwner {
	slot := &pilotOwnerCache[pc%uintptr(len(pilotOwnerCache))]
	if entry := slot.Load(); (entry >> pilotOwnerBits) == uint64(pc) {
		return pilotOwner(entry & pilotOwnerMask)
	}
	owner := pilotOwnerRuntime
	if function := pilotFunctionAt(pc); function != "" {
		owner = pilotOwnerOfName(function)
	}
	slot.Store((uint64(pc) << pilotOwnerBits) | uint64(owner))
	return owner
}

// pilotFunctionAt returns the name of the function that a return address is in, or "" if it is not Go code.
func pilotFunctionAt(pc uintptr) string {
	// The call lies just before the address that it returns to.
	callPC := pc - 1
	function := findfunc(callPC)
	if !function.valid() {
		return ""
	}
	unwinder, frame := newInlineUnwinder(function, callPC)
	return unwinder.srcFunc(frame).name()
}

// pilotOwnerOfStack returns the owner of the innermost frame that does not just work for its
// caller, or pilotOwnerStd if there is no such frame.
func pilotOwnerOfStack(pcs []uintptr) pilotOwner {
	for _, pc := range pcs {
		if owner := pilotOwnerOf(pc); owner != pilotOwnerStd && owner != pilotOwnerRuntime {
			return owner
		}
	}
	return pilotOwnerStd
}

// pilotOwnerOfGoroutine is pilotOwnerOfStack for a goroutine that is not running.
func pilotOwnerOfGoroutine(gp *g) pilotOwner {
	var pcs [32]uintptr
	n := gcallers(gp, 0, pcs[:])
	return pilotOwnerOfStack(pcs[:n])
}

// PilotForGame reports whether the call that returns to pc is made for the game.
func PilotForGame(pc uintptr) bool {
	gp := getg()
	if gp != gp.m.curg {
		// This is the system stack, on which a real timer is firing.
		return false
	}
	owner := pilotOwnerOf(pc)
	if owner == pilotOwnerStd || owner == pilotOwnerRuntime {
		var pcs [16]uintptr
		n := callers(1, pcs[:])
		owner = pilotOwnerOfStack(pcs[:n])
	}
	if owner == pilotOwnerStd {
		// With nothing but the standard library in sight, it depends on whose goroutine this is.
		return pilotStreamsOf(gp) != nil
	}
	return owner == pilotOwnerGame
}
