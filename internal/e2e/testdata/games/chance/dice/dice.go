// Package dice is a library that does not import the engine, and so may
// initialise before it.
package dice

import (
	"math/rand"
	"time"
)

// These values are taken while the package initialises.
var (
	First   = rand.Int63()
	Started = time.Now()
	Slept   time.Duration
)

func init() {
	time.Sleep(time.Millisecond)
	Slept = time.Since(Started)
}
