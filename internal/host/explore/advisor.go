package explore

import (
	"context"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/session/perf"
)

// sampleInterval is how often a search measures one of its games.
const sampleInterval = 2 * time.Second

// advisor keeps the measures of one of a search's games, to say what would make a slow search faster.
// Any goroutine may use it. The zero value is ready for use.
type advisor struct {
	mu sync.Mutex
	// due is when the next game is measured.
	due time.Time
	// longest is of the game that had been playing for longest when it was measured.
	longest perf.Run
}

// sample measures a game, if that is due.
func (a *advisor) sample(ctx context.Context, game *session.Session) {
	if !a.claimSample() {
		return
	}
	run, ok := game.Measure(ctx, firstTick)
	a.mu.Lock()
	defer a.mu.Unlock()
	if ok && run.InTicks() > a.longest.InTicks() {
		a.longest = run
	}
}

func (a *advisor) claimSample() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	if now.Before(a.due) {
		return false
	}
	a.due = now.Add(sampleInterval)
	return true
}

// advice takes the measured game to stand for all that each of the search's jobs has played.
func (a *advisor) advice(seconds float64, ticks int64, jobs int) []string {
	a.mu.Lock()
	defer a.mu.Unlock()
	run := a.longest
	run.Elapsed = time.Duration(seconds * float64(time.Second))
	run.Ticks = ticks / int64(jobs)
	return perf.Advise(run)
}
