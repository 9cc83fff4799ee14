// Package journal is the file in which a launched game notes, by tick, all that
// reaches it from outside. Playing it to the same build gives the same game.
//
// The game writes each entry straight to the file before it takes effect, so the
// file outlasts a crash or a kill. It is private to one release of ebipilot and
// lives in the runtime folder; what users keep is a script made from it.
//
// The file is a header of fixed size, and then one JSON Entry a line.
package journal

import (
	"encoding/json"
	"fmt"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Entry is one event. It has Tick, perhaps Unrecorded, and exactly one of the other fields.
type Entry struct {
	// Tick is how many ticks had run before the event.
	Tick int64 `json:"t"`
	// Unrecorded leaves the event out of the recording. A rewind still replays it.
	Unrecorded bool `json:"unrecorded,omitempty"`

	// Platform says what the game runs on.
	Platform *Platform `json:"platform,omitempty"`
	// Op is something done to the virtual devices.
	Op *virtual.Op `json:"op,omitempty"`
	// Real is what the real devices did in the next tick.
	Real *Real `json:"real,omitempty"`
	// View is a change to the real window or monitor.
	View *virtual.View `json:"view,omitempty"`
	// Mode is a change of the input mode.
	Mode *inputmode.Mode `json:"mode,omitempty"`
	// Call is a call of a verb that has the trait Recorded.
	Call *Call `json:"call,omitempty"`
	// Check is a check that has passed. A replay skips it.
	Check *Check `json:"check,omitempty"`
	// Aim says what an input landed on. A replay skips it.
	Aim *Aim `json:"aim,omitempty"`
	// Hash is the hash of the game's own state at this point, less its exporters. A replay compares the last.
	Hash *uint64 `json:"hash,omitempty,string"`
	// Draw says that Tick had its Draw, which would have been skipped if nobody had looked.
	Draw bool `json:"draw,omitempty"`
	// LateDraw says that the skipped Draw of Tick was made up for at this point.
	LateDraw bool `json:"late_draw,omitempty"`
	// FineCursor says that the game has read the cursor to a fraction of a pixel.
	FineCursor bool `json:"fine_cursor,omitempty"`
	// Clear starts the recording afresh.
	Clear bool `json:"clear,omitempty"`
}

// Platform is what a game was built with and runs on.
type Platform struct {
	OS     string `json:"os"`
	Arch   string `json:"arch"`
	Engine string `json:"engine"`
	Go     string `json:"go"`

	Seeded handoff.Determinism `json:"seeded"`
}

// Call is a call of a verb that acts on the game other than through its devices.
type Call struct {
	Verb   string          `json:"verb"`
	Params json.RawMessage `json:"params"`
}

// Check is a call of a verb such as expect, which has passed.
type Check struct {
	Call
	// Ticks is how many ticks it ran, up to its entry's.
	Ticks int64 `json:"ticks,omitempty"`
}

// CallOf returns the call that has these parameters.
func CallOf(params catalog.Params) (Call, error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return Call{}, err
	}
	encoded, err := json.Marshal(members)
	if err != nil {
		return Call{}, err
	}
	return Call{Verb: verb.Name, Params: encoded}, nil
}

// Decode returns the call's parameters.
func (c Call) Decode() (catalog.Params, error) {
	verb := catalog.Find(c.Verb)
	members, err := catalog.Members(c.Params)
	if err != nil || verb == nil {
		return nil, fmt.Errorf("the journal's call of %q is damaged", c.Verb)
	}
	return verb.Decode(members)
}
