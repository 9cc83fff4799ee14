package main

import (
	"time"
)

func isReady(c <-chan time.Time) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func checkTimers(fact noter) {
	start := time.Now()
	fired := <-time.After(soon)
	fact("After", fired.Sub(start) >= soon, time.Since(start) >= soon)
	<-time.After(0)
	<-time.After(-time.Second)
	fact("the longest After fires", isReady(time.After(1<<63-1)))

	timer := time.NewTimer(never)
	start = time.Now()
	fact("Reset of a running timer", timer.Reset(soon))
	<-timer.C
	fact("a reset timer", time.Since(start) >= soon)
	fact("Reset of a spent timer", timer.Reset(never))
	fact("Stop", timer.Stop(), timer.Stop(), isReady(timer.C))

	select {
	case <-time.After(never):
		fact("the first of two timers", "the later")
	case <-time.After(soon):
		fact("the first of two timers", "the sooner")
	}

	calls := make(chan time.Duration)
	start = time.Now()
	function := time.AfterFunc(soon, func() { calls <- time.Since(start) })
	fact("AfterFunc", <-calls >= soon, function.C == nil, function.Stop())
	fact("Reset of a spent AfterFunc", function.Reset(soon), <-calls >= 2*soon)
	fact("Stop of a waiting AfterFunc", time.AfterFunc(never, func() {}).Stop())
}

// checkStoppedTimers stops a timer that is due, in the way that is right for every version of Go.
func checkStoppedTimers(fact noter) {
	timer := time.NewTimer(soon)
	time.Sleep(2 * soon)
	if !timer.Stop() {
		<-timer.C
	}
	fact("a value is left after Stop and draining", isReady(timer.C))
	fact("Stop of a zero Timer panics", panics(func() { new(time.Timer).Stop() }))
}

func checkTickers(fact noter) {
	start := time.Now()
	ticker := time.NewTicker(soon)
	first := <-ticker.C
	<-ticker.C
	fact("NewTicker", first.Sub(start) >= soon, time.Since(start) >= 2*soon)

	// A ticker that kept the ticks which nobody received would have them after it has stopped.
	time.Sleep(10 * soon)
	ticker.Stop()
	kept := 0
	for isReady(ticker.C) {
		kept++
	}
	fact("missed ticks are dropped", kept <= 2)

	ticker = time.NewTicker(never)
	start = time.Now()
	ticker.Reset(soon)
	<-ticker.C
	fact("Reset of a ticker", time.Since(start) >= soon)
	fact("Reset to no period panics", panics(func() { ticker.Reset(0) }))
	ticker.Stop()
	fact("a ticker with no period panics", panics(func() { time.NewTicker(0) }))

	start = time.Now()
	<-time.Tick(10 * soon)
	fact("Tick", time.Since(start) >= 10*soon, time.Tick(0) == nil)
}
