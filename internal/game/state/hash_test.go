package state

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/host/history/diff"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

func gameAround(root any) *Game {
	return &Game{Value: root, Variables: func() (map[string][]Variable, error) { return nil, nil }}
}

func hashOf(root any) statetree.Hash { return gameAround(root).Hash(Scope{}) }

// verdicts says whether two games differ by their whole states, and whether they do by their hashes.
func verdicts(t *testing.T, was, now *Game, ignore, only string) (changed, hashChanged bool) {
	t.Helper()
	texts := diff.Scope{Ignore: strings.Fields(ignore), Only: strings.Fields(only)}
	comparison, err := diff.NewComparison(texts)
	if err != nil {
		t.Fatal(err)
	}
	var scope Scope
	scope.Ignore, _ = expr.ParsePatterns(texts.Ignore)
	scope.Only, _ = expr.ParsePatterns(texts.Only)
	hashChanged = was.Hash(scope).Game != now.Hash(scope).Game
	return len(comparison.States(was.Whole(), now.Whole())) > 0, hashChanged
}

// These types make up random states.
type (
	padded struct {
		on    bool
		wide  int64
		small int8
		x, y  float32
		last  uint16
	}
	spot   struct{ x, y int16 }
	runner struct {
		padded
		name   string
		speed  float64
		at     spot
		target *spot
		friend *runner
		held   any
		count  *int
		act    func() int
	}
	cell struct {
		on    bool
		name  string
		items []int
	}
	course struct {
		runners []*runner
		spots   []spot
		some    []spot
		grid    [40]padded
		samples []float32
		tiles   []byte
		cells   []cell
		byName  map[string]*runner
		scores  map[int]padded
		ranks   map[*runner]int
		byPlace map[spot][]int
		started time.Time
		laps    atomic.Int32
		leader  atomic.Pointer[runner]
		address uintptr
		done    chan int
		story   string
	}
)

func walkOn() int { return 1 }

func standStill() int { return 0 }

// chooser makes the choices for a random state from a seed. The one with some index is made differently.
type chooser struct {
	random        *rand.Rand
	made, mutated int
	// movedReference is true once that choice has been of what a reference leads to.
	movedReference bool
	// noise decides what a comparison must not see, and differs from one state to the next.
	noise *rand.Rand
}

// choose returns a number below n. Few values are used, so that equal values in different places are common.
func (c *chooser) choose(n int) int {
	choice := c.random.IntN(n)
	if c.made == c.mutated {
		choice = (choice + 1) % n
	}
	c.made++
	return choice
}

func oneOf[T any](c *chooser, values ...T) T {
	if c.made == c.mutated {
		c.movedReference = isReference(reflect.TypeFor[T]().Kind())
	}
	return values[c.choose(len(values))]
}

func (c *chooser) float() float64 {
	nan := math.Float64frombits(0x7ff8<<48 | c.noise.Uint64())
	return oneOf(c, 0, math.Copysign(0, -1), 1.5, math.Inf(1), nan)
}

func (c *chooser) fill(p *padded) {
	for i := range unsafe.Sizeof(*p) {
		*(*byte)(unsafe.Add(unsafe.Pointer(p), i)) = byte(c.noise.Uint32())
	}
	p.on = oneOf(c, false, true)
	p.wide = oneOf[int64](c, 0, -1, 1<<62)
	p.small = oneOf[int8](c, 0, -128)
	p.x = float32(c.float())
	p.y = float32(c.float())
	p.last = oneOf[uint16](c, 0, 1<<15)
}

