package rpc

import (
	"fmt"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// maxOffset is the latest offset of an event, in ticks.
const maxOffset = 1_000_000_000

// Timeline runs ticks with inputs that start at exact offsets and may overlap. An input that
// outlasts the timeline goes on.
type Timeline struct {
	returns[Ack]
	Ticks  int64    `json:"ticks" short:"n" min:"0" max:"1000000000" help:"how many ticks to run; 0 runs until the last input is over"`
	Events Schedule `json:"events" required:"true" help:"a list of inputs, each with its offset: [{\"at\": 25, \"input\": {\"key\": \"Space\"}}]"`
	Async  bool     `json:"async" help:"run no tick: the timeline starts on the next one"`
}

func init() {
	catalog.Declare(catalog.Spec[Timeline, Ack]{
		Doc: catalog.Doc{
			Name:    "timeline",
			Group:   catalog.GroupInput,
			Summary: "Run ticks with inputs at exact offsets",
			Help: "An event is any one of input, type, mouse, wheel, drag, touch, gamepad, drop, window and release_all.\n" +
				"One at 0 is seen on the first tick. Inputs overlap freely, and one that outlasts the timeline goes on.",
			Example: `ebipilot timeline --ticks 150 --events '[{"at": 25, "input": {"key": "Space"}}]'`,
		},
		Traits: catalog.Traits{RunsTicks: true, Unpatched: true},
		Check:  checkTimeline,
		Text: func(p Timeline, r Ack) string {
			return fmt.Sprintf("OK: timeline of %s, now at tick %d", words.Count(len(p.Events), "event"), r.Tick)
		},
	})
}

func checkTimeline(p *Timeline) error {
	for i, event := range p.Events {
		afterTheEnd := p.Ticks > 0 && event.At >= p.Ticks
		if event.At < 0 || event.At > maxOffset || afterTheEnd {
			const format = "at is %d, but must be from 0 to one less than the timeline's ticks"
			return inEvent(i, catalog.Errorf("at", format, event.At))
		}
	}
	return nil
}
