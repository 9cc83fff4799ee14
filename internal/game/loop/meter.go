package loop

import (
	"runtime/metrics"
	"time"
)

const (
	// keptTicks is how many of the latest ticks' measures are kept.
	keptTicks = 1 << 14
	// longestRun is how many ticks may share one count of allocations.
	longestRun = 1 << 10
)

// Span is when one of the game's methods ran, in real time. It is zero for a method
// that has not returned.
type Span struct{ Start, Length time.Duration }

// Measure is what one tick cost.
type Measure struct {
	Tick         int64
	Update, Draw Span
	// Draws is how many draws the engine was given, and DrawCalls how many calls to the
	// GPU it batched them into.
	Draws, DrawCalls int64
	// Allocs and Bytes are the tick's share of what its run of ticks allocated.
	Allocs, Bytes float32
}

// drawCounter is Engine.DrawCounts.
type drawCounter func() (draws, calls int64)

// meter measures every tick, without allocating. It belongs to the game loop.
//
// Counting allocations costs as much as a small game's tick, so that is done
// once for a run of ticks that nothing has come between.
type meter struct {
	// measures is a ring, indexed by tick.
	measures [keptTicks]Measure
	latest   int64
	// drawsBefore and callsBefore are the engine's totals as the latest tick started.
	drawsBefore, callsBefore int64

	// runStart is the first tick of the present run, or 0 outside one.
	runStart int64
	// allocsBefore and bytesBefore are the heap's totals as the run started.
	allocsBefore, bytesBefore uint64
	// samples is a field so that reading the heap's totals does not allocate.
	samples [2]metrics.Sample
}

func (m *meter) at(tick int64) *Measure { return &m.measures[tick%keptTicks] }

func (m *meter) heapTotals() (allocs, bytes uint64) {
	m.samples[0].Name = "/gc/heap/allocs:objects"
	m.samples[1].Name = "/gc/heap/allocs:bytes"
	metrics.Read(m.samples[:])
	return m.samples[0].Value.Uint64(), m.samples[1].Value.Uint64()
}

func (m *meter) inRun() bool { return m.runStart != 0 }

// endRun shares out what has been allocated among the run's ticks.
func (m *meter) endRun() {
	if !m.inRun() {
		return
	}
	allocs, bytes := m.heapTotals()
	length := float32(m.latest - m.runStart + 1)
	for tick := m.runStart; tick <= m.latest; tick++ {
		measure := m.at(tick)
		measure.Allocs = float32(allocs-m.allocsBefore) / length
		measure.Bytes = float32(bytes-m.bytesBefore) / length
	}
	m.runStart = 0
}

func (m *meter) startTick(tick int64, drawCounts drawCounter) {
	if tick-m.runStart >= longestRun {
		m.endRun()
	}
	if !m.inRun() {
		m.runStart = tick
		m.allocsBefore, m.bytesBefore = m.heapTotals()
	}
	m.latest = tick
	*m.at(tick) = Measure{Tick: tick}
	m.drawsBefore, m.callsBefore = drawCounts()
}

// record notes that the latest tick's Update or Draw has returned.
func (m *meter) record(callback Callback, took Span, drawCounts drawCounter) {
	measure := m.at(m.latest)
	if callback == Update {
		measure.Update = took
		return
	}
	// When the engine sets the pace, only the first Draw after an Update counts.
	if measure.Draw != (Span{}) {
		return
	}
	draws, calls := drawCounts()
	measure.Draw = took
	measure.Draws = draws - m.drawsBefore
	measure.DrawCalls = calls - m.callsBefore
}

// since returns the measures that are kept of a tick and of those after it.
func (m *meter) since(first int64) []Measure {
	m.endRun()
	oldestKept := max(1, m.latest-keptTicks+1)
	var list []Measure
	for tick := max(first, oldestKept); tick <= m.latest; tick++ {
		list = append(list, *m.at(tick))
	}
	return list
}
