// Command horde is a game whose state is hard to compare. Its argument names the place in which it keeps its pid,
// which differs in every run.
package main

import (
	"log"
	"os"
	"reflect"
	"unsafe"

	"github.com/hajimehoshi/ebiten/v2"
)

type soldier struct{ rank, X, Y int }

type link struct {
	next *link
	load int
}

// game is the state that the tests read, by the names of its fields.
type game struct {
	soldiers []soldier
	morale   int
	chain    *link
	column   reflect.Value
	onWin    func() int
	storage  unsafe.Pointer
	cache    map[uint64]bool
}

func (g *game) Update() error              { return nil }
func (g *game) Draw(*ebiten.Image)         {}
func (g *game) Layout(int, int) (int, int) { return 64, 48 }

func newGame(place string) *game {
	// Four values each make more than a comparison writes out.
	const soldiers = 520_000
	pid := os.Getpid()
	g := &game{}
	switch place {
	case "after":
		g.soldiers = make([]soldier, soldiers)
		g.morale = pid
	case "chain":
		g.chain = &link{load: pid}
		for range 5000 {
			g.chain = &link{next: g.chain}
		}
	case "column":
		g.column = reflect.ValueOf([]soldier{{rank: pid}})
	case "address":
		g.cache = map[uint64]bool{uint64(uintptr(unsafe.Pointer(g))): true}
	case "hidden":
		bonus := len(place)
		g.onWin = func() int { return bonus }
		g.storage = unsafe.Pointer(&pid)
	case "closure":
		score := pid
		g.onWin = func() int {
			score++
			return score
		}
	}
	return g
}

func main() {
	if err := ebiten.RunGame(newGame(os.Args[1])); err != nil {
		log.Fatal(err)
	}
}
