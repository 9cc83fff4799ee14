package state

import (
	"encoding/json"
	"image"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// This file has the game that the tests read, and the helpers that they share.

type enemy struct {
	hp    int
	kind  string
	world *world
}

type base struct{ ID int }

type tagged struct {
	base
	*image.Point
	HitPoints int `json:"hit_points,omitempty"`
	Secret    int `json:"-"`
}

type world struct {
	score   int
	speed   float32
	name    string
	enemies []*enemy
	scene   any
	byName  map[string]int
	byID    map[int8]string
	byPoint map[image.Point]bool
	byTile  map[*enemy]struct{}
	grid    [2][2]uint8
	none    *enemy
	empty   []int
	tagged  tagged
	count   atomic.Int64
	mu      sync.Mutex
	when    time.Time
	onDeath func()
	events  chan int
	odd     []any
}

// newWorld returns a game with a value of every sort that paths treat differently.
func newWorld() *world {
	w := &world{
		score:   7,
		speed:   0.1,
		name:    "<é>",
		scene:   enemy{hp: 9},
		byName:  map[string]int{"fire ball": 1, "a.b": 2},
		byID:    map[int8]string{10: "ten", -1: "minus", 2: "two"},
		byPoint: map[image.Point]bool{image.Pt(2, 0): true, image.Pt(1, 5): false},
		byTile:  map[*enemy]struct{}{{hp: 2}: {}, {hp: 1}: {}},
		grid:    [2][2]uint8{{1, 2}, {3, 4}},
		none:    nil,
		empty:   nil,
		tagged:  tagged{base: base{ID: 4}, HitPoints: 5},
		when:    time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC),
		onDeath: respawn,
		events:  make(chan int),
		odd:     []any{math.Inf(-1), int64(math.MinInt64), uint64(math.MaxUint64), 1 + 2i, 1e21, nil},
	}
	w.count.Store(3)
	w.enemies = []*enemy{
		{hp: 3, kind: "bat", world: w},
		{hp: 8, kind: "orc", world: w},
		nil,
	}
	return w
}

// respawn is a function for a snapshot to name.
func respawn() {}

func mustPath(text string) Path {
	p, err := ParsePath(text)
	if err != nil {
		panic(err)
	}
	return p
}

func mustCondition(text string) *Condition {
	c, err := ParseCondition(text)
	if err != nil {
		panic(err)
	}
	return c
}

// snapshot returns the JSON at a path, and whether it was cut. It fails unless that is valid JSON.
func snapshot(t *testing.T, root any, path string, limits Limits) (string, bool) {
	t.Helper()
	data, cut, err := mustPath(path).Snapshot(root, limits)
	if err != nil || !json.Valid(data) {
		t.Fatalf("%s: %s, %v", path, data, err)
	}
	return string(data), cut
}

func errorContains(err error, text string) bool {
	return err != nil && strings.Contains(err.Error(), text)
}

// isRecoveredPanic reports whether err comes from a panic that guard had to catch.
func isRecoveredPanic(err error) bool { return errorContains(err, "the value cannot be read") }
