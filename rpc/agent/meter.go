package agent

import (
	"runtime/metrics"
	"time"
)

const (
	// keepTicks is how many of the latest ticks' measures are kept.
	keepTicks = 1 << 14
	// longestRun is how many ticks may share one count of allocations.
	longestRun = 1 << 10
)

// span is when one of the game's methods ran.
type span struct{ start, length time.Duration }

type tickMeasure struct {
	tick          int64
	update, draw  span
	draws, calls  int64
	allocs, bytes float32
}

// meter measures every tick, without allocating. It belongs to the game loop.
//
// Counting allocations costs as much as a small game's tick, so that is done
// once for a run of ticks that nothing has come between.
type meter struct {
	ticks        [keepTicks]tickMeasure
	latest       int64
	draws, calls int64 // The totals as the latest tick started.

	runFrom       int64 // The run's first tick, or 0 outside one.
	allocs, bytes uint64
	heap          [2]metrics.Sample
}

func (m *meter) allocated() (allocs, bytes uint64) {
	m.heap[0].Name, m.heap[1].Name = "/gc/heap/allocs:objects", "/gc/heap/allocs:bytes"
	metrics.Read(m.heap[:])
	return m.heap[0].Value.Uint64(), m.heap[1].Value.Uint64()
}

func (m *meter) inRun() bool { return m.runFrom != 0 }

// endRun shares out what has been allocated among the run's ticks.
func (m *meter) endRun() {
	if m.runFrom == 0 {
		return
	}
	allocs, bytes := m.allocated()
	n := float32(m.latest - m.runFrom + 1)
	for tick := m.runFrom; tick <= m.latest; tick++ {
		t := &m.ticks[tick%keepTicks]
		t.allocs, t.bytes = float32(allocs-m.allocs)/n, float32(bytes-m.bytes)/n
	}
	m.runFrom = 0
}

func (m *meter) startTick(tick int64, drawCounts func() (int64, int64)) {
	if tick-m.runFrom >= longestRun {
		m.endRun()
	}
	if m.runFrom == 0 {
		m.runFrom = tick
		m.allocs, m.bytes = m.allocated()
	}
	m.latest, m.ticks[tick%keepTicks] = tick, tickMeasure{tick: tick}
	m.draws, m.calls = drawCounts()
}

func (m *meter) after(callback Callback, took span, drawCounts func() (int64, int64)) {
	switch t := &m.ticks[m.latest%keepTicks]; {
	case callback == Update:
		t.update = took
	// When the engine sets the pace, only the first Draw after an Update counts.
	case callback == Draw && t.draw == span{}:
		draws, calls := drawCounts()
		t.draw, t.draws, t.calls = took, draws-m.draws, calls-m.calls
	}
}

// since returns the measures that are kept of a tick and those after it.
func (m *meter) since(tick int64) (list []tickMeasure) {
	m.endRun()
	for t := max(tick, 1, m.latest-keepTicks+1); t <= m.latest; t++ {
		list = append(list, m.ticks[t%keepTicks])
	}
	return list
}
