package registry

import (
	"encoding/json"
	"sync"
	"sync/atomic"
)

// The oldest events are dropped beyond these limits. Counts are never lost.
const (
	maxEvents     = 10_000
	maxEventBytes = 16 << 20
)

// Event is one call of Emit.
type Event struct {
	Tick  int64           `json:"tick"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// eventCount is how often a name has been emitted, and at which tick it last was.
type eventCount struct{ count, lastTick int64 }

// eventLog keeps the latest events, and counts all of them.
type eventLog struct {
	// currentTick is nil until events are enabled.
	currentTick atomic.Pointer[func() int64]

	// mu guards the fields below.
	mu   sync.Mutex
	kept []Event
	// keptBytes is the size of the values in kept.
	keptBytes int
	// lastDroppedTick is the tick of the newest event that was dropped, or -1.
	lastDroppedTick int64
	counts          map[string]eventCount
}

func newEventLog() *eventLog {
	return &eventLog{lastDroppedTick: -1, counts: map[string]eventCount{}}
}

var events = newEventLog()

// EnableEvents starts keeping events. currentTick returns the game's tick, and is called
// on whichever goroutine adds an event.
func EnableEvents(currentTick func() int64) { events.currentTick.Store(&currentTick) }

// EventsEnabled reports whether anything can read events.
func EventsEnabled() bool { return events.currentTick.Load() != nil }

// AddEvent keeps an event, with the current tick. Call it only if EventsEnabled.
func AddEvent(name string, value json.RawMessage) {
	events.mu.Lock()
	defer events.mu.Unlock()
	// The tick is read under the lock, so that events are kept in the order of their ticks.
	currentTick := *events.currentTick.Load()
	events.add(Event{Tick: currentTick(), Name: name, Value: value})
}

func (l *eventLog) add(e Event) {
	l.counts[e.Name] = eventCount{count: l.counts[e.Name].count + 1, lastTick: e.Tick}
	l.kept = append(l.kept, e)
	l.keptBytes += len(e.Value)
	for len(l.kept) > maxEvents || l.keptBytes > maxEventBytes {
		l.dropOldest()
	}
}

func (l *eventLog) dropOldest() {
	oldest := l.kept[0]
	l.keptBytes -= len(oldest.Value)
	l.lastDroppedTick = oldest.Tick
	// The array outlives the element, and would keep its value from being collected.
	l.kept[0] = Event{}
	l.kept = l.kept[1:]
}

// EventsSince returns the events of a tick and later, only those of a name unless it
// is empty. dropped reports whether some from then may be missing.
func EventsSince(tick int64, name string) (list []Event, dropped bool) {
	events.mu.Lock()
	defer events.mu.Unlock()
	for _, e := range events.kept {
		if e.Tick >= tick && (name == "" || e.Name == name) {
			list = append(list, e)
		}
	}
	return list, events.lastDroppedTick >= tick
}

// CountEvents returns how often a name has been emitted, and at which tick it last was.
func CountEvents(name string) (count, lastTick int64) {
	events.mu.Lock()
	defer events.mu.Unlock()
	counted := events.counts[name]
	return counted.count, counted.lastTick
}
