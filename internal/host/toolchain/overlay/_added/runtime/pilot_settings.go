// Added by ebipilot. Licensed under the Apache License, Version 2.0.

package runtime

import (
	"internal/stringslite"
	_ "unsafe" // It is needed for linkname.
)

// PilotSettings is what the game's owner has asked to have under control. All
// of it is off for a program that was started by hand.
type PilotSettings struct {
	Seed uint64
	// Random is set if math/rand, hash/maphash, map order and select follow the seed.
	Random bool
	// Crypto is set if crypto/rand follows the seed.
	Crypto bool
	// Clock is set if the game's code reads a clock that ticks move.
	Clock bool
	// Paced is set if the game starts in real time.
	Paced bool
	// Files is set if package os keeps the game's files under control.
	Files bool
	// Start is the date at which the game's clock starts, in Unix nanoseconds, if HasStart is set.
	Start    int64
	HasStart bool
}

var pilotSettings PilotSettings

// pilotOn is set if the game's goroutines must be told from the others: for Random or for Clock.
var pilotOn bool

// Pilot returns the settings, which never change.
func Pilot() PilotSettings {
	return pilotSettings
}

// pilotAgent is defined by the agent: as 1 if it moves the clock, and as 2 if it also says when a
// replay is over. Without the one the game's clock would stand still for ever, and without the
// other its saves would never be real again, so each is left off. Agents that are committed in
// games link to this name, so it must not change.
//
//go:linkname pilotAgent
var pilotAgent uint8

// pilotConfigure reads the settings. It runs on the main goroutine's thread, before any package
// initialises. EBIPILOT_SEEDED has a letter for each setting, a colon, and the seed in decimal.
func pilotConfigure() {
	letters, digits, _ := stringslite.Cut(gogetenv("EBIPILOT_SEEDED"), ":")
	for _, letter := range letters {
		switch letter {
		case 'r':
			pilotSettings.Random = true
		case 'x':
			pilotSettings.Crypto = true
		case 'c':
			pilotSettings.Clock = pilotAgent != 0
		case 'f':
			pilotSettings.Files = pilotAgent >= 2
		case 'p':
			pilotSettings.Paced = true
		}
	}
	pilotSettings.Seed = pilotDecimal(digits)
	start := gogetenv("EBIPILOT_START")
	pilotSettings.Start = int64(pilotDecimal(start))
	pilotSettings.HasStart = start != ""
	pilotOn = pilotSettings.Random || pilotSettings.Clock
	pilotSeedStreams()
}

func pilotDecimal(digits string) uint64 {
	var n uint64
	for _, digit := range digits {
		n = 10*n + uint64(digit-'0')
	}
	return n
}
