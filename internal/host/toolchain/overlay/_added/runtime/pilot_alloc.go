// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/goarch"
	"internal/stringslite"
	"unsafe"
)

// This file counts what the game's methods allocate. It leaves out whatever can differ between two
// runs: the work of the engine and the agent, which depends on who looks, and the refilling of pools
// and caches, which depends on the garbage collector. The stack tells which is which.

// pilotAllocations is the count so far. Only the lead writes it.
var pilotAllocations uint64

// PilotAllocations returns how many allocations have been counted, and whether they can be on this processor.
func PilotAllocations() (n uint64, known bool) {
	const hasFramePointers = GOARCH == "amd64" || GOARCH == "arm64"
	return pilotAllocations, hasFramePointers
}

// pilotRole is what a function on the stack means for an allocation.
type pilotRole uint8

const (
	// pilotRoleHelper allocates for its caller, and the same in every run.
	pilotRoleHelper pilotRole = iota
	// pilotRoleGame is the game or one of its libraries.
	pilotRoleGame
	// pilotRoleCaching is the rest of the standard library, which may keep buffers or caches. What it
	// allocates is not counted, but what the game allocates when called back by it is.
	pilotRoleCaching
	// pilotRoleForeign keeps all that is allocated under it from being counted.
	pilotRoleForeign
	// pilotRoleEntry is where the engine calls the game.
	pilotRoleEntry
)

var (
	pilotHelperPackages = []string{
		"bufio", "bytes", "container", "errors", "image/color", "iter", "maps", "math/rand", "slices", "sort",
		"strconv", "strings", "unicode",
		"internal/bytealg", "internal/runtime/maps", "internal/strconv", "internal/stringslite",
	}
	// pilotHelperFunctions has the starts of names. Those of the runtime are what compiled code calls.
	pilotHelperFunctions = []string{
		"fmt.Sprint", "image.New",
		"runtime.call", "runtime.concat", "runtime.conv", "runtime.growslice", "runtime.intstring",
		"runtime.make", "runtime.map", "runtime.moveSlice", "runtime.newarray", "runtime.newobject",
		"runtime.raw", "runtime.slice", "runtime.string",
	}
)

// pilotNoteAllocation is called at the start of each allocator.
func pilotNoteAllocation(size uintptr) {
	if pilotLeadID.Load() == getg().goid+1 && size != 0 {
		pilotCountIfGames()
	}
}

// pilotCountIfGames counts the allocation that its caller is about to make, if that is the game's. It
// follows the frame pointers, as a traceback would cost many times as much as the allocation.
//
//go:noinline
func pilotCountIfGames() {
	// maxDepth keeps a deep recursion from making each allocation slow.
	const maxDepth = 64

	frame := unsafe.Pointer(getfp()) //nolint:govet // The runtime gives the frame pointer only as a number.
	inGame := false
	for depth := 0; frame != nil && depth < maxDepth; depth++ {
		pc := *(*uintptr)(add(frame, goarch.PtrSize))
		frame = *(*unsafe.Pointer)(frame)
		if depth == 0 {
			// This is the allocator. One further up is foreign, so one that calls another counts once.
			continue
		}
		role := pilotRoleOf(pc)
		if role == pilotRoleForeign || (role == pilotRoleCaching && !inGame) {
			return
		}
		if role == pilotRoleEntry {
			break
		}
		inGame = inGame || role == pilotRoleGame
	}
	if inGame {
		pilotAllocations++
	}
}

// pilotRoles remembers the roles of return addresses. An entry has the address above the
// pilotRoleBits of its role. Only the lead uses it.
var pilotRoles [16381]uint64

const (
	pilotRoleBits = 3
	pilotRoleMask = (1 << pilotRoleBits) - 1
)

// pilotRoleOf returns the role of the frame that a return address is in.
func pilotRoleOf(pc uintptr) pilotRole {
	// An address has a few places, so that two busy ones do not keep replacing each other.
	const places = 4

	var slot *uint64
	for i := range uintptr(places) {
		slot = &pilotRoles[(pc+i)%uintptr(len(pilotRoles))]
		if (*slot >> pilotRoleBits) == uint64(pc) {
			return pilotRole(*slot & pilotRoleMask)
		}
		if *slot == 0 {
			break
		}
	}
	role := pilotFindRole(pc)
	*slot = (uint64(pc) << pilotRoleBits) | uint64(role)
	return role
}

// pilotFindRole sums up the roles of the functions that have been inlined into one frame.
func pilotFindRole(pc uintptr) pilotRole {
	// The call lies just before the address that it returns to.
	callPC := pc - 1
	function := findfunc(callPC)
	if !function.valid() {
		return pilotRoleForeign
	}
	innermost := pilotRoleHelper
	for unwinder, frame := newInlineUnwinder(function, callPC); frame.valid(); frame = unwinder.next(frame) {
		role := pilotRoleOfName(unwinder.srcFunc(frame).name())
		if role == pilotRoleForeign || role == pilotRoleEntry {
			return role
		}
		if innermost == pilotRoleHelper {
			innermost = role
		}
	}
	return innermost
}

func pilotRoleOfName(function string) pilotRole {
	switch {
	case stringslite.HasPrefix(function, pilotEngineModule+".(*gameForUI)."):
		return pilotRoleEntry
	case stringslite.HasPrefix(function, "sync.(*Pool)."):
		return pilotRoleForeign
	case pilotWithinAny(function, pilotHelperPackages):
		return pilotRoleHelper
	}
	for _, start := range pilotHelperFunctions {
		if stringslite.HasPrefix(function, start) {
			return pilotRoleHelper
		}
	}
	switch pilotOwnerOfName(function) { //nolint:exhaustive // The others are foreign.
	case pilotOwnerGame:
		return pilotRoleGame
	case pilotOwnerStd, pilotOwnerExternal:
		return pilotRoleCaching
	}
	// Stopping at the runtime also keeps the walk out of C code, which need not have frame pointers.
	return pilotRoleForeign
}
