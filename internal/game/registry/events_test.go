package registry

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"
)

// startEvents gives a test an empty log, and returns a function that emits at a tick.
func startEvents(t *testing.T) (emit func(tick int64, name string, value json.RawMessage)) {
	t.Cleanup(func() { events = newEventLog() })
	var current int64
	EnableEvents(func() int64 { return current })
	return func(tick int64, name string, value json.RawMessage) {
		current = tick
		AddEvent(name, value)
	}
}

func TestEventsAreOffUntilEnabled(t *testing.T) {
	if EventsEnabled() {
		t.Error("events are enabled from the start")
	}
	startEvents(t)
	if !EventsEnabled() {
		t.Error("events were not enabled")
	}
}

func TestEventsArePickedByTickAndName(t *testing.T) {
	emit := startEvents(t)
	emit(1, "hit", json.RawMessage("10"))
	emit(2, "died", json.RawMessage("null"))
	emit(2, "hit", json.RawMessage("20"))

	cases := []struct {
		since int64
		name  string
		want  []string
	}{
		{since: 0, want: []string{"1 hit 10", "2 died null", "2 hit 20"}},
		{since: 2, want: []string{"2 died null", "2 hit 20"}},
		{since: 0, name: "hit", want: []string{"1 hit 10", "2 hit 20"}},
		{since: 3},
	}
	for _, c := range cases {
		list, dropped := EventsSince(c.since, c.name)
		var got []string
		for _, e := range list {
			got = append(got, fmt.Sprintf("%d %s %s", e.Tick, e.Name, e.Value))
		}
		if !slices.Equal(got, c.want) || dropped {
			t.Errorf("%q since %d: got %q (dropped: %t), want %q", c.name, c.since, got, dropped, c.want)
		}
	}
	if count, _ := CountEvents("won"); count != 0 {
		t.Errorf("an event that was never emitted has the count %d", count)
	}
}

func TestOldEventsAreDroppedButStillCounted(t *testing.T) {
	emit := startEvents(t)
	for tick := range int64(maxEvents + 2) {
		emit(tick, "step", nil)
	}
	if list, dropped := EventsSince(1, ""); len(list) != maxEvents || !dropped {
		t.Errorf("since tick 1 there are %d events (dropped: %t)", len(list), dropped)
	}
	if list, dropped := EventsSince(2, ""); len(list) != maxEvents || dropped {
		t.Errorf("since tick 2 there are %d events (dropped: %t)", len(list), dropped)
	}
	if count, lastTick := CountEvents("step"); count != maxEvents+2 || lastTick != maxEvents+1 {
		t.Errorf("the count is %d, and the last tick %d", count, lastTick)
	}
}

func TestLargeEventsAreDroppedBySize(t *testing.T) {
	emit := startEvents(t)
	half := make(json.RawMessage, maxEventBytes/2)
	for tick := range int64(3) {
		emit(tick, "save", half)
	}
	list, dropped := EventsSince(0, "")
	if len(list) != 2 || list[0].Tick != 1 || !dropped {
		t.Errorf("%d events were kept (dropped: %t), want those of ticks 1 and 2", len(list), dropped)
	}
}
