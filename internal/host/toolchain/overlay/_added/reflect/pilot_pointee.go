// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package reflect

import (
	"runtime"
	"sync"
	"unsafe"
	"weak"
)

// Entity libraries make their components with this package, and keep only an unsafe.Pointer to
// each. The moment at which the pointer is handed out is the last at which its type is known.

// pilotPointee is what lies at an address, for as long as alive has a value.
type pilotPointee struct {
	alive weak.Pointer[byte]
	typ   Type
}

var pilotPointees struct {
	mu        sync.Mutex
	byAddress map[uintptr]pilotPointee
	// sweepAt is the size at which the entries of freed memory are next dropped.
	sweepAt int
}

// pilotNotePointer is called as the caller at pc asks for the address that v holds.
func pilotNotePointer(v Value, pc uintptr) {
	if v.kind() == Pointer && v.typ().Pointers() {
		pilotNoteAddress(v.Elem(), pc)
	}
}

// pilotNoteAddress is called as the caller at pc asks for the address of v.
func pilotNoteAddress(v Value, pc uintptr) {
	if !v.CanAddr() {
		return
	}
	p := runtime.PilotGamesPointer(uintptr(v.ptr), pc)
	if p == nil || v.typ().Size() == 0 {
		return
	}
	t := toType(v.typ())

	pilotPointees.mu.Lock()
	defer pilotPointees.mu.Unlock()
	// A struct shares its address with its first field, and says more.
	if known := pilotPointeeAt(p); known != nil && known.Size() >= t.Size() {
		return
	}
	if len(pilotPointees.byAddress) >= pilotPointees.sweepAt {
		pilotSweepPointees()
	}
	pilotPointees.byAddress[uintptr(p)] = pilotPointee{alive: weak.Make((*byte)(p)), typ: t}
}

// The callers of the next two functions hold pilotPointees.mu.

func pilotPointeeAt(p unsafe.Pointer) Type {
	pointee := pilotPointees.byAddress[uintptr(p)]
	if pointee.alive.Value() == nil {
		return nil
	}
	return pointee.typ
}

func pilotSweepPointees() {
	const smallestSweep = 1024

	live := map[uintptr]pilotPointee{}
	for address, pointee := range pilotPointees.byAddress {
		if pointee.alive.Value() != nil {
			live[address] = pointee
		}
	}
	pilotPointees.byAddress = live
	pilotPointees.sweepAt = max(2*len(live), smallestSweep)
}

// EbipilotPointee returns the type of what p points to, or nil if it is not known. The agent finds
// this method by a type assertion, so its name and signature must not change.
func (Kind) EbipilotPointee(p unsafe.Pointer) Type {
	pilotPointees.mu.Lock()
	defer pilotPointees.mu.Unlock()
	return pilotPointeeAt(p)
}
