package diff

import (
	"embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/state"
)

type node struct {
	hp    int
	next  *node
	items map[string][]int
}

type world struct {
	nodes   []*node
	target  *node
	pixels  []byte
	address uintptr
}

func newWorld(seed uint64) *world {
	r := rand.New(rand.NewPCG(seed, 0))
	w := &world{pixels: make([]byte, 5000)}
	for range 40 {
		w.nodes = append(w.nodes, &node{hp: r.IntN(9), items: map[string][]int{"a b": {r.IntN(9)}, "c": {1, 2}}})
	}
	for _, n := range w.nodes {
		n.next = w.nodes[r.IntN(len(w.nodes))]
	}
	w.target = w.nodes[0]
	return w
}

func game(w *world) *state.Game {
	return &state.Game{Value: w, Variables: func() (map[string][]state.Variable, error) { return nil, nil }}
}

func paths(a, b *world) (list []string) {
	for _, c := range new(Comparison).States(game(a).Whole(), game(b).Whole()) {
		list = append(list, c.Path)
	}
	return list
}

// Whatever the cycles, one changed value is one change, at a path that reads it.
func TestAChangeIsFoundAtItsPath(t *testing.T) {
	for seed := range uint64(200) {
		a := newWorld(seed)
		b := newWorld(seed)
		b.address = 1
		if paths(a, b) != nil {
			t.Fatalf("seed %d: twins differ in %v", seed, paths(a, b))
		}
		n := b.nodes[seed%40]
		if seed%2 == 0 {
			n.hp = 77
		} else {
			n.items["a b"][0] = 77
		}
		changed := paths(a, b)
		if len(changed) != 1 {
			t.Fatalf("seed %d: got %v", seed, changed)
		}
		path, err := state.ParsePath(changed[0])
		if err != nil {
			t.Fatal(err)
		}
		if value, _, err := path.Snapshot(game(b), state.Limits{}); string(value) != "77" {
			t.Fatalf("seed %d: %s is %s (%v)", seed, changed[0], value, err)
		}
	}
}

func TestKindsOfChange(t *testing.T) {
	for want, change := range map[string]func(*world){
		"pixels":                  func(w *world) { w.pixels[4999]++ },
		"target":                  func(w *world) { w.target = w.nodes[1] },
		"len(nodes[0].items.c)":   func(w *world) { w.nodes[0].items["c"] = []int{1} },
		"nodes[0].items.new_item": func(w *world) { w.nodes[0].items["new_item"] = nil },
	} {
		a := newWorld(1)
		b := newWorld(1)
		change(b)
		if !slices.Contains(paths(a, b), want) {
			t.Errorf("got %v, want %s", paths(a, b), want)
		}
	}
	if got := fmt.Sprint(new(Comparison).States([]byte(`{"":"<"}`), []byte(`{"":"\u003c"}`))); got != "[]" {
		t.Errorf("two spellings of a string differ: %s", got)
	}
}

func TestWhatWasNotReadIsNamedAndIsNoChange(t *testing.T) {
	was := []byte(`{"":{"$unread":1},"$unread":[{"kind":"channel","path":"jobs","count":1}]}`)
	now := []byte(`{"":{"$unread":1},"$unread":[{"kind":"channel","path":"jobs","count":3},` +
		`{"kind":"closure","path":"scene","count":1}]}`)
	var c Comparison
	if changes := c.States(was, now); changes != nil {
		t.Errorf("got the changes %v", changes)
	}
	want := []string{"scene (closure)", "jobs and 2 more (channel)"}
	if got := c.Uncompared(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

var (
	//go:embed advice.go
	oldAssets embed.FS
	//go:embed scope.go
	newAssets embed.FS
)

func TestEmbeddedFilesCanBeKeptFromHidingOtherChanges(t *testing.T) {
	type level struct {
		assets embed.FS
		score  int
	}
	whole := func(l level) []byte {
		g := game(nil)
		g.Value = &l
		return g.Whole()
	}
	was := whole(level{assets: oldAssets, score: 1})
	now := whole(level{assets: newAssets, score: 2})
	if changes := new(Comparison).States(was, now); len(changes) != maxChanges {
		t.Errorf("got %v, want the embedded file's differences", changes)
	}
	skipping := Comparison{scope: Scope{SkipEmbedded: true}}
	if changes := skipping.States(was, now); len(changes) != 1 || changes[0].Path != "score" {
		t.Errorf("got %v, want only the score", changes)
	}
}
