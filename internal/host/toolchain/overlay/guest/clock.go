package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
)

// playTimers runs one second of ticks with every kind of timer, and prints how often each fired.
func playTimers() {
	var sleeps, calls atomic.Int64
	go func() {
		for {
			time.Sleep(25 * time.Millisecond)
			sleeps.Add(1)
		}
	}()
	var callAgain func()
	callAgain = func() {
		calls.Add(1)
		time.AfterFunc(3*time.Millisecond, callAgain)
	}
	time.AfterFunc(3*time.Millisecond, callAgain)
	ticker := time.NewTicker(30 * time.Millisecond)
	unread := time.NewTimer(time.Millisecond)
	after := time.After(95 * time.Millisecond)
	ctx, cancel := context.WithTimeout(context.Background(), 500*time.Millisecond)
	defer cancel()

	var tick, tickerCount, expiredAt int
	runTicks(100, func() {
		tick++
		select {
		case <-ticker.C:
			tickerCount++
		default:
		}
		select {
		case at := <-after:
			fmt.Println("after", tick, at.Sub(started))
		default:
		}
		if expiredAt == 0 && ctx.Err() != nil {
			expiredAt = tick
		}
	})
	fmt.Println("elapsed", time.Since(started), time.Until(started), time.Now().UnixNano()-started.UnixNano())
	fmt.Println("counts", sleeps.Load(), calls.Load(), tickerCount, expiredAt)

	// A timer whose time nobody has received still counts as pending.
	pendingAtStop := unread.Stop()
	leftInChannel := len(unread.C)
	pendingAfterStop := unread.Reset(time.Hour)
	pendingAfterReset := unread.Reset(time.Hour)
	fmt.Println("stop", pendingAtStop, leftInChannel, pendingAfterStop, pendingAfterReset)

	// Real time passes without a tick, as it does in a paused game.
	realtime.Poll(30*time.Millisecond, time.Millisecond, func() bool { return false })
	fmt.Println("paused", time.Since(started), sleeps.Load())
}

// playWaiting has the lead wait for the clock, both before the first tick and in one.
func playWaiting() {
	waitInEveryWay()
	runTicks(1, waitInEveryWay)

	// A sleep that is shorter than a tick must not make the ticks longer.
	sleepBriefly := func() { time.Sleep(4 * time.Millisecond) }
	printDuration("absorbed", func() { runTicks(100, sleepBriefly) })
}

func waitInEveryWay() {
	printDuration("sleep", func() { time.Sleep(time.Hour) })
	printDuration("after", func() { <-time.After(time.Hour) })
	printDuration("worker", func() {
		var worker sync.WaitGroup
		worker.Go(func() { time.Sleep(time.Hour) })
		worker.Wait()
	})
	printDuration("spin", func() {
		start := time.Now()
		for time.Since(start) < time.Millisecond {
			continue
		}
	})
}

// playSleeper sleeps so often in one call that its sleeps take real time, while a timer is far off. The
// clock must not jump to that timer, as it does for a lead that is stuck.
func playSleeper() {
	timer := time.NewTimer(time.Hour)
	defer timer.Stop()
	printDuration("slept", func() {
		for range 1100 {
			time.Sleep(time.Millisecond)
		}
	})
}

// playSpinner starts a busy worker that ends, which a tick must wait for, and then one that never
// does, which the ticks must give up on.
func playSpinner() {
	var loaded, turns atomic.Int64
	go func() {
		for range 20_000_000 {
			turns.Add(1)
		}
		loaded.Store(1)
	}()
	runTicks(1, func() { fmt.Println("loaded", loaded.Load(), determinism.Freed()) })

	go func() {
		for {
			turns.Add(1)
		}
	}()
	runTicks(1000, func() {})
	fmt.Println("freed", determinism.Freed())
}

// playQueue sets, moves and stops timers at random, and counts those that do not fire exactly when due.
func playQueue() {
	const timerCount = 200
	var (
		mu     sync.Mutex
		timers [timerCount]*time.Timer
		// due has the time since the start at which each timer should fire, or 0 if it should not.
		due   [timerCount]time.Duration
		fired int
		wrong int
	)
	for i := range timers {
		timers[i] = time.AfterFunc(time.Hour, func() {
			mu.Lock()
			defer mu.Unlock()
			fired++
			if due[i] != time.Since(started) {
				wrong++
			}
			due[i] = 0
		})
	}
	runTicks(300, func() {
		mu.Lock()
		defer mu.Unlock()
		for range 10 {
			i := rand.N(timerCount)
			delay := 1 + rand.N(300*time.Millisecond)
			if due[i] != 0 && due[i] <= time.Since(started) {
				wrong++
			}
			if rand.N(4) == 0 {
				due[i] = 0
				timers[i].Stop()
			} else {
				due[i] = time.Since(started) + delay
				timers[i].Reset(delay)
			}
		}
	})
	mu.Lock()
	defer mu.Unlock()
	fmt.Println("queue", fired > 500, wrong)
}
