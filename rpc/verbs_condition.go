package rpc

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

// Expect checks a condition once. If it is false, the error is of [KindExpectation]. Use [Wait]
// for a condition that is yet to become true.
type Expect struct {
	returns[Ack]
	Condition string `json:"condition" short:"c" arg:"rest" required:"true" help:"a condition, such as 'player.hp == 3'"`
}

// Wait runs ticks until a condition holds. It checks at once and after every tick, so it ends
// on the first tick that meets the condition. If the time runs out, the error is of
// [KindTimeout].
type Wait struct {
	returns[WaitResult]
	Condition string         `json:"condition" short:"c" arg:"rest" help:"a condition, such as 'score >= 1'"`
	Changed   string         `json:"changed" tool:"-" help:"a path whose value is to change, in place of a condition"`
	Path      []string       `json:"path" tool:"-" help:"a path whose value to return with the answer; may be repeated"`
	Timeout   *time.Duration `json:"timeout" help:"the game time to allow: 10s, or no limit if max_ticks is given"`
	MaxTicks  *int64         `json:"max_ticks" min:"0" max:"1000000000" help:"the exact number of ticks to allow"`
	Interval  time.Duration  `json:"interval" tool:"-" help:"accepted and ignored: every tick is checked"`
	Verbose   bool           `json:"verbose" tool:"-" short:"v" help:"also show the values that met the condition"`
}

// WaitResult says how long a wait took, and what ended it.
type WaitResult struct {
	Reply
	// Ticks and Elapsed, a duration such as "1.5s", are how much game time passed.
	Ticks   int64  `json:"ticks"`
	Elapsed string `json:"elapsed"`
	// Actual has the values that met the condition, such as "score was 1".
	Actual string `json:"actual"`
	// Uncompared names, by kind, what changed could not read of the values in which it found no change.
	Uncompared []string `json:"uncompared,omitempty"`
	// Values has the value of each path asked for, at that tick.
	Values map[string]json.RawMessage `json:"values,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Expect, Ack]{
		Doc: catalog.Doc{
			Name:    "expect",
			Group:   catalog.GroupObserve,
			Summary: "Fail unless a condition holds now",
			Example: "ebipilot expect --condition 'len(enemies) == 0 && player.hp == 3'",
		},
		// A condition may call a custom command, and ticks run until that answers.
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Check:  func(p *Expect) error { return checkCondition(p.Condition) },
		Text:   func(p Expect, r Ack) string { return withWarning("OK: "+p.Condition, r) },
	})
	catalog.Declare(catalog.Spec[Wait, WaitResult]{
		Doc: catalog.Doc{
			Name:    "wait",
			Command: "wait-for",
			Group:   catalog.GroupTime,
			Summary: "Run ticks until a condition holds",
			Help: "The condition is checked at once and after every tick, so the wait ends on the first tick that\n" +
				"meets it. A path that may appear later, such as an element of an empty list, counts as not yet.",
			Example: "ebipilot wait-for --condition 'score >= 1' --timeout 10s\n" +
				"ebipilot wait-for --changed level --path score --path player.hp",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true, Unpatched: true},
		Check:  checkWait,
		Text:   waitText,
	})
}

// checkWait also turns Changed into a Condition, so that the handler has only one form to read.
func checkWait(p *Wait) error {
	if (p.Condition == "") == (p.Changed == "") {
		return catalog.Errorf("changed", "wait takes a condition, such as 'score >= 1', or else a path in changed")
	}
	if p.Changed != "" {
		path, err := expr.ParsePath(p.Changed)
		if err != nil {
			return catalog.InField("changed", err)
		}
		p.Condition = fmt.Sprintf("changed(%s)", path)
		p.Changed = ""
	}
	if err := checkPaths("path", p.Path...); err != nil {
		return err
	}
	return checkCondition(p.Condition)
}

func waitText(p Wait, r WaitResult) string {
	text := "OK: condition met after " + r.Elapsed
	if len(r.Uncompared) > 0 {
		text += "; " + statetree.NotCompared(r.Uncompared)
	}
	if p.Verbose {
		text += fmt.Sprintf("\n%s at tick %d", r.Actual, r.Tick)
	}
	for _, path := range p.Path {
		text += fmt.Sprintf("\n%s = %s", path, r.Values[path])
	}
	return text
}
