package state_test

import (
	"image"
	"math/rand"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/watched"
)

// ownMemory reads this process, as the host reads a game's.
type ownMemory struct{}

func (ownMemory) ReadAt(into []byte, address int64) (int, error) {
	return copy(into, unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), len(into))), nil
}

// These are aliases, as paths do not look inside a type that is declared among the agent's packages.
type (
	routeUnit = struct {
		alive bool
		hp    int16
		speed float32
		name  string
	}
	routeWorld = struct {
		boss   *routeUnit
		units  []routeUnit
		squads [][]*routeUnit
		held   any
		boxed  any
		grid   [2][2]uint8
		bag    map[string]int
		cells  map[image.Point]int
		count  atomic.Int32
	}
)

func randomUnit(random *rand.Rand) *routeUnit {
	n := random.Intn(200) - 100
	return &routeUnit{alive: n > 0, hp: int16(n), speed: float32(n) / 8, name: strconv.Itoa(n)}
}

// changeRandomly makes one change, of any kind but those that a route cannot follow.
func changeRandomly(w *routeWorld, random *rand.Rand) {
	unit := randomUnit(random)
	changes := []func(){
		func() { w.boss = unit },
		func() { w.boss = nil },
		func() { w.units = append(w.units, *unit) },
		func() { w.units = w.units[:len(w.units)/2] },
		func() { w.squads = append([][]*routeUnit{{nil, unit}}, w.squads...) },
		func() { w.squads = nil },
		func() { w.held = unit },
		func() { w.boxed = *unit },
		func() { w.grid[1][0] = uint8(unit.hp) },
		func() { w.bag["gold"] = int(unit.hp) },
		func() { w.bag[strconv.Itoa(random.Intn(4))] = 1 },
		func() { w.cells[image.Pt(1, 2)] = int(unit.hp) },
		func() { w.count.Store(int32(unit.hp)) },
	}
	changes[random.Intn(len(changes))]()
}

func routeTo(t *testing.T, root any, text string, lost int) (state.Path, watched.Route) {
	t.Helper()
	path, err := state.ParsePath(text)
	if err != nil {
		t.Fatal(err)
	}
	route, err := path.Route(root, lost)
	if err != nil {
		t.Fatal(err)
	}
	return path, route
}

func TestARouteFindsItsValueWhereverThatMoves(t *testing.T) {
	paths := strings.Fields(`boss.alive boss.hp boss.speed boss.name len(boss.name) units[0].hp units[2].name len(units)
		squads[1][1].speed held.hp boxed.name grid[1][0] bag.gold len(bag) cells[0].value count`)
	for seed := range int64(20) {
		random := rand.New(rand.NewSource(seed))
		w := &routeWorld{
			held:  randomUnit(random),
			boxed: *randomUnit(random),
			bag:   map[string]int{"gold": 1},
			cells: map[image.Point]int{{1, 2}: 3},
		}
		for _, text := range paths {
			path, route := routeTo(t, w, text, -1)
			for range 20 {
				changeRandomly(w, random)
				want, _, _ := path.Snapshot(w, state.Limits{})
				if got := route.Read(ownMemory{}); got.Astray || string(got.Value) != string(want) {
					t.Fatalf("seed %d: %s is %s, but its route reads %+v", seed, text, want, got)
				}
			}
		}
	}
}

func TestARouteKnowsWhenItNoLongerHolds(t *testing.T) {
	changes := map[string]func(*routeWorld){
		"held.hp":      func(w *routeWorld) { w.held = "another type" },
		"bag.gold":     func(w *routeWorld) { w.bag = map[string]int{"gold": 2} },
		"units[-1].hp": func(w *routeWorld) { w.units = append(w.units, routeUnit{}) },
	}
	for text, change := range changes {
		w := &routeWorld{held: &routeUnit{}, bag: map[string]int{"gold": 1}, units: make([]routeUnit, 1)}
		_, route := routeTo(t, w, text, -1)
		change(w)
		if got := route.Read(ownMemory{}); !got.Astray || got.Value != nil {
			t.Errorf("%s reads %+v", text, got)
		}
	}
}

func TestARouteToAKeyThatComesOrGoesEndsAtTheSizeOfItsMap(t *testing.T) {
	w := &routeWorld{bag: map[string]int{"gold": 7, "keys": 7}}
	for text, lost := range map[string]int{"bag.gems": -1, "bag.gold": 1} {
		_, route := routeTo(t, w, text, lost)
		contents := route.Read(ownMemory{}).Contents
		if !route.Short || contents[len(contents)-1] != 2 {
			t.Errorf("%s has the route %+v", text, route)
		}
	}
}
