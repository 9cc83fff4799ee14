package state

import (
	"math/rand/v2"
	"reflect"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/ebipilot/ebipilot/internal/host/history/diff"
)

// These types have the shapes of a text library's, a physics library's and an entity library's.
type (
	glyph    struct{ created int }
	Renderer struct {
		size   int
		glyphs map[int]*glyph
		recent []any
		pixels *[]byte
	}
	Vector struct{ X, Y float64 }
	Body   struct {
		position Vector
		space    *Space
		Shapes   []*Vector
	}
	Space struct {
		steps  int
		bodies []*Body
	}
	Entities struct {
		components []any
		column     reflect.Value
		scouts     map[[1]int]*scout
	}
	Queue[T any] struct{ items map[int]T }
)

func init() {
	for _, v := range []any{glyph{}, Renderer{}, Vector{}, Body{}, Space{}, Entities{}, Queue[int]{}} {
		origins.Store(reflect.TypeOf(v), fromLibrary)
	}
}

type scout struct {
	hp    int
	level *arena
}

type arena struct {
	text        *Renderer
	player, foe *Body
	entities    *Entities
	queue       Queue[int]
	leader      *scout
	scouts      []*scout
	score       int
}

func newArena() *arena {
	space := &Space{}
	space.bodies = []*Body{{space: space, Shapes: []*Vector{{}}}, {space: space}}
	a := &arena{
		text:   &Renderer{glyphs: map[int]*glyph{1: {}}, recent: []any{&glyph{}}, pixels: new(make([]byte, 2000))},
		player: space.bodies[0],
		foe:    space.bodies[1],
		entities: &Entities{
			components: []any{&scout{}, &Vector{}, 0},
			column:     reflect.ValueOf([]Vector{{}}),
			scouts:     map[[1]int]*scout{{1}: {}},
		},
		queue: Queue[int]{items: map[int]int{0: 0}},
	}
	a.scouts = []*scout{{level: a}, {level: a}}
	a.leader = a.scouts[1]
	return a
}

// compareRoots returns the paths that differ, and the comparison.
func compareRoots(t *testing.T, was, now any, scope diff.Scope) (string, *diff.Comparison) {
	t.Helper()
	comparison, err := diff.NewComparison(scope)
	if err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, change := range comparison.States(wholeOf(was), wholeOf(now)) {
		paths = append(paths, change.Path)
	}
	return strings.Join(paths, " "), comparison
}

// internalChanges has changes to a library's internals, each with the path that is noted for it.
var internalChanges = []struct {
	noted  string
	change func(*arena)
}{
	{"text.glyphs", func(a *arena) { a.text.glyphs[1].created++ }},
	{"text.glyphs", func(a *arena) { a.text.glyphs[2] = &glyph{} }},
	{"text.recent", func(a *arena) { a.text.recent = append(a.text.recent, &glyph{}) }},
	{"text.pixels", func(a *arena) { (*a.text.pixels)[5]++ }},
	{"player.space", func(a *arena) { a.player.space.steps++ }},
}

// ownChanges has changes to the game's values, by the path that is named for each.
var ownChanges = map[string]func(*arena){
	"text.size":                   func(a *arena) { a.text.size++ },
	"player.position.X":           func(a *arena) { a.player.position.X++ },
	"player.Shapes[0].Y":          func(a *arena) { a.player.Shapes[0].Y++ },
	"foe.position.X":              func(a *arena) { a.foe.position.X++ },
	"entities.components[0].hp":   func(a *arena) { a.entities.components[0] = &scout{hp: 1} },
	"entities.components[1].X":    func(a *arena) { a.entities.components[1] = &Vector{X: 1} },
	"entities.components[2]":      func(a *arena) { a.entities.components[2] = 1 },
	"len(entities.components)":    func(a *arena) { a.entities.components = a.entities.components[:2] },
	"entities.column[0].Y":        func(a *arena) { a.entities.column.Index(0).Field(1).SetFloat(1) },
	"entities.scouts[0].value.hp": func(a *arena) { a.entities.scouts[[1]int{1}].hp++ },
	"len(entities.scouts)":        func(a *arena) { a.entities.scouts[[1]int{2}] = &scout{} },
	"queue.items.0":               func(a *arena) { a.queue.items[0]++ },
	"leader.hp":                   func(a *arena) { a.leader.hp++ },
	"score":                       func(a *arena) { a.score++ },
}

func TestALibrarysInternalsAreNotedAndAreNoChange(t *testing.T) {
	for _, c := range internalChanges {
		changed := newArena()
		c.change(changed)
		paths, comparison := compareRoots(t, newArena(), changed, diff.Scope{})
		if paths != "" || !slices.Equal(comparison.Noted(), []string{c.noted}) {
			t.Errorf("%s: got the changes %q and the notes %q", c.noted, paths, comparison.Noted())
		}
	}
}

func TestTheGamesValuesCountWhateverItsLibrariesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for want, change := range ownChanges {
		for round := range 8 {
			changed := newArena()
			change(changed)
			for range round {
				internalChanges[random.IntN(len(internalChanges))].change(changed)
			}
			if got, _ := compareRoots(t, newArena(), changed, diff.Scope{}); got != want {
				t.Errorf("got the changes %q, want %q", got, want)
			}
		}
	}
}

