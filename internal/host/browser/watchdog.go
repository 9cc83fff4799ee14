package browser

import (
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	// quickTimeout is how long a page may be silent before ping, status and exit take it to be stuck.
	quickTimeout = 2 * time.Second
	// versionTimeout is less than a client allows for version, by which it finds out whether a game is there at all.
	versionTimeout = time.Second
	// leastTimeout is well above the time between the signs of life of a page that is idle.
	leastTimeout = 750 * time.Millisecond
)

// watchdog follows a page's signs of life: that a tick starts, or that the browser has had a turn.
// Any goroutine may use it.
//
// The agent's own work, such as rendering, is not held against the game. Nor is it a sign of life, as a game
// may hang in a loop that reads pixels.
type watchdog struct {
	now func() time.Duration

	mu       sync.Mutex
	lastLife time.Duration
	// gameTime is how much of the time from lastLife to counted was not the agent's.
	gameTime, counted time.Duration
	// working counts the pieces of the agent's work that are under way.
	working int
}

func (w *watchdog) noteLife() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.lastLife = w.now()
	w.counted = w.lastLife
	w.gameTime = 0
}

func (w *watchdog) noteWork(begins bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count()
	if begins {
		w.working++
	} else {
		w.working--
	}
}

// count needs mu.
func (w *watchdog) count() {
	now := w.now()
	if w.working == 0 {
		w.gameTime += now - w.counted
	}
	w.counted = now
}

// silence returns the time since the last sign of life, and how much of that was the game's.
func (w *watchdog) silence() (whole, games time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.count()
	return w.counted - w.lastLife, w.gameTime
}

// isStuckFor reports whether a call of a verb, with a deadline, is to wait no longer. verb may be nil.
func (w *watchdog) isStuckFor(verb *catalog.Verb, deadline time.Duration) bool {
	whole, games := w.silence()
	switch verb {
	case catalog.Of(rpc.Version{}):
		return whole >= versionTimeout
	case catalog.Of(rpc.Ping{}), catalog.Of(rpc.Status{}), catalog.Of(rpc.Exit{}):
		deadline = min(deadline, quickTimeout)
	}
	return games >= max(deadline, leastTimeout)
}
