package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"example.com/games/library"
)

type item struct {
	name  string
	count uint8
}

// A small game often keeps its state in package variables such as these. Several
// have types that nothing else uses, for which the linker keeps no descriptor.
var (
	score  int
	player struct {
		pos    struct{ x, y float32 }
		items  []item
		cool   time.Duration
		holder fmt.Stringer
		geoM   ebiten.GeoM
		mu     sync.Mutex
	}
	board  [2][3]int8
	opened = map[string]bool{"door": false}
	boss   *point
)

// updateVariables uses every variable, so that the compiler and the linker keep them all.
func updateVariables() {
	player.mu.Lock()
	defer player.mu.Unlock()
	score = max(score, 0) + 2
	player.pos.x += 0.5
	player.cool = time.Second
	player.holder = time.March
	player.geoM.Translate(1, 0)
	if len(player.items) == 0 {
		player.items = append(player.items, item{name: "sword", count: 1})
	}
	board[1][2]++
	opened["door"] = boss != nil
	library.Play()
}
