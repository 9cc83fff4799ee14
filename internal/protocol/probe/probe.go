// Package probe is the game's side of explore: the verb that runs some input and
// says what came of it. It is no part of the protocol that users rely on.
package probe

import (
	"image"
	"math/bits"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Play runs ticks with inputs, as a timeline does, and checks conditions before
// the first and after each. It stops early if one settles the run.
type Play struct {
	catalog.Returns[Result]
	Ticks      int64        `json:"ticks"`
	Events     rpc.Schedule `json:"events"`
	Invariants []string     `json:"invariants"`
	Goal       string       `json:"goal"`
	// Watched are conditions that matter only for the values in them.
	Watched []string `json:"watched"`
	// Curious also stops it when the game starts to ask about a control. The inputs yet to start are then dropped.
	Curious bool `json:"curious"`
}

// Result is what happened in those ticks.
type Result struct {
	Tick int64 `json:"tick"`
	// Broken is the invariant that does not hold now.
	Broken  string `json:"broken,omitempty"`
	Reached bool   `json:"reached,omitempty"`

	// Hits has what this process's coverage counters have newly come to.
	Hits []Hit `json:"hits,omitempty"`
	// Asked has the input that the game has looked for.
	Asked []Question `json:"asked,omitempty"`
	// Unhooked is true if the hooks that fill Asked did not fit the game's engine.
	Unhooked bool `json:"unhooked,omitempty"`
	// Peaks has the highest and the lowest of each number in the conditions, and Values what else they had.
	Peaks  []Peak   `json:"peaks,omitempty"`
	Values []string `json:"values,omitempty"`

	// These are of the last frame.
	Places []Place     `json:"places,omitempty"`
	Texts  []rpc.Label `json:"texts,omitempty"`
	Screen rpc.Size    `json:"screen"`
}

// Place is roughly how large something was drawn, and where.
type Place uint32

// PlaceOf returns that of a box on a screen.
func PlaceOf(box image.Rectangle, screen image.Point) Place {
	const cells = 48 // A side.
	cell := func(at, side int) int { return min(max(at*cells/max(side, 1), -1), cells) + 1 }
	middle := box.Min.Add(box.Max).Div(2)
	return Place(bits.Len(uint(box.Dx()))<<24 | bits.Len(uint(box.Dy()))<<16 | cell(middle.X, screen.X)<<8 | cell(middle.Y, screen.Y))
}

// Peak is the furthest that a number went in one direction.
type Peak struct {
	Name string `json:"name"`
	// Low is set for the lowest, which Height then has negated.
	Low    bool    `json:"low,omitempty"`
	Height float64 `json:"height"`
	Tick   int64   `json:"tick"`
	// Holds is set if it is still there.
	Holds bool `json:"holds,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Play, Result]{
		Doc:    catalog.Doc{Name: "ebipilot.probe"},
		Traits: catalog.Traits{Private: true},
	})
}
