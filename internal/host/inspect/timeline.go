package inspect

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxMarks is about how many marks a track has, however long the run is.
const maxMarks = 400

// Timeline is what has happened in a run, in tracks that are each in the order of their ticks.
type Timeline struct {
	Inputs      []Mark `json:"inputs"`
	Events      []Mark `json:"events"`
	Checkpoints []Mark `json:"checkpoints"`
	// Sounds is empty while the game runs, as naming them can hold it up.
	Sounds []Mark `json:"sounds"`
	// Costs has the slowest of each few ticks.
	Costs []catalog.TickCost `json:"costs"`
}

// Mark is something that began in a tick.
type Mark struct {
	Tick int64 `json:"tick"`
	// Length is how many more ticks it lasted.
	Length int64  `json:"length,omitempty"`
	Text   string `json:"text"`
	// Others counts the marks that came too soon after this one to be shown apart.
	Others int `json:"others,omitempty"`
}

// TimelineOf reads a game's run. A track is empty if the game cannot give it, as when its process has ended.
func TimelineOf(ctx context.Context, game *session.Session) Timeline {
	var inputs, events, checkpoints, sounds []Mark
	status, _ := Call(ctx, game, rpc.Status{})
	last := status.Tick
	if recording, err := game.Recording(ctx); err == nil {
		last = recording.Tick()
		for tick, input := range recording.Inputs() {
			if mark, isShown := markOf(tick, input); isShown {
				inputs = append(inputs, mark)
			}
		}
		for _, checkpoint := range recording.Checkpoints {
			checkpoints = append(checkpoints, Mark{Tick: checkpoint.Tick, Text: checkpoint.Name})
		}
	}
	emitted, _ := Call(ctx, game, rpc.Events{})
	for _, event := range emitted.Events {
		events = append(events, Mark{Tick: event.Tick, Text: fmt.Sprintf("%s %.60s", event.Name, event.Value)})
	}
	if status.Phase != rpc.Running {
		// No sound is that late, so none is measured.
		audio, _ := Call(ctx, game, rpc.Audio{Since: math.MaxInt32})
		for _, player := range audio.Players {
			name := cmp.Or(player.Name, player.File, fmt.Sprint("player ", player.ID))
			sounds = append(sounds, Mark{Tick: player.StartedTick, Text: name})
		}
	}
	costs, _ := Call(ctx, game, catalog.TickCosts{Limit: maxMarks})
	return Timeline{
		Inputs:      thin(inputs, last),
		Events:      thin(events, last),
		Checkpoints: thin(checkpoints, last),
		Sounds:      thin(sounds, last),
		Costs:       append([]catalog.TickCost{}, costs.Ticks...),
	}
}

// markOf describes an input that was given once some ticks had run. The cursor's moves would bury the rest.
func markOf(after int64, input rpc.Params) (mark Mark, isShown bool) {
	mark = Mark{Tick: after + 1, Text: catalog.Of(input).Name}
	describe := func(control string, action rpc.Action, ticks int64) {
		mark.Text = fmt.Sprint(action, " ", control)
		if action == rpc.Hold {
			mark.Text = control
			mark.Length = max(ticks-1, 0)
		}
	}
	switch p := input.(type) {
	case rpc.Input:
		describe(p.Key, p.Action, p.DurationTicks)
	case rpc.Mouse:
		describe(p.Button, p.Action, p.DurationTicks)
		return mark, p.Button != ""
	case rpc.Set:
		// Unlike an input, this has its effect before the next tick.
		mark = Mark{Tick: after, Text: "set " + p.Path}
	}
	return mark, true
}

// thin sorts the marks of a run that ends at a tick, and joins those that are close.
func thin(marks []Mark, last int64) []Mark {
	slices.SortStableFunc(marks, func(a, b Mark) int { return cmp.Compare(a.Tick, b.Tick) })
	kept := []Mark{}
	for _, mark := range marks {
		if mark.Tick > last {
			break
		}
		// What began before the first Update, as a game's music often does, is shown at the first tick.
		mark.Tick = max(mark.Tick, 1)
		if len(kept) == 0 || mark.Tick-kept[len(kept)-1].Tick > last/maxMarks {
			kept = append(kept, mark)
			continue
		}
		joined := &kept[len(kept)-1]
		joined.Others++
		joined.Length = max(joined.Length, mark.Tick+mark.Length-joined.Tick)
	}
	return kept
}
