package main

import (
	"fmt"
	"sync"
	"time"

	"example.com/games/library"
	"github.com/hajimehoshi/ebiten/v2"
)

type item struct {
	name  string
	count uint8
}

// These are a small game's way of keeping state. Several have types that
// nothing else uses, for which the linker keeps no descriptor.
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

func updateVariables() {
	player.mu.Lock()
	defer player.mu.Unlock()
	score = max(score, 0) + 2
	player.pos.x += 0.5
	player.cool, player.holder = time.Second, time.March
	player.geoM.Translate(1, 0)
	if len(player.items) == 0 {
		player.items = append(player.items, item{name: "sword", count: 1})
	}
	board[1][2]++
	opened["door"] = boss != nil
	library.Play()
}
