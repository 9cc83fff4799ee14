package gameproc

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol"
)

// untested is the fork's protocol.Untested as JSON, or "". It does not change once packages are initialised.
var untested string

// SetUntested notes the description of a fork whose patches were not made for its engine.
func SetUntested(description string) { untested = description }

// Untested describes this program's fork. It is the zero value if the patches were made for the engine.
func Untested() protocol.Untested {
	var description protocol.Untested
	_ = json.Unmarshal([]byte(untested), &description) // Only the empty text is no JSON.
	return description
}
