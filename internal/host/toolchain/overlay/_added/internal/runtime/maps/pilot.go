// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package maps

// PilotSeed is every map's seed, unless it is 0. It has to override the map's
// own, which for a map on the stack is set by code that the compiler writes.
var PilotSeed uintptr

func (m *Map) pilotSeed() uintptr {
	if PilotSeed != 0 {
		return PilotSeed
	}
	return m.seed
}

// PilotWriting reports whether a goroutine is in the middle of changing the map.
func (m *Map) PilotWriting() bool {
	return m.writing != 0
}
