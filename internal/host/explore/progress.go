package explore

import (
	"sync"
	"time"
)

const progressInterval = 250 * time.Millisecond

// Status is how far a search has got.
type Status struct {
	Seconds float64 `json:"seconds"`
	Runs    int64   `json:"runs"`
	Ticks   int64   `json:"ticks"`
	// Covered counts the blocks of the game's code that have run.
	Covered int `json:"covered"`
	// Blocks counts all the blocks of the game's code. It is 0 if the game has no coverage counters.
	Blocks   int `json:"blocks"`
	Findings int `json:"-"`
	// Shrinking counts the findings that are left to shrink, once the search is over.
	Shrinking int `json:"-"`
}

// status returns how far the search has got. Any goroutine may call it.
func (e *explorer) status() Status {
	if final := e.finalStatus.Load(); final != nil {
		return *final
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return Status{
		Seconds:  time.Since(e.started).Seconds(),
		Runs:     e.runs.Load(),
		Ticks:    e.ticks.Load(),
		Covered:  e.corpus.coveredBlocks(),
		Blocks:   e.blocks,
		Findings: len(e.findings),
	}
}

// startProgress starts a goroutine that calls Progress. There are no more calls once stop has returned.
func (e *explorer) startProgress() (stop func()) {
	done := make(chan struct{})
	var reporter sync.WaitGroup
	reporter.Go(func() {
		ticker := time.NewTicker(progressInterval)
		defer ticker.Stop()
		for {
			select {
			case <-done:
				return
			case <-ticker.C:
				status := e.status()
				status.Shrinking = int(e.shrinking.Load())
				e.Progress(status)
			}
		}
	})
	return func() {
		close(done)
		reporter.Wait()
	}
}
