package rpc

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Pause stops the game between two ticks. A paused game runs ticks only for a verb that needs
// them, and then as fast as the CPU allows.
type Pause struct{ returns[Ack] }

// Resume lets a paused game run in real time.
type Resume struct{ returns[Ack] }

// Step pauses the game and runs an exact number of ticks. With Ticks at 0, it only pauses. With
// Back, it is a [Rewind] by so many ticks.
type Step struct {
	returns[Ack]
	Ticks int64 `json:"ticks" short:"n" arg:"word" min:"0" max:"1000000000" default:"1" help:"how many ticks to run"`
	Back  int64 `json:"back" tool:"-" min:"0" max:"1000000000" help:"go back this many ticks instead, as rewind does"`
}

// Delay lets some game time pass. Unlike [Step], it leaves a running game running.
type Delay struct {
	returns[Ack]
	MS    int64 `json:"ms" arg:"word" min:"0" max:"1000000000" help:"milliseconds of game time, rounded up to whole ticks"`
	Ticks int64 `json:"ticks" short:"n" min:"0" max:"1000000000" help:"a number of ticks, in place of ms"`
}

func init() {
	catalog.Declare(catalog.Spec[Pause, Ack]{
		Doc: catalog.Doc{
			Name:    "pause",
			Group:   catalog.GroupTime,
			Summary: "Stop the game between two ticks",
			Help: "A paused game moves only when a verb moves it, and then as fast as the CPU allows.\n" +
				"Other callers' commands that are waiting for ticks fail.",
			Example: "ebipilot pause",
		},
		Traits: catalog.Traits{Unpatched: true},
		Text:   func(_ Pause, r Ack) string { return fmt.Sprintf("OK: paused at tick %d", r.Tick) },
	})
	catalog.Declare(catalog.Spec[Resume, Ack]{
		Doc: catalog.Doc{
			Name:    "resume",
			Group:   catalog.GroupTime,
			Summary: "Let the game run in real time",
			Example: "ebipilot resume",
		},
		Traits: catalog.Traits{Unpatched: true},
		Text:   func(_ Resume, r Ack) string { return fmt.Sprintf("OK: resumed at tick %d", r.Tick) },
	})
	catalog.Declare(catalog.Spec[Step, Ack]{
		Doc: catalog.Doc{
			Name:    "step",
			Group:   catalog.GroupTime,
			Summary: "Run an exact number of ticks",
			Help:    "Each tick is one Update and one Draw. A running game is paused first, and stays paused.",
			Example: "ebipilot step --ticks 60\n" +
				"ebipilot step --back 10",
		},
		Traits:     catalog.Traits{RunsTicks: true, Tool: true, Unpatched: true},
		Check:      checkStep,
		Text:       stepText,
		ForOwnerIf: func(p Step) bool { return p.Back > 0 },
	})
	catalog.Declare(catalog.Spec[Delay, Ack]{
		Doc: catalog.Doc{
			Name:    "delay",
			Group:   catalog.GroupTime,
			Summary: "Let some game time pass",
			Help:    "Game time is ticks at the game's TPS. Unlike step, this leaves a running game running.",
			Example: "ebipilot delay --ms 500",
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Check:  checkDelay,
		Text:   delayText,
	})
}

func checkStep(p *Step) error {
	// One tick is the default, so it cannot be told from none.
	if p.Back > 0 && p.Ticks > 1 {
		return catalog.Errorf("back", "step takes ticks or back, but not both")
	}
	return nil
}

func stepText(p Step, r Ack) string {
	if p.Back > 0 {
		return fmt.Sprintf("OK: stepped back %d to tick %d", p.Back, r.Tick)
	}
	return fmt.Sprintf("OK: stepped %d to tick %d", p.Ticks, r.Tick)
}

func checkDelay(p *Delay) error {
	if p.MS > 0 && p.Ticks > 0 {
		return catalog.Errorf("ticks", "delay takes ms or ticks, but not both")
	}
	return nil
}

func delayText(p Delay, r Ack) string {
	if p.Ticks > 0 {
		return fmt.Sprintf("OK: delay to tick %d", r.Tick)
	}
	return fmt.Sprintf("OK: delay %d ms", p.MS)
}
