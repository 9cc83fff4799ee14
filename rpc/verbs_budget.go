package rpc

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Budget runs ticks, and checks that none of them goes over a bound. If one does, the error is of
// [KindExpectation]. A bound that is nil is not checked.
type Budget struct {
	returns[BudgetResult]
	Ticks        int64  `json:"ticks" short:"n" min:"0" max:"1000000000" help:"run this many ticks and check those; 0 checks all the ticks since the launch"`
	Draws        *int64 `json:"draws" min:"0" help:"the most draws that a tick may make"`
	DrawCalls    *int64 `json:"draw_calls" min:"0" help:"the most draw calls that a tick's draws may be batched into"`
	Allocations  *int64 `json:"allocations" min:"0" help:"the most allocations that the game's own code may make in a tick"`
	TextureBytes *int64 `json:"texture_bytes" min:"0" help:"the most bytes that the images may take at once"`
}

// BudgetResult has the figures of the ticks that were checked.
type BudgetResult struct {
	Reply
	Usage
}

// Usage is what the Update and Draw of some ticks have used. A run that repeats gives the same figures.
type Usage struct {
	// Ticks is how many ticks the figures are of.
	Ticks int64 `json:"ticks"`
	// Unmeasured is how many more were left out, as their Draw was skipped or discarded, or the engine paced them.
	Unmeasured int64 `json:"unmeasured,omitempty"`
	Draws      Count `json:"draws"`
	// DrawCalls is worked out as if one atlas held every image that can be on one.
	DrawCalls Count `json:"draw_calls"`
	// Allocations are those of the game's code and its libraries, and not those of the engine.
	Allocations Count `json:"allocations"`
	// AllocationsUnknown is set if the game cannot count allocations, as it was built without the overlay.
	AllocationsUnknown bool `json:"allocations_unknown,omitempty"`
	// TextureBytes is four for each pixel of the images that have been made and not deallocated.
	TextureBytes Peak `json:"texture_bytes"`
}

// Peak is the greatest figure of some ticks, and the first tick that had it.
type Peak struct {
	Max       int64 `json:"max"`
	WorstTick int64 `json:"worst_tick"`
}

// Count is a Peak of something that adds up from tick to tick.
type Count struct {
	Peak
	Total int64 `json:"total"`
}

func init() {
	catalog.Declare(catalog.Spec[Budget, BudgetResult]{
		Doc: catalog.Doc{
			Name:    "budget",
			Group:   catalog.GroupDiagnose,
			Summary: "Fail if a tick has too many draws, draw calls, allocations or texture bytes",
			Help: "Each bound is for any one tick. The figures count only what the game's Update and Draw do, so they\n" +
				"are the same in every run, however busy the machine is. With no bound it only shows them.",
			Example: "ebipilot budget\n" +
				"ebipilot budget --ticks 60 --draws 500 --allocations 0",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Text:   budgetText,
	})
}

func budgetText(p Budget, r BudgetResult) string {
	heading := "OK: " + words.Count(r.Ticks, "tick")
	if r.Unmeasured > 0 {
		heading += fmt.Sprintf(", without %d that had no Draw of their own", r.Unmeasured)
	}
	if r.Ticks == 0 {
		return heading
	}
	allocations := countText(r.Allocations, p.Allocations)
	if r.AllocationsUnknown {
		allocations = "not known"
	}
	return strings.Join([]string{
		heading,
		"draws          " + countText(r.Draws, p.Draws),
		"draw calls     " + countText(r.DrawCalls, p.DrawCalls),
		"allocations    " + allocations,
		"texture bytes  " + peakText(r.TextureBytes, p.TextureBytes),
	}, "\n")
}

func countText(count Count, bound *int64) string {
	return fmt.Sprintf("%s; %d in all", peakText(count.Peak, bound), count.Total)
}

func peakText(peak Peak, bound *int64) string {
	if bound == nil {
		return fmt.Sprintf("at most %d (tick %d)", peak.Max, peak.WorstTick)
	}
	return fmt.Sprintf("at most %d of %d (tick %d)", peak.Max, *bound, peak.WorstTick)
}
