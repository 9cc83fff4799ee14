package main

import (
	"syscall"
	"time"
)

// sleepInSystem waits for the end of this process, which does not come.
func sleepInSystem(d time.Duration) {
	self, _ := syscall.GetCurrentProcess()
	_, _ = syscall.WaitForSingleObject(self, uint32(d.Milliseconds()))
}
