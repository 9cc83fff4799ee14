package loop

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

const (
	// maxCatchUp is how much lost time a running game makes up by hurrying.
	maxCatchUp = 100 * time.Millisecond

	// minRepaint is the least time between repaints, when there is a new picture and
	// time to spare.
	minRepaint = time.Second / 240
	// busyRepaint is the time between repaints when ticks leave no time to spare.
	busyRepaint = time.Second / 20
	// idleRepaint is the time between repaints with no new picture, in case the window
	// was uncovered or resized.
	idleRepaint = time.Second / 10
)

// pacer times the ticks of a running game and the repaints of its window. Any goroutine
// may call speed. The rest belongs to the game loop.
type pacer struct {
	// speedBits has the bits of a float64, for which there is no atomic type.
	speedBits atomic.Uint64
	nextTick  time.Duration

	lastRepaint   time.Duration
	everRepainted bool
	// newPicture is true while the window does not show the last tick's picture.
	newPicture bool
}

func (p *pacer) speed() float64 { return math.Float64frombits(p.speedBits.Load()) }

func (p *pacer) setSpeed(factor float64) { p.speedBits.Store(math.Float64bits(factor)) }

// restart makes the next tick due now, with no lost time to make up.
func (p *pacer) restart() { p.nextTick = realtime.Elapsed() }

// untilTick returns how long it is until the next tick of a running game is due.
func (p *pacer) untilTick() time.Duration { return p.nextTick - realtime.Elapsed() }

// ticked notes that a tick has run in real time.
func (p *pacer) ticked(tps int) {
	period := time.Duration(float64(time.Second) / (float64(tps) * p.speed()))
	p.nextTick = max(p.nextTick+period, realtime.Elapsed()-maxCatchUp)
}

// claimRepaint reports whether to repaint now, and if so takes it as done.
func (p *pacer) claimRepaint(timeToSpare bool) bool {
	interval := idleRepaint
	switch {
	case p.newPicture && timeToSpare:
		interval = minRepaint
	case p.newPicture:
		interval = busyRepaint
	}
	now := realtime.Elapsed()
	if p.everRepainted && now-p.lastRepaint < interval {
		return false
	}
	p.lastRepaint = now
	p.everRepainted = true
	p.newPicture = false
	return true
}
