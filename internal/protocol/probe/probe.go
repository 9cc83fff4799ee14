// Package probe declares the verb with which explore runs some input and learns what
// came of it. It is no part of the protocol that users rely on.
package probe

import (
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Play runs ticks with inputs, as a timeline does, and checks conditions before the first
// tick and after each. It stops early if an invariant breaks or the goal is reached.
type Play struct {
	catalog.Returns[Result]
	Ticks      int64        `json:"ticks"`
	Events     rpc.Schedule `json:"events"`
	Invariants []string     `json:"invariants"`
	Goal       string       `json:"goal"`
	// Watched are conditions that matter only for the values in them.
	Watched []string `json:"watched"`
	// Curious also stops the run when the game starts to ask about a control. The inputs
	// that have yet to start are then dropped.
	Curious bool `json:"curious"`
	// Look first makes up for the last tick's Draw, if that was skipped. It is only for a game
	// whose results have Totals.
	Look bool `json:"look,omitempty"`

	// The rest are a Tracking, since a verb's fields cannot nest. They too are only for such a game.
	Restart    bool     `json:"restart,omitempty"`
	Numbers    bool     `json:"numbers,omitempty"`
	Position   []string `json:"position,omitempty"`
	CellWidth  float64  `json:"cell_width,omitempty"`
	CellHeight float64  `json:"cell_height,omitempty"`
}

// Result is what happened in the ticks of a Play.
type Result struct {
	Tick int64 `json:"tick"`
	// Broken is the invariant that does not hold now.
	Broken string `json:"broken,omitempty"`
	// Reached is true if the goal holds now.
	Reached bool `json:"reached,omitempty"`

	// Hits has the coverage that this process had not reported before.
	Hits []Hit `json:"hits,omitempty"`
	// Asked has the controls that the game has looked at.
	Asked []Question `json:"asked,omitempty"`
	// Unhooked is true if the hooks that fill Asked did not fit the game's engine.
	Unhooked bool `json:"unhooked,omitempty"`
	// Peaks has the highest and the lowest value of each number in the conditions.
	Peaks []Peak `json:"peaks,omitempty"`
	// Values has the conditions' other values, each as "name=value".
	Values []string `json:"values,omitempty"`

	// Numbers has the game's numbers that have changed since they were last reported, Trail each position that the
	// player came to, and Visits each square. Tracking says which of them to fill.
	Numbers []Number    `json:"numbers,omitempty"`
	Trail   []Footprint `json:"trail,omitempty"`
	Visits  []Visit     `json:"visits,omitempty"`

	// Places, Texts and Screen describe the last frame.
	Places []Place     `json:"places,omitempty"`
	Texts  []rpc.Label `json:"texts,omitempty"`
	Screen rpc.Size    `json:"screen"`

	// ReadsScreen is true if a condition does, so that no tick's Draw can be skipped.
	ReadsScreen bool `json:"reads_screen,omitempty"`
	// Totals is nil for a game of release 0.3.0, which cannot switch the skipping of Draw either.
	Totals *Totals `json:"totals,omitempty"`
}

// Totals count what a process has done since it started. Unlike times, they are the same in every run.
type Totals struct {
	// Blocks counts each execution of a block of code that has a coverage counter.
	Blocks int64 `json:"blocks"`
	// Draws counts the draws that the engine was given.
	Draws int64 `json:"draws"`
	// Random counts the numbers that the game's methods have drawn from the seed.
	Random uint64 `json:"random"`
}

func init() {
	catalog.Declare(catalog.Spec[Play, Result]{
		Doc:    catalog.Doc{Name: "ebipilot.probe"},
		Traits: catalog.Traits{Private: true, RunsTicks: true},
	})
}
