package handoff

import (
	"fmt"
	"strings"
)

// EnvDeterminism is the variable that the overlaid runtime reads as the process starts.
const EnvDeterminism = "EBIPILOT_SEEDED"

// EnvStart is the variable that has the date at which the game's clock starts, in Unix nanoseconds.
// If it is empty, the seed chooses the date.
const EnvStart = "EBIPILOT_START"

// EnvPortableHash is the variable that, if it is set, gives a native game's maps the order that they have in a browser.
const EnvPortableHash = "EBIPILOT_PORTABLE_HASH"

// Determinism says which sources of variation are under control in a game.
type Determinism struct {
	Seed int64 `json:"seed"`
	// Random covers math/rand, map order and select.
	Random bool `json:"random"`
	Crypto bool `json:"crypto"`
	Clock  bool `json:"clock"`
	// Files is set if the game can have a sandbox, and its replays do.
	Files bool `json:"files,omitempty"`
	// Date is set if the game's clock obeys EnvStart.
	Date bool `json:"date,omitempty"`
}

// Variable returns the value of EnvDeterminism that asks for d. paced is set for a
// game that starts in real time.
func (d Determinism) Variable(paced bool) string {
	letters := ""
	if d.Random {
		letters += "r"
	}
	if d.Crypto {
		letters += "x"
	}
	if d.Clock {
		letters += "c"
	}
	if d.Files {
		letters += "f"
	}
	if paced {
		letters += "p"
	}
	return fmt.Sprintf("%s:%d", letters, uint64(d.Seed))
}

// AsksForSeedOrClock reports whether a value of EnvDeterminism asks for Random or for Clock.
func AsksForSeedOrClock(variable string) bool {
	letters, _, _ := strings.Cut(variable, ":")
	return strings.ContainsAny(letters, "rc")
}
