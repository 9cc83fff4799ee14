// Command guest stands in for a game and its agent in the tests of package overlay.
// It plays the scene that its argument names, and prints what it saw.
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
)

// started is read while the package initialises, which is the first that a game can do.
var started = time.Now()

var scenes = map[string]func(){
	"random":    playRandom,
	"crypto":    playCrypto,
	"timers":    playTimers,
	"waiting":   playWaiting,
	"network":   playNetwork,
	"dates":     playDates,
	"sleeper":   playSleeper,
	"spinner":   playSpinner,
	"queue":     playQueue,
	"tickers":   playTickers,
	"abandoned": playAbandoned,
	"jump":      playJump,
	"used":      playUsed,
	"maps":      playMaps,
	"pointers":  playPointers,
	"files":     playFiles,
	"temp":      playTemp,
}

func main() {
	play := scenes[os.Args[1]]
	play()
}

// runTicks runs ticks of 10 ms as the agent does. Afterwards, the caller is the lead again.
func runTicks(count int, update func()) {
	determinism.Begin()
	for range count {
		determinism.Tick(10 * time.Millisecond)
		determinism.Enter()
		update()
		determinism.Leave()
	}
	determinism.Enter()
}

// printDuration prints how long some work takes on the game's clock.
func printDuration(name string, work func()) {
	start := time.Now()
	work()
	fmt.Println(name, time.Since(start))
}
