package agent

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// forever stands for "not until a request comes".
	forever = time.Hour
	// maxCatchUp is how much lost time a running game makes up by hurrying.
	maxCatchUp = 100 * time.Millisecond

	// A window is repainted for a new picture once there is time to spare, at
	// busyRepaint when there is none, and at idleRepaint regardless, in case it
	// was uncovered or resized.
	minRepaint  = time.Second / 240
	busyRepaint = time.Second / 20
	idleRepaint = time.Second / 10
)

// pace times the ticks of a running game and the repaints of its window.
type pace struct {
	// speed has the bits of the factor, which any goroutine may read.
	speed atomic.Uint64

	nextTick    time.Duration
	lastPresent time.Duration
	presented   bool
	fresh       bool // The window does not show the last picture yet.
}

// restart makes the next tick due now, with no lost time to make up.
func (p *pace) restart() { p.nextTick = realtime.Elapsed() }

func (p *pace) factor() float64 { return math.Float64frombits(p.speed.Load()) }

func (p *pace) setFactor(factor float64) { p.speed.Store(math.Float64bits(factor)) }

// period returns the real time from one tick to the next.
func (p *pace) period(tps int) time.Duration {
	return time.Duration(float64(time.Second) / (float64(tps) * p.factor()))
}

func (p *pace) ticked(tps int, paused bool) {
	p.fresh = true
	if !paused {
		p.nextTick = max(p.nextTick+p.period(tps), realtime.Elapsed()-maxCatchUp)
	}
}

// shouldPresent reports whether to repaint now, and takes it as done.
func (p *pace) shouldPresent(timeToSpare bool) bool {
	now := realtime.Elapsed()
	wait := idleRepaint
	switch {
	case p.fresh && timeToSpare:
		wait = minRepaint
	case p.fresh:
		wait = busyRepaint
	}
	if p.presented && now-p.lastPresent < wait {
		return false
	}
	p.lastPresent, p.presented, p.fresh = now, true, false
	return true
}
