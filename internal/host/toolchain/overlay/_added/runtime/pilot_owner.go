// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"internal/stringslite"
)

// pilotOwner says whose code a function is.
type pilotOwner uint8

const (
	pilotGames   pilotOwner = iota // The game's, or one of its libraries'.
	pilotStd                       // The standard library's, working for its caller.
	pilotRuntime                   // This package's.
	pilotWorld                     // What talks to the network or to other processes.
	pilotEngine                    // The engine's or ebipilot's.
)

const (
	pilotEngineModule = "github.com/hajimehoshi/ebiten/v2"
	pilotModule       = "github.com/ebipilot/ebipilot"
)

// pilotOwners is searched in order, for a package or a folder above it.
var pilotOwners = [...]struct {
	owner    pilotOwner
	packages string
}{
	{pilotGames, pilotEngineModule + "/examples "},
	{pilotEngine, pilotEngineModule + " github.com/ebitengine/oto github.com/ebitengine/purego github.com/jezek/xgb " +
		pilotModule + "/internal/game " + pilotModule + "/internal/protocol " + pilotModule + "/internal/ingame " +
		 pilotModule + "/rpc " + pilotModule + "/state runtime/pprof runtime/trace "},
	{pilotWorld, "net crypto os syscall database/sql testing vendor golang.org/x/net "},
	{pilotRuntime, "runtime "},
	{pilotStd, "archive/tar archive/zip bufio bytes cmp compress container context embed encoding errors expvar flag fmt go hash html " +
		"image index internal io iter log maps math mime path reflect regexp slices sort strconv strings sync text/template " +
		"text/tabwriter text/scanner time unicode unique weak "},
}

func pilotOwnerOfName(function string) pilotOwner {
	for _, entry := range pilotOwners {
		for list := entry.packages; list != ""; {
			var pkg string
			pkg, list, _ = stringslite.Cut(list, " ")
			if rest, ok := stringslite.CutPrefix(function, pkg); ok && rest != "" && (rest[0] == '/' || rest[0] == '.' && !pilotIsHost(pkg, rest)) {
				return entry.owner
			}
		}
	}
	return pilotGames
}

// pilotIsHost tells go.uber.org/zap.New from a function in a package named go.
func pilotIsHost(pkg, rest string) bool {
	path, _, _ := stringslite.Cut(rest, "[")
	return stringslite.IndexByte(pkg, '/') < 0 && stringslite.IndexByte(path, '/') >= 0
}

// pilotKnown caches owners, each in the low bits of its address.
var pilotKnown [1021]atomic.Uint64

// pilotOwnerOf takes a return address.
func pilotOwnerOf(pc uintptr) pilotOwner {
	slot := &pilotKnown[pc%uintptr(len(pilotKnown))]
	if known := slot.Load(); known>>3 == uint64(pc) {
		return pilotOwner(known & 7)
	}
	owner := pilotRuntime
	if f := findfunc(pc - 1); f.valid() {
		u, frame := newInlineUnwinder(f, pc-1)
		owner = pilotOwnerOfName(u.srcFunc(frame).name())
	}
	slot.Store(uint64(pc)<<3 | uint64(owner))
	return owner
}

// pilotOwnerOfStack returns for whom the innermost frames work.
func pilotOwnerOfStack(pcs []uintptr) pilotOwner {
	for _, pc := range pcs {
		if owner := pilotOwnerOf(pc); owner != pilotStd && owner != pilotRuntime {
			return owner
		}
	}
	return pilotStd
}

// PilotForGame reports whether the call that returns to pc is made for the game.
func PilotForGame(pc uintptr) bool {
	gp := getg()
	if gp != gp.m.curg {
		return false // A real timer is firing.
	}
	owner := pilotOwnerOf(pc)
	if owner == pilotStd || owner == pilotRuntime {
		var pcs [16]uintptr
		owner = pilotOwnerOfStack(pcs[:callers(1, pcs[:])])
	}
	return owner == pilotGames || owner == pilotStd && pilotStreamsOf(gp) != nil
}
