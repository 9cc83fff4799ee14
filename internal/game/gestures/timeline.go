package gestures

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// timeline is a gesture that starts others at their offsets.
type timeline struct {
	player  *Player
	gesture *Gesture
	// openEnded is true if the timeline lasts until its last input is over.
	openEnded bool
	// waiting has the inputs that have yet to start, the earliest first.
	waiting []rpc.Scheduled
	// started has the inputs that have started and may not be over.
	started []*Gesture
}

// Timeline returns the gesture that starts each event at its offset. It lasts for ticks,
// or with 0 until the last input is over. Any goroutine may call it.
func Timeline(player *Player, ticks int64, events rpc.Schedule) *Gesture {
	t := &timeline{
		player:    player,
		openEnded: ticks == 0,
		waiting:   slices.Clone(events),
	}
	slices.SortStableFunc(t.waiting, func(a, b rpc.Scheduled) int { return cmp.Compare(a.At, b.At) })
	if t.openEnded && len(t.waiting) > 0 {
		ticks = t.waiting[len(t.waiting)-1].At + 1
	}
	t.gesture = &Gesture{
		Ticks:      ticks,
		Begin:      t.begin,
		Continue:   t.startDue,
		Undo:       t.undo,
		Looks:      slices.ContainsFunc(events, hasTarget),
		isTimeline: true,
	}
	return t.gesture
}

func hasTarget(event rpc.Scheduled) bool { return TargetOf(event.Input) != nil }

func (t *timeline) begin() error {
	err := t.startDue(0)
	if err != nil {
		t.undo()
	}
	return err
}

// startDue starts the inputs at an offset, unless an earlier one has failed.
func (t *timeline) startDue(offset int64) error {
	for _, g := range t.started {
		if g.err != nil {
			return g.err
		}
	}
	t.started = slices.DeleteFunc(t.started, (*Gesture).isOver)
	for len(t.waiting) > 0 && t.waiting[0].At == offset {
		if err := t.start(t.waiting[0]); err != nil {
			return err
		}
		t.waiting = t.waiting[1:]
	}
	return nil
}

func (t *timeline) start(event rpc.Scheduled) error {
	g := Build(t.player, event.Input)
	g.Unrecorded = t.gesture.Unrecorded
	if err := t.player.Start(g); err != nil {
		prefix := fmt.Sprintf("the %s at %d: ", catalog.Of(event.Input).Name, event.At)
		return withPrefix(prefix, err)
	}
	t.started = append(t.started, g)
	if t.openEnded {
		t.gesture.Ticks = max(t.gesture.Ticks, event.At+g.Ticks)
	}
	return nil
}

func (t *timeline) undo() {
	for _, g := range t.started {
		t.player.Cut(g)
	}
}
