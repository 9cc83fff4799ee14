// Package events keeps what a game emits, with the tick of each.
package events

import (
	"encoding/json"
	"sync"
	"sync/atomic"
)

// The oldest events are dropped beyond these limits. Counts are never lost.
const (
	keepEvents = 10_000
	keepBytes  = 16 << 20
)

// Event is one call of Emit.
type Event struct {
	Tick  int64           `json:"tick"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

type tally struct{ count, lastTick int64 }

var (
	clock atomic.Pointer[func() int64]

	mu          sync.Mutex
	kept        []Event
	size        int
	droppedTick int64 = -1 // The tick of the last event dropped.
	tallies           = map[string]tally{}
)

// Enable starts keeping events. tick tells the game's tick.
func Enable(tick func() int64) { clock.Store(&tick) }

// Enabled reports whether anything can read events.
func Enabled() bool { return clock.Load() != nil }

// Add keeps an event. Call it only once Enabled.
func Add(name string, value json.RawMessage) {
	mu.Lock()
	defer mu.Unlock()
	tick := (*clock.Load())()
	tallies[name] = tally{tallies[name].count + 1, tick}
	kept, size = append(kept, Event{tick, name, value}), size+len(value)
	for len(kept) > keepEvents || size > keepBytes {
		size, droppedTick = size-len(kept[0].Value), kept[0].Tick
		kept[0] = Event{}
		kept = kept[1:]
	}
}

// Since returns the events of a tick and later, only those of a name unless it
// is empty, and whether some from then may be missing.
func Since(tick int64, name string) (list []Event, dropped bool) {
	mu.Lock()
	defer mu.Unlock()
	for _, e := range kept {
		if e.Tick >= tick && (name == "" || e.Name == name) {
			list = append(list, e)
		}
	}
	return list, droppedTick >= tick
}

// Count returns how often a name has been emitted, and at which tick it last was.
func Count(name string) (count, lastTick int64) {
	mu.Lock()
	defer mu.Unlock()
	return tallies[name].count, tallies[name].lastTick
}
