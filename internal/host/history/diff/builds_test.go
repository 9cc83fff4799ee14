package diff

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

type (
	title   struct{ ticks int }
	opening struct{ ticks int }
	battle  struct{ ticks int }
)

func jump() {}
func leap() {}
func duck() {}

// acrossBuilds compares two values as the states of two builds, in which title and jump have been renamed.
func acrossBuilds(was, now any) (changes, unshared []string) {
	whole := func(root any) []byte {
		g := &state.Game{Value: root, Variables: func() (map[string][]state.Variable, error) { return nil, nil }}
		return g.WholeWithMapsMarked()
	}
	var c Comparison
	c.AcrossBuilds(Builds{Renamed: []string{"title", "opening", "jump", "leap"}, Paths: [][2]string{{`/a&"b`, "/head"}}})
	for _, change := range c.States(whole(was), whole(now)) {
		changes = append(changes, fmt.Sprintf("%s %s %s", change.Path, change.Was, change.Now))
	}
	return changes, c.Unshared()
}

func TestOnlyValuesDifferAcrossBuilds(t *testing.T) {
	type holder = struct{ it any }
	type scores = map[string]int
	const pkg = "github.com/ebipilot/ebipilot/internal/host/history/diff"
	for name, c := range map[string]struct {
		was, now          any
		changes, unshared []string
	}{
		"a renamed field": {
			was: struct{ hp, x int }{1, 2}, now: struct{ health, x int }{9, 2}, unshared: []string{"hp", "health"},
		},
		"a value beside an added field": {
			was: struct{ x int }{2}, now: struct{ y, x int }{1, 3}, changes: []string{"x 2 3"}, unshared: []string{"y"},
		},
		"a field that is added to each element": {
			was:      holder{[]struct{ x int }{{1}, {2}}},
			now:      holder{[]struct{ x, y int }{{1, 0}, {2, 0}}},
			unshared: []string{"it[*].y"},
		},
		"a field of another type": {was: holder{1}, now: holder{"1"}, unshared: []string{"it"}},
		"a map's key":             {was: holder{scores{}}, now: holder{scores{"a": 1}}, changes: []string{"it.a null 1"}},
		"a map that is made":      {was: holder{}, now: holder{scores{"a": 1}}, changes: []string{`it null {"a":1}`}},
		"a renamed type":          {was: holder{title{1}}, now: holder{opening{1}}},
		"a renamed type's value":  {was: holder{title{1}}, now: holder{opening{2}}, changes: []string{"it.ticks 1 2"}},
		"another type": {
			was: holder{title{1}}, now: holder{battle{1}}, changes: []string{`it "diff.title" "diff.battle"`},
		},
		"a renamed function": {was: holder{jump}, now: holder{leap}},
		"another function": {
			was: holder{jump}, now: holder{duck}, changes: []string{fmt.Sprintf(`it "%s.jump" "%[1]s.duck"`, pkg)},
		},
		"another function literal": {was: holder{func() {}}, now: holder{func() { jump() }}},
		"the game's folder":        {was: holder{`/a&"b/save`}, now: holder{"/head/save"}},
	} {
		changes, unshared := acrossBuilds(c.was, c.now)
		if !slices.Equal(changes, c.changes) || !slices.Equal(unshared, c.unshared) {
			t.Errorf("%s: the changes are %q, and the unshared paths %q", name, changes, unshared)
		}
	}
}

// With fields in another order, every shared value is written in another place.
func TestReorderedFieldsHideNoChangeAndMakeNone(t *testing.T) {
	type reordered struct {
		target *node
		all    []*node
	}
	for seed := range uint64(50) {
		was := newWorld(seed)
		now := newWorld(seed)
		if changes, _ := acrossBuilds(was, &reordered{target: now.target, all: now.nodes}); changes != nil {
			t.Fatalf("seed %d: %q", seed, changes)
		}
		changed := now.target
		for range rand.New(rand.NewPCG(seed, 1)).IntN(5) {
			changed = changed.next
		}
		changed.hp = 100
		if changes, _ := acrossBuilds(was, &reordered{target: now.target, all: now.nodes}); len(changes) != 1 {
			t.Fatalf("seed %d: one value has changed, and the changes are %q", seed, changes)
		}
	}
}
