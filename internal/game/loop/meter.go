package loop

import (
	"runtime/metrics"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/scene"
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
	// Collecting is its share of the CPU time that the garbage collector took in that run.
	Collecting time.Duration
	// Images counts the images that were made.
	Images int64
	Costs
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
	// heapBefore is the heap's totals as the run started.
	heapBefore heapTotals
	// samples is a field so that reading the heap's totals does not allocate.
	samples [4]metrics.Sample

	clock partClock
	// imagesBefore is how many images the ticks so far have been charged with.
	imagesBefore int64
}

// heapTotals is what the process has allocated, and the CPU time that it has taken to collect garbage.
type heapTotals struct {
	allocs, bytes uint64
	collecting    time.Duration
}

func (m *meter) at(tick int64) *Measure { return &m.measures[tick%keptTicks] }

func (m *meter) readHeap() heapTotals {
	m.samples[0].Name = "/gc/heap/allocs:objects"
	m.samples[1].Name = "/gc/heap/allocs:bytes"
	m.samples[2].Name = "/cpu/classes/gc/total:cpu-seconds"
	// The collector also uses cores that have nothing else to do, which slows nothing down.
	m.samples[3].Name = "/cpu/classes/gc/mark/idle:cpu-seconds"
	metrics.Read(m.samples[:])
	seconds := m.samples[2].Value.Float64() - m.samples[3].Value.Float64()
	return heapTotals{
		allocs:     m.samples[0].Value.Uint64(),
		bytes:      m.samples[1].Value.Uint64(),
		collecting: time.Duration(seconds * float64(time.Second)),
	}
}

func (m *meter) inRun() bool { return m.runStart != 0 }

// endRun shares out what has been allocated among the run's ticks.
func (m *meter) endRun() {
	if !m.inRun() {
		return
	}
	heap := m.readHeap()
	length := m.latest - m.runStart + 1
	allocs := float32(heap.allocs-m.heapBefore.allocs) / float32(length)
	bytes := float32(heap.bytes-m.heapBefore.bytes) / float32(length)
	collecting := (heap.collecting - m.heapBefore.collecting) / time.Duration(length)
	for tick := m.runStart; tick <= m.latest; tick++ {
		measure := m.at(tick)
		measure.Allocs = allocs
		measure.Bytes = bytes
		measure.Collecting = collecting
	}
	m.runStart = 0
}

// pause notes that the loop turns from ticks to a request, or to waiting.
func (m *meter) pause() {
	m.clock.setCoarse(false)
	m.clock.part = partOutside
	m.chargeLatest()
	m.endRun()
}

// chargeLatest gives the latest tick the costs that no tick has had yet.
func (m *meter) chargeLatest() {
	measure := m.at(m.latest)
	measure.add(&m.clock.spent)
	m.clock.spent = Costs{}
	images := scene.LayersMade()
	measure.Images += images - m.imagesBefore
	m.imagesBefore = images
}

// startDrivenTick is called before any of the work of a driven game's next tick.
func (m *meter) startDrivenTick() {
	isQuick := m.inRun() && m.clock.spent.Parts.Total() < slowTick
	m.clock.setCoarse(isQuick && m.latest%detailEvery != 0)
	m.chargeLatest()
}

func (m *meter) startTick(tick int64, drawCounts drawCounter) {
	if tick-m.runStart >= longestRun {
		m.endRun()
	}
	if !m.inRun() {
		m.runStart = tick
		m.heapBefore = m.readHeap()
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
	m.chargeLatest()
	m.endRun()
	oldestKept := max(1, m.latest-keptTicks+1)
	var list []Measure
	for tick := max(first, oldestKept); tick <= m.latest; tick++ {
		list = append(list, *m.at(tick))
	}
	return list
}
