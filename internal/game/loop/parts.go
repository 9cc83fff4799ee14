package loop

import (
	"time"

	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// Part is one of the things that the game loop spends its time on.
type Part int

// The parts of a tick. Rendering is taken out of whichever part has set it off.
const (
	PartUpdate Part = iota
	PartDraw
	PartRendering
	PartLayout
	// PartGoroutines is the wait for the game's other goroutines to block.
	PartGoroutines
	// PartSound is mixing, and the wait for the game's streams to be decoded.
	PartSound
	PartEngine
	PartAgent
	// partUnsplit stands for the parts from PartLayout on, in a tick that is not timed in detail.
	partUnsplit
	// partOutside is what belongs to no tick: idling, and requests between ticks.
	partOutside
)

const (
	// slowTick is the length of a tick beside which a score of readings of the clock costs nothing.
	slowTick = 200 * time.Microsecond
	// detailEvery is how many quicker ticks share one that is timed in detail. It is prime,
	// so that it does not keep meeting work that is done every 16 or 64 ticks.
	detailEvery = 127
	// shortestRendering is less than any rendering or read of pixels takes.
	shortestRendering = 5 * time.Microsecond
)

func (c Callback) part() Part {
	switch c {
	case Update:
		return PartUpdate
	case Draw:
		return PartDraw
	default:
		return PartLayout
	}
}

// Parts is the time that each Part has taken.
type Parts [partOutside]time.Duration

// Total returns the sum of the parts.
func (p *Parts) Total() time.Duration {
	var total time.Duration
	for _, spent := range p {
		total += spent
	}
	return total
}

// Costs is what the loop has spent on a tick.
type Costs struct {
	Parts Parts
	// Looks is the rendering for requests that came between this tick and the next.
	Looks time.Duration
	// Reads counts the reads of pixels in Update and Draw.
	Reads int64
}

func (c *Costs) add(more *Costs) {
	for part, spent := range &more.Parts {
		c.Parts[part] += spent
	}
	c.Looks += more.Looks
	c.Reads += more.Reads
}

// partClock charges all of the loop's time to one part or another. It belongs to the game loop.
//
// Reading the clock at each change of part would slow a small game down. So in most quick
// ticks it gets only the readings that are made anyway, around Update and Draw.
type partClock struct {
	renderStats func() renderqueue.Stats
	// part is what the loop is doing.
	part Part
	// coarse is true in a tick that is not timed in detail.
	coarse bool
	// spent has the costs that no tick has been given yet.
	spent Costs
	// lastLap is the time up to which all has been charged, and rendering and reads are the totals charged so far.
	lastLap, rendering time.Duration
	reads              int64
}

// enter notes that the loop goes on to a part, and returns the one that it leaves.
func (c *partClock) enter(part Part) (former Part) {
	if !c.coarse {
		c.lapNow()
	}
	former = c.part
	c.part = part
	return former
}

// enterAt is enter for a caller that has read the clock.
func (c *partClock) enterAt(part Part, now time.Duration) {
	c.lap(now)
	c.part = part
}

// setCoarse says how the time from now on is split.
func (c *partClock) setCoarse(coarse bool) {
	if !c.coarse || !coarse {
		c.lapNow()
	}
	c.coarse = coarse
}

func (c *partClock) lapNow() { c.lap(realtime.Elapsed()) }

// lap charges the time since the last lap to the present part.
func (c *partClock) lap(now time.Duration) {
	length := now - c.lastLap
	c.lastLap = now
	if length >= shortestRendering {
		length -= c.chargeRendering(length)
	}
	switch {
	case c.part == partOutside:
	case c.coarse && c.part != PartUpdate && c.part != PartDraw:
		c.spent.Parts[partUnsplit] += length
	default:
		c.spent.Parts[c.part] += length
	}
}

// chargeRendering charges the rendering in a lap of some length, and returns how long that took.
func (c *partClock) chargeRendering(length time.Duration) time.Duration {
	stats := c.renderStats()
	// The engine may render on another thread, while the loop goes on.
	rendering := min(stats.Rendering-c.rendering, length)
	if c.part == partOutside {
		c.spent.Looks += rendering
	} else {
		c.spent.Parts[PartRendering] += rendering
	}
	if c.part == PartUpdate || c.part == PartDraw {
		c.spent.Reads += stats.Reads - c.reads
	}
	c.rendering = stats.Rendering
	c.reads = stats.Reads
	return rendering
}

// Charge runs work, and counts its time as a part's.
func (l *Loop) Charge(part Part, work func()) {
	former := l.meter.clock.enter(part)
	work()
	l.meter.clock.enter(former)
}

// SumParts adds up the parts of some ticks. The time that was not timed in detail is split as the rest is.
func SumParts(ticks []Measure) Parts {
	var sum Costs
	for i := range ticks {
		sum.add(&ticks[i].Costs)
	}
	parts := sum.Parts
	unsplit := parts[partUnsplit]
	parts[partUnsplit] = 0
	var detailed time.Duration
	for _, spent := range parts[PartLayout:] {
		detailed += spent
	}
	left := unsplit
	for _, part := range []Part{PartLayout, PartGoroutines, PartSound, PartAgent} {
		share := time.Duration(float64(unsplit) * float64(parts[part]) / float64(max(detailed, 1)))
		parts[part] += share
		left -= share
	}
	parts[PartEngine] += left
	return parts
}
