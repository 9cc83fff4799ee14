package history

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// maxVerbTicks is the most ticks that one delay or hold may last.
	maxVerbTicks = 1_000_000_000
	// maxWaitTicks limits a wait that a tiny speed has stretched.
	maxWaitTicks = 1e12
)

// steps returns the events with the waits between them, each divided by speed.
// Where the next event leaves it time, an input runs its own ticks, which is how a person would write it.
func (t *transcript) steps(speed float64) []catalog.Params {
	var steps []catalog.Params
	now := t.start
	events := t.eventsWithLocators()
	for i, e := range events {
		steps = appendWait(steps, e.tick-now, speed)
		now = e.tick + e.runs

		next := t.end
		if i+1 < len(events) {
			next = events[i+1].tick
		}
		step := e.params
		if ticks := ticksIfAwaited(step); ticks > 0 && now+ticks <= next && !e.staysAsync {
			step = withoutAsync(step)
			now += ticks
		}
		steps = append(steps, step)
	}
	return appendWait(steps, t.end-now, speed)
}

// appendWait appends the delays for a wait of ticks divided by speed. No speed makes a wait shorter than one tick.
func appendWait(steps []catalog.Params, ticks int64, speed float64) []catalog.Params {
	if ticks <= 0 {
		return steps
	}
	rounded := int64(min(float64(ticks)/speed+0.5, maxWaitTicks))
	for left := max(1, rounded); left > 0; left -= maxVerbTicks {
		steps = append(steps, rpc.Delay{Ticks: min(left, maxVerbTicks)})
	}
	return steps
}

// ticksIfAwaited returns how many ticks an input would run if it were not async, or 0 for a verb that is no input.
func ticksIfAwaited(params catalog.Params) int64 {
	// In a transcript, only a hold has DurationTicks.
	switch verb := params.(type) {
	case rpc.Input:
		return 1 + verb.DurationTicks
	case rpc.Mouse:
		if verb.Button != "" && hasLocator(verb) {
			// The cursor has a tick to get there.
			return 2 + verb.DurationTicks
		}
		return 1 + verb.DurationTicks
	case rpc.Gesture, rpc.Desktop:
		return 1
	default:
		return 0
	}
}

// withoutAsync returns a copy of an input with Async cleared. Every input has that field, but no method that sets it.
func withoutAsync(input catalog.Params) catalog.Params {
	copied := reflect.New(reflect.TypeOf(input)).Elem()
	copied.Set(reflect.ValueOf(input))
	copied.FieldByName("Async").SetBool(false)
	awaited, _ := copied.Interface().(catalog.Params) // The copy has the type of input.
	return awaited
}
