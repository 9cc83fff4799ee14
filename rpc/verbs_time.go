package rpc

import (
	"cmp"
	"encoding/json"
	"fmt"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// Pause stops the game between two ticks.
type Pause struct{ returns[Ack] }

// Resume lets the game run in real time.
type Resume struct{ returns[Ack] }

// Step pauses the game and runs an exact number of ticks.
type Step struct {
	returns[Ack]
	Ticks int64 `json:"ticks" short:"n" arg:"word" min:"0" max:"1000000000" default:"1" help:"how many ticks to run"`
}

// Delay lets some game time pass.
type Delay struct {
	returns[Ack]
	MS    int64 `json:"ms" arg:"word" min:"0" max:"1000000000" help:"milliseconds of game time, rounded up to whole ticks"`
	Ticks int64 `json:"ticks" short:"n" min:"0" max:"1000000000" help:"a number of ticks, in place of ms"`
}

// Wait runs ticks until a condition holds.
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

// WaitResult says how long a wait took.
type WaitResult struct {
	Reply
	// Ticks and Elapsed, a duration such as "1.5s", are how much game time passed.
	Ticks   int64  `json:"ticks"`
	Elapsed string `json:"elapsed"`
	// Actual has the values that met the condition, such as "score was 1".
	Actual string `json:"actual"`
	// Values has the value of each path asked for, at that tick.
	Values map[string]json.RawMessage `json:"values,omitempty"`
}

func init() {
	catalog.Declare(catalog.Spec[Pause, Ack]{
		Doc: catalog.Doc{
			Name: "pause", Group: catalog.GroupTime, Summary: "Stop the game between two ticks",
			Help:    "A paused game moves only when a verb moves it, and then as fast as the CPU allows.",
			Example: "ebipilot pause",
		},
		Text: func(_ Pause, r Ack) string { return fmt.Sprintf("OK: paused at tick %d", r.Tick) },
	})
	catalog.Declare(catalog.Spec[Resume, Ack]{
		Doc: catalog.Doc{
			Name: "resume", Group: catalog.GroupTime, Summary: "Let the game run in real time",
			Example: "ebipilot resume",
		},
		Text: func(_ Resume, r Ack) string { return fmt.Sprintf("OK: resumed at tick %d", r.Tick) },
	})
	catalog.Declare(catalog.Spec[Step, Ack]{
		Doc: catalog.Doc{
			Name: "step", Group: catalog.GroupTime, Summary: "Run an exact number of ticks",
			Help:    "Each tick is one Update and one Draw. A running game is paused first, and stays paused.",
			Example: "ebipilot step --ticks 60",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Text:   func(p Step, r Ack) string { return fmt.Sprintf("OK: stepped %d to tick %d", p.Ticks, r.Tick) },
	})
	catalog.Declare(catalog.Spec[Delay, Ack]{
		Doc: catalog.Doc{
			Name: "delay", Group: catalog.GroupTime, Summary: "Let some game time pass",
			Help:    "Game time is ticks at the game's TPS. Unlike step, this leaves a running game running.",
			Example: "ebipilot delay --ms 500",
		},
		Traits: catalog.Traits{RunsTicks: true},
		Check: func(p *Delay) error {
			if p.MS > 0 && p.Ticks > 0 {
				return catalog.Errorf("ticks", "delay takes ms or ticks, but not both")
			}
			return nil
		},
		Text: func(p Delay, r Ack) string {
			if p.Ticks > 0 {
				return fmt.Sprintf("OK: delay to tick %d", r.Tick)
			}
			return fmt.Sprintf("OK: delay %d ms", p.MS)
		},
	})
	catalog.Declare(catalog.Spec[Wait, WaitResult]{
		Doc: catalog.Doc{
			Name: "wait", Command: "wait-for", Group: catalog.GroupTime, Summary: "Run ticks until a condition holds",
			Help: "The condition is checked at once and after every tick, so the wait ends on the first tick that\n" +
				"meets it. A path that may appear later, such as an element of an empty list, counts as not yet.",
			Example: "ebipilot wait-for --condition 'score >= 1' --timeout 10s\nebipilot wait-for --changed level --path score --path player.hp",
		},
		Traits: catalog.Traits{RunsTicks: true, Tool: true},
		Check:  checkWait,
		Text: func(p Wait, r WaitResult) string {
			text := "OK: condition met after " + r.Elapsed
			if p.Verbose {
				text += fmt.Sprintf("\n%s at tick %d", r.Actual, r.Tick)
			}
			for _, path := range p.Path {
				text += fmt.Sprintf("\n%s = %s", path, r.Values[path])
			}
			return text
		},
	})
}

// checkWait leaves what to wait for in Condition.
func checkWait(p *Wait) error {
	if (p.Condition == "") == (p.Changed == "") {
		return catalog.Errorf("changed", "wait takes a condition, such as 'score >= 1', or else a path in changed")
	}
	if p.Changed != "" {
		path, err := expr.ParsePath(p.Changed)
		if err != nil {
			return catalog.InField("changed", err)
		}
		p.Condition, p.Changed = fmt.Sprintf("changed(%s)", path), ""
	}
	return cmp.Or(checkPaths("path", p.Path...), checkCondition(p.Condition))
}

func checkPaths(field string, paths ...string) error {
	for _, path := range paths {
		if _, err := expr.ParsePath(path); err != nil {
			return catalog.InField(field, err)
		}
	}
	return nil
}

func checkCondition(text string) error {
	_, err := expr.ParseCondition(text)
	return catalog.InField("condition", err)
}
