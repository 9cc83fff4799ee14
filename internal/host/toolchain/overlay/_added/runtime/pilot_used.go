// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/runtime/atomic"
	"internal/stringslite"
)

// This file keeps what the game has used of the world outside it. A sync.Mutex would not do here:
// a worker that waited for one would be taken to be at rest, and the race detector would learn of
// an order between goroutines that the game does not have.

// PilotUse is a way in which a game uses something that has a name.
type PilotUse uint8

// These are the uses that are kept.
const (
	PilotReadsFile PilotUse = iota
	PilotWritesFile
	PilotUsesNetwork
	pilotUseCount
)

const (
	// pilotMaxNames is how many names are kept for each use.
	pilotMaxNames = 100
	// pilotMaxNameLength is how many bytes are kept of a name, counting from its end.
	pilotMaxNameLength = 256
)

// pilotName is a copy of a name. The agent could not read the game's own string without a race.
type pilotName struct {
	bytes  [pilotMaxNameLength]byte
	length int
}

// pilotNames is a list that only grows, so that its first count names can be read without the lock.
type pilotNames struct {
	lock  mutex
	count atomic.Int32
	names [pilotMaxNames]pilotName
}

var (
	pilotUsed       [pilotUseCount]pilotNames
	pilotUsedCrypto atomic.Bool
)

// PilotNotesUses reports whether uses are kept, as they are in a game that was launched.
func PilotNotesUses() bool {
	return pilotOn || pilotSettings.Files
}

// PilotNoteCrypto notes a read of crypto/rand, if it is the game's.
func PilotNoteCrypto() {
	if PilotNotesUses() && !pilotUsedCrypto.Load() && pilotIsGamesUse(false) {
		pilotUsedCrypto.Store(true)
	}
}

// PilotNoteUse notes the use of a file or an address, if it is the game's.
func PilotNoteUse(use PilotUse, name string) {
	list := &pilotUsed[use]
	if !PilotNotesUses() || getg().pilot.realFiles || list.count.Load() == pilotMaxNames {
		return
	}
	if name != "" && pilotIsGamesUse(use == PilotUsesNetwork) {
		list.add(name[max(0, len(name)-pilotMaxNameLength):])
	}
}

func (l *pilotNames) add(name string) {
	lock(&l.lock)
	count := int(l.count.Load())
	if count < pilotMaxNames && !l.has(name) {
		l.names[count].length = copy(l.names[count].bytes[:], name)
		l.count.Add(1)
	}
	unlock(&l.lock)
}

func (l *pilotNames) has(name string) bool {
	for i := range l.count.Load() {
		if kept := &l.names[i]; string(kept.bytes[:kept.length]) == name {
			return true
		}
	}
	return false
}

// PilotUsed returns the names that have been noted for a use, oldest first.
func PilotUsed(use PilotUse) []string {
	list := &pilotUsed[use]
	var names []string
	for i := range list.count.Load() {
		kept := &list.names[i]
		names = append(names, string(kept.bytes[:kept.length]))
	}
	return names
}

// PilotUsedCrypto reports whether the game has read crypto/rand.
func PilotUsedCrypto() bool {
	return pilotUsedCrypto.Load()
}

// pilotNetworkPackages read files and crypto/rand for a connection, which is noted in their place.
var pilotNetworkPackages = []string{"net", "crypto/tls", "crypto/x509"}

// pilotIsGamesUse reports whether the calling goroutine is using something for the game.
func pilotIsGamesUse(isNetwork bool) bool {
	var pcs [48]uintptr
	n := callers(1, pcs[:])
	for _, pc := range pcs[:n] {
		function := pilotFunctionAt(pc)
		owner := pilotOwnerOf(pc)
		switch {
		case owner == pilotOwnerGame:
			return true
		case pilotWithin(function, pilotEngineModule+"/ebitenutil"):
			// It opens what its caller names.
		case owner == pilotOwnerEngine, stringslite.HasPrefix(function, "net.(*Resolver)"):
			return false
		case !isNetwork && pilotWithinAny(function, pilotNetworkPackages):
			return false
		}
	}
	// An HTTP client dials on a goroutine of its own, and only a game has such a client.
	return isNetwork
}
