package main

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"
	"weak"
)

// watchedTicker is a ticker with a model of it.
type watchedTicker struct {
	*time.Ticker
	period time.Duration
	// next is the time since the start that the ticker is to give next.
	next time.Duration
}

// playTickers reads tickers now and then, so that they go idle and start again, and counts the
// times that differ from those of a ticker that never stops.
func playTickers() {
	timer := time.NewTimer(0)
	fmt.Println("capacity", cap(timer.C), len(timer.C))

	tickers := make([]watchedTicker, 50)
	for i := range tickers {
		period := time.Duration(1+i) * time.Millisecond
		tickers[i] = watchedTicker{Ticker: time.NewTicker(period), period: period, next: period}
	}
	var received, wrong int
	runTicks(1000, func() {
		now := time.Since(started)
		for range 5 {
			ticker := &tickers[rand.N(len(tickers))]
			if rand.N(10) == 0 {
				ticker.Reset(ticker.period)
				ticker.next = now + ticker.period
				continue
			}
			select {
			case at := <-ticker.C:
				received++
				if at.Sub(started) != ticker.next {
					wrong++
				}
				ticker.next += (now - ticker.next).Truncate(ticker.period) + ticker.period
			default:
				if ticker.next <= now {
					wrong++
				}
			}
		}
	})
	fmt.Println("received", received > 3000, wrong)
}

// playAbandoned checks that nothing keeps a ticker that nobody reads, and so that no tick pays for it.
func playAbandoned() {
	abandoned := weak.Make(time.NewTicker(time.Millisecond))
	runTicks(3, func() {})
	runtime.GC()
	fmt.Println("collected", abandoned.Value() == nil)
}
