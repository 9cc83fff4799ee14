// Package inputmode says whose input a game sees: the real devices', the virtual
// ones', or both. The root package offers the same under autoebiten's names.
package inputmode

import (
	"fmt"
	"sync/atomic"
)

// Mode says whose input a game sees.
type Mode int32

const (
	// InjectionFallback is the default. The game sees both: a key or button is
	// down while either the virtual or the real one is, and the cursor is the
	// real one unless a position has been injected.
	InjectionFallback Mode = iota
	// InjectionOnly hides the real devices from the game.
	InjectionOnly
	// Passthrough gives the game the real devices alone. Input verbs fail.
	Passthrough
)

// String returns the name of the mode's constant.
func (m Mode) String() string {
	switch m {
	case InjectionFallback:
		return "InjectionFallback"
	case InjectionOnly:
		return "InjectionOnly"
	case Passthrough:
		return "Passthrough"
	}
	return fmt.Sprintf("Mode(%d)", int32(m))
}

// current holds a Mode. Its zero value is InjectionFallback.
var current atomic.Int32

// Get returns this process's mode. Any goroutine may call it.
func Get() Mode { return Mode(current.Load()) }

// Set changes this process's mode from the next tick on. Any goroutine may
// call it. It panics if m is not one of the three modes.
func Set(m Mode) {
	if m < InjectionFallback || m > Passthrough {
		panic(fmt.Sprintf("ebipilot: %v is not an input mode", m))
	}
	current.Store(int32(m))
}
