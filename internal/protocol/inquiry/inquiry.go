// Package inquiry is what the verb why, or a comparison of builds, and their hidden replays say to
// each other. It is no part of the protocol that users rely on.
package inquiry

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
	"github.com/ebipilot/ebipilot/rpc"
)

// MaxItems is how many elements of each list or map are compared.
const MaxItems = 100_000

// Subject is what a replay is to follow. It is given at launch, so that the first tick is seen too.
type Subject struct {
	// Path, if set, is a value whose changes are noted.
	Path string `json:"path,omitempty"`
	// Depth is how many levels of that value are compared.
	Depth int `json:"depth,omitempty"`
	// DrawsAt, if set, is the tick whose draws are traced.
	DrawsAt int64 `json:"draws_at,omitempty"`
	// Probes has the pixels to read among those draws.
	Probes []Probe `json:"probes,omitempty"`
	// TakesAt, if set, is the tick whose uses of random streams are noted. The first includes all before it.
	TakesAt int64 `json:"takes_at,omitempty"`
}

// Probe is a pixel of a draw's target, to be read just after that draw.
type Probe struct {
	// Number is the draw's place among all of its frame's.
	Number int       `json:"n"`
	At     rpc.Point `json:"at"`
}

// Changes asks for what has been noted of the subject's path.
type Changes struct{ catalog.Returns[ChangesResult] }

// ChangesResult describes the subject's path so far.
type ChangesResult struct {
	// Value is absent if the path leads nowhere.
	Value json.RawMessage `json:"value,omitempty"`
	// Cut is true if the value has more than Depth and MaxItems allow.
	Cut bool `json:"cut,omitempty"`
	// Since is the tick after which the value has been followed. It is 0 unless the replay is from a snapshot.
	Since int64 `json:"since,omitempty"`
	// Last has no Place and no Writes. It is nil if the value has not changed since then.
	Last *rpc.LastChange `json:"last,omitempty"`
	// Lost is the index of the segment at which the path now leads nowhere, or else -1.
	Lost int `json:"lost"`
}

// Locate asks where in memory a value is.
type Locate struct {
	catalog.Returns[watched.Route]
	Path string `json:"path"`
	// Lost is the index of a segment that is about to lead nowhere, or else -1.
	Lost int `json:"lost"`
}

// Symbolize asks for the game's lines that some traps stopped at.
type Symbolize struct {
	catalog.Returns[SymbolizeResult]
	Traps Traps `json:"traps"`
}

// SymbolizeResult has a site for each trap.
type SymbolizeResult struct {
	Sites []rpc.CallSite `json:"sites"`
}

// Trap is a thread that a watchpoint has stopped.
type Trap struct {
	// PC is the address of the instruction after the one that wrote.
	PC uint64 `json:"pc"`
	// Top is the word at the stack pointer. In a function that has no frame, that is the return address.
	Top uint64 `json:"top"`
	// Callers has the return addresses along the frame pointers.
	Callers []uint64 `json:"callers"`
}

// Traps is a list that can be a verb's parameter.
type Traps []Trap

// UnmarshalJSON reads a list.
func (t *Traps) UnmarshalJSON(data []byte) error { return json.Unmarshal(data, (*[]Trap)(t)) }

// Pixel asks for the traced draws that reached a pixel of the screen.
type Pixel struct {
	catalog.Returns[PixelResult]
	At rpc.Point `json:"at"`
}

// PixelResult has the draws, as rpc.WhyResult does.
type PixelResult struct {
	Draws []rpc.PixelDraw `json:"draws"`
	// Probes has what another replay must read to give the draws their colours.
	Probes []Probe `json:"probes"`
	// Earlier counts the draws that were left out before Draws, as there were too many.
	Earlier int `json:"earlier,omitempty"`
	// Lost counts the draws at the end of the frame that were not kept.
	Lost int `json:"lost,omitempty"`
}

func init() {
	private := catalog.Traits{Private: true}
	catalog.Declare(catalog.Spec[Changes, ChangesResult]{Doc: catalog.Doc{Name: "ebipilot.changes"}, Traits: private})
	catalog.Declare(catalog.Spec[Locate, watched.Route]{Doc: catalog.Doc{Name: "ebipilot.locate"}, Traits: private})
	catalog.Declare(catalog.Spec[Pixel, PixelResult]{Doc: catalog.Doc{Name: "ebipilot.pixel"}, Traits: private})
	catalog.Declare(catalog.Spec[Symbolize, SymbolizeResult]{
		Doc:    catalog.Doc{Name: "ebipilot.symbolize"},
		Traits: private,
	})
}