func (c *chooser) course() *course {
	const runners = 5
	w := &course{
		spots:   make([]spot, 4),
		byName:  map[string]*runner{},
		scores:  map[int]padded{},
		ranks:   map[*runner]int{},
		byPlace: map[spot][]int{},
		address: uintptr(c.noise.Uint32()),
		done:    oneOf(c, nil, make(chan int)),
		started: time.Unix(int64(c.choose(2)), int64(c.choose(2))).In(time.FixedZone("", 3600*c.choose(2))),
		story:   strings.Repeat("a", oneOf(c, 0, 2, 5, 11, 40, 2000)) + oneOf(c, "b", "c") + "aaa",
		tiles:   make([]byte, oneOf(c, 3, 17, 1500)),
		samples: []float32{float32(c.float()), 1, float32(c.float())},
	}
	w.tiles[c.choose(3)] = 1
	// Most chunks are zero. An empty list is not, and yet it is like nil.
	w.cells = make([]cell, 130)
	w.cells[c.noise.IntN(len(w.cells))].items = []int{}
	w.cells[c.choose(4)*chunkLength(unsafe.Sizeof(cell{}))].on = oneOf(c, false, true)
	w.cells[len(w.cells)-1].name = oneOf(c, "", "exit")
	w.some = w.spots[c.choose(2):][:c.choose(3)]
	w.spots[c.choose(4)].y = int16(c.choose(2))
	c.fill(&w.grid[c.choose(len(w.grid))])
	for i := range runners {
		w.runners = append(w.runners, &runner{name: fmt.Sprint("runner ", i)})
	}
	for _, r := range w.runners {
		c.equip(r, w)
	}
	for i := range runners {
		var score padded
		c.fill(&score)
		w.scores[2*i+c.choose(2)] = score
		w.byName[oneOf(c, "a", "b", "c", "d")] = oneOf(c, w.runners[i], w.runners[0], &runner{}, nil)
		w.ranks[oneOf(c, w.runners[i], &runner{name: fmt.Sprint("guest ", i)})] = c.choose(2)
		w.byPlace[spot{x: int16(c.choose(3))}] = oneOf(c, nil, []int{}, []int{1}, []int{1, 0})
	}
	w.laps.Store(int32(c.choose(2)))
	w.leader.Store(oneOf(c, w.runners...))
	w.runners = w.runners[:oneOf(c, runners-1, runners)]
	return w
}

func (c *chooser) equip(r *runner, w *course) {
	c.fill(&r.padded)
	r.speed = c.float()
	r.at.x = int16(c.choose(2))
	other := oneOf(c, w.runners...)
	r.friend = oneOf(c, nil, other)
	r.target = oneOf(c, nil, &spot{}, &w.spots[0], &w.spots[1], &r.at, &other.at)
	r.count = oneOf(c, nil, new(0), new(1))
	r.act = oneOf(c, nil, walkOn, standStill)
	r.held = oneOf[any](c, nil, (*runner)(nil), 7, "7", other, w, spot{x: 1}, spot{y: 1}, w.spots, link{held: other},
		reflect.ValueOf(&w.spots[2]), map[string]any{"next": other}, struct{ only *runner }{other}, complex(0, 1))
}

// randomCourse returns a state, and the chooser that made it. mutated is -1 for none.
func randomCourse(seed uint64, mutated int, noise *rand.Rand) (*Game, *chooser) {
	c := &chooser{random: rand.New(rand.NewPCG(seed, 0)), mutated: mutated, noise: noise}
	return gameAround(c.course()), c
}

// courseScopes has the whole state most often.
var courseScopes = []struct{ ignore, only string }{
	{}, {}, {}, {},
	{ignore: "runners[*].speed scores[*].x grid[*].on"},
	{ignore: "story started byPlace scores[3] cells[*].on"},
	{only: "scores grid[*].wide samples"},
}

func TestHashesDifferExactlyWhenWholeStatesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	changes := 0
	const seeds, mutations = 30, 15
	for seed := range uint64(seeds) {
		was, original := randomCourse(seed, -1, random)
		same, _ := randomCourse(seed, -1, random)
		if was.Hash(Scope{}) != same.Hash(Scope{}) {
			t.Fatalf("seed %d: equal states have different hashes", seed)
		}
		for range mutations {
			mutated := random.IntN(original.made)
			now, mutant := randomCourse(seed, mutated, random)
			// A hasher that has seen another state must give the same answer as a new one.
			now.hasher = same.hasher
			scope := courseScopes[random.IntN(len(courseScopes))]
			changed, hashChanged := verdicts(t, was, now, scope.ignore, scope.only)
			// Within a scope, a comparison takes a copy for the value that it is a copy of. A hash never does.
			mayBeStricter := scope.ignore+scope.only != "" && mutant.movedReference
			if changed != hashChanged && (changed || !mayBeStricter) {
				t.Errorf("seed %d, choice %d, %+v: the state changed: %t; the hash: %t",
					seed, mutated, scope, changed, hashChanged)
			}
			if changed {
				changes++
			}
		}
	}
	if changes < seeds*mutations/4 || changes == seeds*mutations {
		t.Errorf("%d of %d mutations made a change, so one side is hardly tested", changes, seeds*mutations)
	}
}

