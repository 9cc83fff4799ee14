package main

import (
	"syscall"
	"time"
)

// sleepInSystem sleeps in short parts, as a signal ends one without saying how much was left.
func sleepInSystem(d time.Duration) {
	const parts = 20
	for done := 0; done < parts; {
		part := syscall.NsecToTimeval(int64(d / parts))
		if syscall.Select(0, nil, nil, nil, &part) == nil {
			done++
		}
	}
}
