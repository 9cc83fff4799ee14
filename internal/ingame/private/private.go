// Package private declares the verbs that only ebipilot's own parts use on each
// other. They are no part of the protocol that users rely on.
package private

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
)

// Mark asks a game where it is in its journal.
type Mark struct {
	catalog.Returns[MarkResult]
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
type Where struct{ catalog.Returns[WhereResult] }

// WhereResult has the socket.
type WhereResult struct {
	Socket string `json:"socket"`
}

// EnvCoverDir names the folder in which a program built for coverage leaves its counters.
const EnvCoverDir = "GOCOVERDIR"

// SaveCoverage has a game write those now, as it is about to be killed.
type SaveCoverage struct{ catalog.Returns[struct{}] }

func init() {
	catalog.Declare(catalog.Spec[SaveCoverage, struct{}]{Doc: catalog.Doc{Name: "ebipilot.save_coverage", Private: true}})
	catalog.Declare(catalog.Spec[Mark, MarkResult]{Doc: catalog.Doc{Name: "ebipilot.mark", Private: true}})
	catalog.Declare(catalog.Spec[Where, WhereResult]{Doc: catalog.Doc{Name: "ebipilot.where", Private: true, ForOwner: true}})
}