func TestAChecksumAmongInternalsCounts(t *testing.T) {
	build := func(hp int) *Renderer {
		var chain any = &scout{hp: hp}
		for range wholeDepth {
			chain = &glyphLink{next: chain}
		}
		return &Renderer{recent: []any{chain}}
	}
	origins.Store(reflect.TypeFor[glyphLink](), fromLibrary)
	if paths, _ := compareRoots(t, build(1), build(2), diff.Scope{}); paths == "" {
		t.Error("a change is missed")
	}
}

type glyphLink struct{ next any }

func TestAScopeChoosesWhatCounts(t *testing.T) {
	for _, c := range []struct{ ignore, only, want string }{
		{want: "leader.hp scouts[0].hp score"},
		{ignore: "Score", want: "leader.hp scouts[0].hp"},
		{ignore: "score scouts[*].hp"},
		{ignore: "score scouts[-2]", want: "leader.hp"},
		// The leader is written before the list, which still holds it.
		{ignore: "score leader", want: "scouts[0].hp scouts[1].hp"},
		{only: "score", want: "score"},
		{only: "player"},
		{only: "scouts", want: "scouts[0].hp scouts[1].hp"},
		{only: "scouts[1].hp", want: "scouts[1].hp"},
		{only: "scouts", ignore: "leader.hp", want: "scouts[0].hp"},
		{only: "player.space.steps", want: "player.space.steps"},
		{only: "leader.level.text.size scouts", want: "scouts[0].hp scouts[1].hp"},
	} {
		changed := newArena()
		changed.score++
		changed.leader.hp++
		changed.scouts[0].hp++
		changed.player.space.steps++
		scope := diff.Scope{Ignore: strings.Fields(c.ignore), Only: strings.Fields(c.only)}
		got, comparison := compareRoots(t, newArena(), changed, scope)
		if err := comparison.CheckScope(); got != c.want || err != nil {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
		if isScoped := c.ignore+c.only != ""; isScoped != (comparison.Uncompared() != nil) {
			t.Errorf("%+v: it says that it left out %q", c, comparison.Uncompared())
		}
	}
	_, comparison := compareRoots(t, newArena(), newArena(), diff.Scope{Only: []string{"score", "scoer"}})
	if err := comparison.CheckScope(); err == nil || !strings.Contains(err.Error(), `"scoer"`) {
		t.Errorf("a path that leads nowhere gave %v", err)
	}
}

func TestAnAddressIsLeftOutAndWhatItKeysIsNot(t *testing.T) {
	if strconv.IntSize < 64 {
		t.Skip("addresses are told from numbers only on a 64-bit system")
	}
	type cache struct {
		last   int64
		byFont map[uint64]int
		byKey  map[[2]uint64]int
	}
	fonts := make([]int, 4)
	build := func(first, second, n int) *cache {
		a := uint64(uintptr(unsafe.Pointer(&fonts[first])))
		b := uint64(uintptr(unsafe.Pointer(&fonts[second])))
		return &cache{last: int64(a), byFont: map[uint64]int{a: n, b: 7}, byKey: map[[2]uint64]int{{a, 1}: 1, {b, 2}: 2}}
	}
	for name, wrap := range map[string]func(any) *link{"near": linkTo, "far": chainTo} {
		paths, comparison := compareRoots(t, wrap(build(0, 1, 1)), wrap(build(3, 2, 1)), diff.Scope{})
		if left := comparison.Uncompared(); paths != "" || len(left) != 1 || !strings.HasSuffix(left[0], "(address)") {
			t.Errorf("%s: got the changes %q, and left out %q", name, paths, left)
		}
		if paths, _ := compareRoots(t, wrap(build(0, 1, 1)), wrap(build(3, 2, 2)), diff.Scope{}); paths == "" {
			t.Errorf("%s: a change is missed", name)
		}
	}
}

func TestALibraryIsAModuleWithAVersion(t *testing.T) {
	built := []*debug.Module{
		{Path: "example.com/game", Version: "v1.0.0"},
		{Path: "example.com/game/physics", Version: "v1.2.0"},
		{Path: "example.com/shared", Version: "(devel)"},
		{Path: "example.com/mine", Version: "v1.0.0", Replace: &debug.Module{Path: "../mine", Version: "(devel)"}},
		{Path: "example.com/ui", Version: "v1.0.0", Replace: &debug.Module{Path: "/src/vendor/example.com/ui"}},
		{Path: "github.com/tinne26/etxt", Version: "v0.0.9", Replace: &debug.Module{Path: "/cache/library/1f"}},
	}
	for pkg, want := range map[string]origin{
		"main":                             fromGame,
		"example.com/game/physicsdemo":     fromGame,
		"example.com/shared/items":         fromGame,
		"example.com/mine":                 fromGame,
		"example.com/game/physics/body":    fromLibrary,
		"example.com/ui":                   fromLibrary,
		"github.com/tinne26/etxt/cache":    fromLibrary,
		"container/list":                   fromPlatform,
		"github.com/hajimehoshi/ebiten/v2": fromPlatform,
	} {
		if got := packageOrigin(pkg, built); got != want {
			t.Errorf("%s has the origin %d, want %d", pkg, got, want)
		}
	}
}
