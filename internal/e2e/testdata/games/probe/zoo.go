package main

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

type link struct {
	id   int
	next *link
}

// zoo holds the kinds of value that are awkward to read.
type zoo struct {
	scene  any
	skills map[string]int
	grid   map[point]string
	ring   *link
	nan    float64
	huge   uint64
	many   []int
	sprite *ebiten.Image
	none   *link
}

func newZoo() *zoo {
	ring := &link{id: 1}
	ring.next = &link{id: 2, next: ring}
	return &zoo{
		scene:  &point{x: 3, y: 4},
		skills: map[string]int{"fire ball": 2},
		grid:   map[point]string{{x: 1, y: 2}: "wall"},
		ring:   ring,
		nan:    math.NaN(),
		huge:   math.MaxUint64,
		many:   make([]int, 100_000),
		sprite: ebiten.NewImage(4, 4),
		none:   nil,
	}
}
