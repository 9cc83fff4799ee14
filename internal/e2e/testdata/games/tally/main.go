// Command tally has no data race: a goroutine keeps changing a map, under a lock that Update takes too.
package main

import (
	"log"
	"strconv"
	"sync"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	mu     sync.Mutex
	counts map[string]int
	size   int
}

func (g *game) count() {
	for i := 0; ; i++ {
		g.mu.Lock()
		g.counts[strconv.Itoa(i%300)]++
		delete(g.counts, strconv.Itoa((i+150)%300))
		g.mu.Unlock()
		if i%1000 == 0 {
			time.Sleep(time.Microsecond)
		}
	}
}

func (g *game) Update() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.size = len(g.counts)
	return nil
}

func (*game) Draw(*ebiten.Image) {}

func (*game) Layout(int, int) (int, int) { return 16, 16 }

func main() {
	g := &game{counts: map[string]int{"fixed": 0}}
	go g.count()
	if err := ebiten.RunGame(g); err != nil {
		log.Fatal(err)
	}
}
