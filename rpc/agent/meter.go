package agent

import (
	"runtime/metrics"
	"time"

	"github.com/ebipilot/ebipilot/internal/ingame/realtime"
)

// keepTicks is how many of the latest ticks' measures are kept.
const keepTicks = 1 << 14

// span is when one of the game's methods ran.
type span struct{ start, length time.Duration }

// cost is what a tick used up, or a running total of that.
type cost struct{ draws, calls, allocs, bytes int64 }

type tickMeasure struct {
	tick         int64
	update, draw span
	cost
}

// meter measures every tick, without allocating. It belongs to the game loop.
type meter struct {
	ticks   [keepTicks]tickMeasure
	latest  int64
	atStart cost
	heap    [2]metrics.Sample
}

func (m *meter) totals(drawCounts func() (int64, int64)) (c cost) {
	m.heap[0].Name, m.heap[1].Name = "/gc/heap/allocs:objects", "/gc/heap/allocs:bytes"
	metrics.Read(m.heap[:])
	c.allocs, c.bytes = int64(m.heap[0].Value.Uint64()), int64(m.heap[1].Value.Uint64())
	c.draws, c.calls = drawCounts()
	return c
}

func (m *meter) before(callback Callback, tick int64, drawCounts func() (int64, int64)) {
	if callback == Update {
		m.latest, m.ticks[tick%keepTicks], m.atStart = tick, tickMeasure{tick: tick}, m.totals(drawCounts)
	}
}

func (m *meter) after(callback Callback, started time.Duration, drawCounts func() (int64, int64)) {
	switch t := &m.ticks[m.latest%keepTicks]; {
	case callback == Update:
		t.update = span{started, realtime.Elapsed() - started}
	// When the engine sets the pace, only the first Draw after an Update counts.
	case callback == Draw && t.draw == span{}:
		t.draw = span{started, realtime.Elapsed() - started}
		now := m.totals(drawCounts)
		t.cost = cost{now.draws - m.atStart.draws, now.calls - m.atStart.calls, now.allocs - m.atStart.allocs, now.bytes - m.atStart.bytes}
	}
}

// since returns the measures that are kept of a tick and those after it.
func (m *meter) since(tick int64) (list []tickMeasure) {
	for t := max(tick, 1, m.latest-keepTicks+1); t <= m.latest; t++ {
		list = append(list, m.ticks[t%keepTicks])
	}
	return list
}