func TestAHashSeesEveryKindOfValueAtAnyDepth(t *testing.T) {
	for name, build := range valueMakers {
		for _, wrap := range []func(any) *link{linkTo, chainTo} {
			was := hashOf(wrap(build(1)))
			if was != hashOf(wrap(build(1))) {
				t.Errorf("%s: equal values have different hashes", name)
			}
			if was.Game == hashOf(wrap(build(2))).Game {
				t.Errorf("%s: a change is missed", name)
			}
		}
	}
}

func TestAHashKeepsALibrarysInternalsApart(t *testing.T) {
	was := hashOf(newArena())
	for _, c := range internalChanges {
		changed := newArena()
		c.change(changed)
		if now := hashOf(changed); now.Game != was.Game || now.Library == was.Library {
			t.Errorf("%s: got %v after %v", c.noted, now, was)
		}
	}
	for path, change := range ownChanges {
		changed := newArena()
		change(changed)
		if hashOf(changed).Game == was.Game {
			t.Errorf("%s: a change is missed", path)
		}
	}
	moved := func(components ...any) statetree.Hash { return hashOf(&Entities{components: components}) }
	if moved(nil, &scout{}).Game == moved(&scout{}, nil).Game {
		t.Error("it is missed that a library has moved a value of the game's")
	}
}

func TestAHashKeepsToAScopeAsAComparisonDoes(t *testing.T) {
	changes := map[string]func(*arena){
		"scouts[0].hp": func(a *arena) { a.scouts[0].hp++ },
		"len(scouts)":  func(a *arena) { a.scouts = append(a.scouts, &scout{}) },
		"queue.items":  func(a *arena) { a.queue.items[5] = 1 },
		"steps":        func(a *arena) { a.player.space.steps++ },
	}
	for path, change := range ownChanges {
		changes[path] = change
	}
	for _, scope := range []struct{ ignore, only string }{
		{ignore: "Score"},
		{ignore: "scouts[*].hp"},
		{ignore: "scouts[-2] text"},
		{ignore: "leader"},
		{ignore: "leader scouts"},
		{ignore: "player.position foe.position.X"},
		{ignore: "queue.items[5]"},
		{ignore: "queue.items[*]"},
		{ignore: "entities.components[0] entities.scouts[*].value.hp"},
		{ignore: "entities.column[0].Y"},
		{only: "score"},
		{only: "player"},
		{only: "scouts"},
		{only: "scouts[*].hp queue.items[*]"},
		{only: "scouts", ignore: "leader.hp"},
		{only: "player.space.steps"},
		{only: "leader.level"},
		{only: "leader.level.text.size entities"},
		{only: "nothing"},
	} {
		for path, change := range changes {
			now := newArena()
			change(now)
			changed, hashChanged := verdicts(t, gameAround(newArena()), gameAround(now), scope.ignore, scope.only)
			if changed != hashChanged {
				t.Errorf("%+v, %s: the state changed: %t; the hash: %t", scope, path, changed, hashChanged)
			}
		}
	}
}

func TestAHashIgnoresPlacesInCopiesAndLeavesTheGameAlone(t *testing.T) {
	type stats struct{ noise, kept int }
	type holder struct {
		byName map[string]struct{ inner stats }
		byKey  map[spot]stats
		boxed  any
		list   []stats
		first  *stats
	}
	const ignore = "byName[*].inner.noise byKey[*].value.noise boxed.noise list[*].noise " +
		"main.held.noise main.n @view.noise"
	build := func(s stats) *Game {
		root := &holder{
			byName: map[string]struct{ inner stats }{"a": {s}},
			byKey:  map[spot]stats{{}: s},
			boxed:  s,
			list:   []stats{s, s},
		}
		root.first = &root.list[0]
		var held any = s
		variables := []Variable{{Name: "held", Pointer: &held}, {Name: "n", Pointer: &s.noise}}
		registry.AddExporter("view", func() stats { return s })
		return &Game{Value: root, Variables: func() (map[string][]Variable, error) {
			return map[string][]Variable{"main": variables}, nil
		}}
	}
	defer registry.RemoveExporter("view")
	patterns, _ := expr.ParsePatterns(strings.Fields(ignore))
	hash := func(s stats) uint64 {
		game := build(s)
		before := string(game.Whole())
		got := game.Hash(Scope{Ignore: patterns})
		if after := string(game.Whole()); after != before {
			t.Errorf("the hash has changed the game from %s to %s", before, after)
		}
		return got.Game
	}
	if hash(stats{noise: 1}) != hash(stats{noise: 2}) {
		t.Error("an ignored place counts")
	}
	if hash(stats{kept: 1}) == hash(stats{kept: 2}) {
		t.Error("a change is missed")
	}
}

