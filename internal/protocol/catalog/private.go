package catalog

import (
	"encoding/json"
)

// Mark asks a game where it is in its journal.
type Mark struct {
	Returns[MarkResult]
	State bool `json:"state"`
}

// MarkResult is of one moment between two ticks.
type MarkResult struct {
	Tick int64 `json:"tick"`
	// Size is how much of the journal has been written.
	Size int64 `json:"size"`
	// State is all of the game's, if it was asked for.
	State json.RawMessage `json:"state,omitempty"`
	// Failures has the calls that did not work as the journal was replayed.
	Failures []string `json:"failures,omitempty"`
}

// Where asks an owner for the socket of its game, which a relaunch can change.
type Where struct{ Returns[WhereResult] }

// WhereResult has the socket.
type WhereResult struct {
	Socket string `json:"socket"`
}

// EnvCoverDir names the folder in which a program built for coverage leaves its counters.
const EnvCoverDir = "GOCOVERDIR"

// SaveCoverage has a game write those now, as it is about to be killed.
type SaveCoverage struct{ Returns[struct{}] }

func init() {
	Declare(Spec[SaveCoverage, struct{}]{
		Doc:    Doc{Name: "ebipilot.save_coverage"},
		Traits: Traits{Private: true},
	})
	Declare(Spec[Mark, MarkResult]{
		Doc:    Doc{Name: "ebipilot.mark"},
		Traits: Traits{Private: true},
	})
	Declare(Spec[Where, WhereResult]{
		Doc:    Doc{Name: "ebipilot.where"},
		Traits: Traits{Private: true, ForOwner: true},
	})
}
