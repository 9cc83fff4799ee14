package main

import (
	"syscall"
	"time"
)

func sleepInSystem(d time.Duration) {
	left := syscall.NsecToTimespec(int64(d))
	for syscall.Nanosleep(&left, &left) != nil {
		continue
	}
}
