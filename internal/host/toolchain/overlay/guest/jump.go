package main

import (
	"fmt"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

// playJump moves the clock on by a year, which would never end if every period on the way were played.
func playJump() {
	const year = 365 * 24 * time.Hour
	fmt.Println("start", started.UTC().Format(time.RFC3339Nano))

	var ticks, naps, alarms atomic.Int64
	ticker := time.NewTicker(time.Millisecond)
	go func() {
		for range ticker.C {
			ticks.Add(1)
		}
	}()
	go func() {
		for {
			time.Sleep(time.Millisecond)
			naps.Add(1)
		}
	}()
	unread := time.NewTicker(time.Millisecond)
	time.AfterFunc(time.Hour, func() { alarms.Add(1) })
	time.AfterFunc(2*year, func() { alarms.Add(1) })
	report := func() { fmt.Println(time.Since(started), ticks.Load(), naps.Load(), alarms.Load()) }

	runTicks(1, report)
	determinism.Leave()
	determinism.Jump(year)
	report()
	<-unread.C
	determinism.Tick(10 * time.Millisecond)
	report()
	fmt.Println("unread", (<-unread.C).Sub(started))
}
