package session

import (
	"fmt"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Verified is the result of runs that all agreed.
type Verified struct {
	rpc.Reply
	Runs  int   `json:"runs"`
	Ticks int64 `json:"ticks"`
	// Against is "native" if the runs were of the browser build and the native one. Only their states are then compared.
	Against string `json:"against,omitempty"`
	// StateTicks is on how many of the ticks the states were compared.
	StateTicks int64 `json:"state_ticks"`
	// CommandsDiffered is on how many ticks the draw commands differed, and Rendered on how many of
	// those the pixels were compared, and were the same.
	CommandsDiffered int64 `json:"commands_differed,omitempty"`
	Rendered         int64 `json:"rendered,omitempty"`
	// SkipDraw is set if one more run, without Draw, agreed too.
	SkipDraw bool `json:"skip_draw,omitempty"`
	// Uncompared names what was to be left out and, by kind, what could not be read.
	Uncompared []string `json:"uncompared,omitempty"`
	// Noted has the first few paths at which a library's internals differ, which is no failure.
	Noted []string `json:"noted,omitempty"`
}

// String returns the result for people.
func (v Verified) String() string {
	runs := fmt.Sprintf("%d runs", v.Runs)
	if v.SkipDraw {
		runs += ", and one without Draw,"
	}
	ticks := words.Count(v.Ticks, "tick")
	var verdict string
	switch {
	case v.Against != "":
		runs = "the browser build and the native one"
		verdict = "showed no difference in state in " + ticks
	case v.isSampled():
		verdict = "showed no difference in " + ticks
	case len(v.Noted) > 0:
		verdict = "showed no difference in the game's own state or pixels on any of " + ticks
	case len(v.Uncompared) > 0:
		verdict = "showed no difference on any of " + ticks
	default:
		verdict = "had the same state and pixels on each of " + ticks
	}
	text := fmt.Sprintf("OK: %s %s", runs, verdict)
	if caveats := v.Caveats(); caveats != "" {
		text += "; " + caveats
	}
	return text
}

// Caveats says what was let pass or left out, or is "" if nothing was.
func (v Verified) Caveats() string {
	var parts []string
	if v.StateTicks < v.Ticks {
		parts = append(parts, fmt.Sprintf("the state was compared on %s, the last among them",
			words.Count(v.StateTicks, "tick")))
	}
	if v.CommandsDiffered > 0 {
		parts = append(parts, fmt.Sprintf("draw commands differed on %s, and the pixels did not on the %d rendered",
			words.Count(v.CommandsDiffered, "tick"), v.Rendered))
	}
	if v.isSampled() {
		parts = append(parts, "--every-tick compares all")
	}
	if caveats := statetree.Caveats(v.Noted, v.Uncompared); caveats != "" {
		parts = append(parts, caveats)
	}
	return strings.Join(parts, "; ")
}

func (v Verified) isSampled() bool { return v.StateTicks < v.Ticks || v.Rendered < v.CommandsDiffered }
