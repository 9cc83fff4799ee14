package recording

import (
	"reflect"
	"slices"

	"github.com/ebipilot/ebipilot/inputmode"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// transcript is a journal in verbs.
type transcript struct {
	platform *journal.Platform
	// view is what the game is to be launched with.
	view   virtual.View
	events []event
	// It covers the ticks after start, up to end.
	start, end, cleared int64
}

// event is a step that comes once some ticks have run, and runs none itself.
type event struct {
	tick   int64
	params catalog.Params
}

// transcribe works out what the game saw on each tick, or would have without
// the inputs that are not to be recorded, and then which inputs give that.
// desktop is what the game was launched with.
func transcribe(j journal.Journal, desktop virtual.View) (transcript, error) {
	t := transcript{start: 1, end: j.Tick}
	fine := slices.ContainsFunc(j.Entries, func(e journal.Entry) bool { return e.FineCursor })
	var (
		devices virtual.Devices
		tracker = journal.NewTracker()
		mode    inputmode.Mode
		window  virtual.View
		seen    virtual.Snapshot
		player  *player
	)
	devices.SetView(desktop)
	entries := j.Entries
	for tick := int64(0); tick <= j.Tick; tick++ {
		var actual *journal.Real
		worked := false
		for ; len(entries) > 0 && entries[0].Tick <= tick; entries = entries[1:] {
			switch e := entries[0]; {
			case e.Unrecorded:
			case e.Platform != nil:
				t.platform = e.Platform
			case e.Op != nil:
				devices.Do(*e.Op)
				worked = true
			case e.Real != nil:
				actual = e.Real
			case e.View != nil:
				window = *e.View
			case e.Mode != nil:
				// A game that asks for real input alone has to be talked out of it.
				if mode = *e.Mode; mode == inputmode.Passthrough {
					t.events = append(t.events, event{max(tick, 1), rpc.Mode{Set: inputmode.InjectionFallback.String()}})
				}
			case e.Clear:
				t.events, t.start, t.cleared, player = nil, tick, tick, newPlayer(t.view, fine)
			case e.Call != nil:
				if err := t.addCall(tick, *e.Call, window); err != nil {
					return t, err
				}
			}
		}
		if tick == j.Tick && !worked {
			break
		}
		tracker.Play(actual, &seen)
		devices.Merge(&seen, mode)
		view := devices.View().Over(window)
		if tick == 0 {
			t.view, player = view, newPlayer(view, fine)
			continue
		}
		t.events = player.reach(t.events, tick, &seen, view)
	}
	return t, nil
}

func (t *transcript) addCall(tick int64, call journal.Call, window virtual.View) error {
	params, err := call.Decode()
	switch p := params.(type) {
	case rpc.Custom:
		p.Async = true
		params = p
	case rpc.Resize:
		if p.Async = true; window.Width > 0 {
			return nil // What came of it is in the window's views.
		}
		params = p
	}
	t.events = append(t.events, event{tick, params})
	return err
}

// steps returns the events with the waits between them, each divided by speed.
// Where the next event leaves it time, an input runs its own ticks, as a person
// would write it.
func (t *transcript) steps(speed float64) (steps []catalog.Params) {
	wait := func(ticks int64) {
		if ticks > 0 {
			for left := max(1, int64(min(float64(ticks)/speed+0.5, 1e12))); left > 0; left -= maxDelay {
				steps = append(steps, rpc.Delay{Ticks: min(left, maxDelay)})
			}
		}
	}
	now := t.start
	for i, e := range t.events {
		wait(e.tick - now)
		next := t.end
		if i+1 < len(t.events) {
			next = t.events[i+1].tick
		}
		step, ticks := awaited(e.params)
		if ticks > next-e.tick {
			step, ticks = e.params, 0
		}
		steps, now = append(steps, step), e.tick+ticks
	}
	wait(t.end - now)
	return steps
}

const maxDelay = 1_000_000_000

// awaited returns an async input without that, and the ticks that it then runs.
func awaited(params catalog.Params) (_ catalog.Params, ticks int64) {
	ticks = 1
	switch p := params.(type) {
	case rpc.Input:
		ticks += p.DurationTicks // Only a hold has been given any.
	case rpc.Mouse:
		ticks += p.DurationTicks
	case rpc.Gesture, rpc.Desktop:
	default:
		return params, 0
	}
	step := reflect.New(reflect.TypeOf(params)).Elem()
	step.Set(reflect.ValueOf(params))
	step.FieldByName("Async").SetBool(false)
	params, _ = step.Interface().(catalog.Params) // It has the type that it had.
	return params, ticks
}
