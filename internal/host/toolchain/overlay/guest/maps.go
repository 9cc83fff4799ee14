package main

import (
	"fmt"
	"sync"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/state"
)

// scoreboard has a map that a goroutine never stops changing, under a lock.
type scoreboard struct {
	mu     sync.Mutex
	scores map[int]int
}

func (b *scoreboard) churn() {
	for i := 0; ; i++ {
		b.mu.Lock()
		b.scores[1+i%500] = i
		delete(b.scores, 1+(i+250)%500)
		b.mu.Unlock()
	}
}

// playMaps reads such a map between ticks, as the agent does.
func playMaps() {
	board := &scoreboard{scores: map[int]int{0: 7}}
	go board.churn()
	determinism.Begin()
	read := 0
	for range 100 {
		if state.Expect(board, "scores[0] == 7 && any(scores, it == 7)") == nil {
			read++
		}
	}
	fmt.Println("read", read)
}
