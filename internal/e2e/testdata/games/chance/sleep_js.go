package main

import (
	"syscall/js"
	"time"
)

// sleepInSystem waits for the browser's clock, as a page has no call that blocks.
func sleepInSystem(d time.Duration) {
	for start := now(); now()-start < d; {
		continue
	}
}

func now() time.Duration {
	return time.Duration(js.Global().Get("performance").Call("now").Float() * float64(time.Millisecond))
}
