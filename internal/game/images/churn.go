package images

import (
	"image"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// The engine frees an image that a game has let go of only when the garbage collector finds it,
// and a texture's memory does not prompt the collector. So a game that makes an image in every frame
// piles up thousands, which make the engine's atlases huge, and a look needs an atlas whole.

const (
	// minChurnPixels is the size below which images pile up harmlessly.
	minChurnPixels = 128 * 128
	// A size churns once images of it have been made in churnTicks ticks, no more than maxChurnGap
	// apart, and those that were not deallocated come to churnBytes.
	churnTicks  = 8
	maxChurnGap = 10
	churnBytes  = 16 << 20
	// collectBytes is how many bytes of such images prompt a collection.
	collectBytes = 128 << 20
	// restsPerCollection is how many times as long as a collection has taken it is until the next.
	restsPerCollection = 7
)

// Churn spots the sizes of image that a game makes again and again, and leaves to the collector.
// Its answers depend on the calls alone, so they are the same in every run. The zero value is
// ready for use, and any goroutine may use it.
type Churn struct {
	mu sync.Mutex
	// sizes has the sizes that were made last.
	sizes [16]sizeHistory
	// uncollected is the bytes of the churning images made since the last collection.
	uncollected int64
	collecting  atomic.Bool
}

// sizeHistory is a series of images of one size.
type sizeHistory struct {
	size     image.Point
	lastTick int64
	ticks    int
	// bytes is that of the images that have not been deallocated.
	bytes int64
}

func bytesOfImage(size image.Point) int64 { return 4 * int64(size.X) * int64(size.Y) }

// Made notes a new image, and reports whether its size churns. Such an image should stay out of the atlases.
func (c *Churn) Made(size image.Point, tick int64) bool {
	if size.X*size.Y < minChurnPixels {
		return false
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	history := c.historyOf(size)
	if history.size != size || tick-history.lastTick > maxChurnGap {
		*history = sizeHistory{size: size}
	}
	if history.ticks == 0 || tick != history.lastTick {
		history.ticks++
	}
	history.lastTick = tick
	history.bytes += bytesOfImage(size)
	if history.ticks < churnTicks || history.bytes < churnBytes {
		return false
	}
	c.uncollected += bytesOfImage(size)
	if c.uncollected >= collectBytes && !c.collecting.Swap(true) {
		c.uncollected = 0
		go c.collect()
	}
	return true
}

// Deallocated notes an image that the game has freed itself.
func (c *Churn) Deallocated(size image.Point) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if history := c.historyOf(size); history.size == size {
		history.bytes = max(0, history.bytes-bytesOfImage(size))
	}
}

// historyOf returns the history of a size, or else the one that has gone unused for longest.
func (c *Churn) historyOf(size image.Point) *sizeHistory {
	oldest := &c.sizes[0]
	for i := range c.sizes {
		history := &c.sizes[i]
		if history.size == size {
			return history
		}
		if history.lastTick < oldest.lastTick {
			oldest = history
		}
	}
	return oldest
}

func (c *Churn) collect() {
	defer c.collecting.Store(false)
	start := realtime.Elapsed()
	runtime.GC()
	<-realtime.NewTimer(restsPerCollection * (realtime.Elapsed() - start)).C
}
