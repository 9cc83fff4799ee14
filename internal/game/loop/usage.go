package loop

import (
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/rpc"
)

// Usage is what a tick's Update and Draw have used. Unlike a Measure, it is the same in every run.
type Usage struct {
	Tick int64
	// Whole is false if the figures are not the tick's own: its Draw was skipped or discarded, or the
	// engine set the pace, so that a Draw belonged to no one tick.
	Whole                                       bool
	Draws, DrawCalls, Allocations, TextureBytes int64
}

// AddTo counts the tick in the figures of several.
func (u *Usage) AddTo(sum *rpc.Usage) {
	if !u.Whole {
		sum.Unmeasured++
		return
	}
	sum.Ticks++
	addCount(&sum.Draws, u.Draws, u.Tick)
	addCount(&sum.DrawCalls, u.DrawCalls, u.Tick)
	addCount(&sum.Allocations, u.Allocations, u.Tick)
	addPeak(&sum.TextureBytes, u.TextureBytes, u.Tick)
}

func addCount(sum *rpc.Count, n, tick int64) {
	sum.Total += n
	addPeak(&sum.Peak, n, tick)
}

func addPeak(peak *rpc.Peak, n, tick int64) {
	if n > peak.Max || peak.WorstTick == 0 {
		*peak = rpc.Peak{Max: n, WorstTick: tick}
	}
}

// usageMeter takes each tick's Usage, without allocating. It belongs to the game loop.
type usageMeter struct {
	latest Usage
	// total sums up the ticks that have ended.
	total rpc.Usage
	// allocationsBefore is the runtime's count as the latest tick's Update started.
	allocationsBefore uint64
}

// startUsage is called just before a tick's Update.
func (l *Loop) startUsage() {
	l.usage.latest = Usage{Tick: l.Tick()}
	l.usage.allocationsBefore, _ = l.options.Runtime.Allocations()
	l.options.Images.Start()
}

// finishUsage is called once a tick's own Draw has returned, and before anything can look at it.
func (l *Loop) finishUsage() {
	counts := l.options.Images.Counts()
	allocations, _ := l.options.Runtime.Allocations()
	l.usage.latest = Usage{
		Tick:         l.Tick(),
		Whole:        !images.Discards(images.Pixels),
		Draws:        counts.Draws,
		DrawCalls:    counts.DrawCalls,
		Allocations:  int64(allocations - l.usage.allocationsBefore),
		TextureBytes: counts.PeakBytes,
	}
}

// LatestUsage returns what the last tick has used.
func (l *Loop) LatestUsage() *Usage { return &l.usage.latest }

// TotalUsage returns what all the ticks so far have used.
func (l *Loop) TotalUsage() rpc.Usage { return l.usage.total }