func TestAHashLeavesOutAddressesAndNotWhatTheyKey(t *testing.T) {
	fonts := make([]int, 4)
	build := func(first, second, n int) any {
		a := uint64(uintptr(unsafe.Pointer(&fonts[first])))
		b := uint64(uintptr(unsafe.Pointer(&fonts[second])))
		return []any{a, map[uint64]int{a: 1, b: 7}, map[uint64]*spot{a: {x: int16(n)}, b: {x: 7}}}
	}
	// Addresses are told from numbers only where they are large.
	knowsAddresses := currentHeap() != heapRange{}
	if same := hashOf(build(0, 1, 1)) == hashOf(build(3, 2, 1)); same != knowsAddresses {
		t.Errorf("the hashes are the same at other addresses: %t", same)
	}
	if hashOf(build(0, 1, 1)) == hashOf(build(0, 1, 2)) {
		t.Error("a change is missed")
	}
}

func TestAHashHasTheComponentsOfEntities(t *testing.T) {
	for _, build := range []func() any{donburiShapedWorld, arkShapedWorld, archeShapedWorld} {
		world := build()
		was := hashOf(world)
		if hashOf(build()) != was {
			t.Errorf("%T: equal worlds have different hashes", world)
		}
		health := mustPath("entity[4].Health")
		found, err := health.resolve(world)
		if err != nil {
			t.Fatal(err)
		}
		found.Field(0).SetInt(99)
		if hashOf(world).Game == was.Game {
			t.Errorf("%T: a change is missed", world)
		}
	}
}

func TestAHashSurvivesWhatCannotBeRead(t *testing.T) {
	shared := &spot{}
	var loop any
	loop = &loop
	// An entity library that is not as expected makes the walk panic.
	type world struct{ storage, resources int }
	game := gameAround([]any{&world{storage: 1, resources: 2}, shared})
	registry.AddExporter("broken", func() (int, error) { return 0, errors.New("not now") })
	defer registry.RemoveExporter("broken")
	registry.AddExporter("view", []any{shared, loop})
	defer registry.RemoveExporter("view")

	was := game.Hash(Scope{})
	if again := game.Hash(Scope{}); again != was {
		t.Errorf("got %v, and then %v", was, again)
	}
	shared.x++
	if game.Hash(Scope{}).Game == was.Game {
		t.Error("a change is missed in a value that an unreadable root has too")
	}
}

func TestCoverageFollowsTheKindsThatAreUnread(t *testing.T) {
	coverage := func(values ...any) uint64 { return hashOf(values).Coverage }
	one := coverage(make(chan int), 1)
	if coverage(make(chan int), make(chan bool), 2) != one {
		t.Error("more values of one kind change the coverage")
	}
	if coverage(1) == one || coverage(make(chan int), uintptr(1)) == one {
		t.Error("another set of kinds has the same coverage")
	}
	only := Scope{Only: []expr.Pattern{{Text: "a", Segments: []string{"a"}}}}
	if gameAround(map[string]int{"a": 1}).Hash(only).Coverage == gameAround(map[string]int{"b": 1}).Hash(only).Coverage {
		t.Error("the coverage does not say whether a path leads anywhere")
	}
}

func TestAHashAllocatesNothingForAValue(t *testing.T) {
	allocations := func(size int) float64 {
		var courses []any
		for seed := range uint64(size) {
			game, _ := randomCourse(seed, -1, rand.New(rand.NewPCG(1, 2)))
			courses = append(courses, game.Value.(*course).scores, game.Value.(*course).byPlace, &runner{held: spot{}})
		}
		game := gameAround(courses)
		// The buffers have their sizes after two hashes, and AllocsPerRun does not count its first call.
		game.Hash(Scope{})
		return testing.AllocsPerRun(3, func() { game.Hash(Scope{}) })
	}
	few := allocations(1)
	many := allocations(50)
	if many > few {
		t.Errorf("a small state takes %v allocations, and a large one %v", few, many)
	}
}
