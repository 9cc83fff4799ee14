package state

import (
	"encoding/json"
	"errors"
	"image"
	"math"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/quick"
	"time"
)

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

func newWorld() *world {
	w := &world{
		score: 7, speed: 0.1, name: "<é>", scene: enemy{hp: 9},
		byName: map[string]int{"fire ball": 1, "a.b": 2}, byID: map[int8]string{10: "ten", -1: "minus", 2: "two"},
		byPoint: map[image.Point]bool{{2, 0}: true, {1, 5}: false}, grid: [2][2]uint8{{1, 2}, {3, 4}},
		tagged: tagged{base: base{4}, HitPoints: 5}, when: time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC),
		onDeath: runtimeName, events: make(chan int), none: nil, empty: nil,
		odd: []any{math.Inf(-1), int64(math.MinInt64), uint64(math.MaxUint64), 1 + 2i, 1e21, nil},
	}
	w.count.Store(3)
	w.enemies = []*enemy{{hp: 3, kind: "bat", world: w}, {hp: 8, kind: "orc", world: w}, nil}
	w.byTile = map[*enemy]struct{}{{hp: 2}: {}, {hp: 1}: {}}
	return w
}

func runtimeName() {}

func snapshot(t *testing.T, root any, path string, limits Limits) (string, bool) {
	t.Helper()
	p, err := ParsePath(path)
	if err != nil {
		t.Fatal(err)
	}
	data, cut, err := p.Snapshot(root, limits)
	if err != nil || !json.Valid(data) {
		t.Fatalf("%s: %s, %v", path, data, err)
	}
	return string(data), cut
}

func TestSnapshot(t *testing.T) {
	w := newWorld()
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, want := range map[string]string{
		"score":               `7`,
		"SCORE":               `7`,
		"speed":               `0.1`,
		"name":                `"<é>"`,
		"enemies.1.kind":      `"orc"`,
		"enemies[0]":          `{"hp":3,"kind":"bat","world":{"$cycle":"."}}`,
		"enemies[2]":          `null`,
		"scene.hp":            `9`,
		`byName["fire ball"]`: `1`,
		`byName.fire ball`:    `1`,
		`byName.a\.b`:         `2`,
		"byID":                `{"-1":"minus","2":"two","10":"ten"}`,
		"byID[-1]":            `"minus"`,
		"byPoint":             `[{"key":{"X":1,"Y":5},"value":false},{"key":{"X":2,"Y":0},"value":true}]`,
		"byTile[1].key.hp":    `2`,
		"grid[1][0]":          `3`,
		"empty":               `[]`,
		"tagged":              `{"ID":4,"Point":null,"hit_points":5,"Secret":0}`,
		"tagged.HitPoints":    `5`,
		"tagged.hit_points":   `5`,
		"tagged.base.ID":      `4`,
		"tagged.X":            `null`,
		"count":               `3`,
		"mu":                  `{"$opaque":"sync.Mutex"}`,
		"when":                `"2020-01-02T03:04:05Z"`,
		"onDeath":             `{"$func":"github.com/ebipilot/ebipilot/internal/game/state.runtimeName"}`,
		"events":              `{"$opaque":"chan int"}`,
		"odd":                 `[{"$float":"-Inf"},-9223372036854775808,18446744073709551615,{"$complex":"(1+2i)"},1e+21,null]`,

		"enemies[0].world.enemies[1].world.score": `7`,
	} {
		if got, cut := snapshot(t, w, path, Limits{}); got != want || cut {
			t.Errorf("%s is %s (cut: %t), want %s", path, got, cut, want)
		}
	}
}

func TestWrongPathNamesTheSegmentAndWhatIsThere(t *testing.T) {
	for path, want := range map[string]string{
		"scroe":          `the root (state.world) has no field "scroe"; its fields are score, speed,`,
		"enemies[0].hpp": `enemies[0] (state.enemy) has no field "hpp"; its fields are hp, kind, world; did you mean "hp"?`,
		"enemies[3]":     `enemies has no element "3"; its length is 3, so its indexes are 0 to 2`,
		"enemies.hp":     `enemies has no element "hp"`,
		"empty[0]":       `it is empty`,
		"none.hp":        `none is nil, so it has no "hp"`,
		"byName.ice":     `byName has no key "ice"; its keys are a.b, fire ball`,
		"byID[300]":      `byID has no key "300"`,
		"score.x":        `score is the int 7, which has no "x"`,
		"mu.state":       `mu is of type sync.Mutex`,
		"@nope.x":        `state exporter`,
	} {
		p, _ := ParsePath(path)
		if _, err := p.Query(newWorld()); !errors.Is(err, ErrPathNotFound) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v\nwant %s", path, err, want)
		}
	}
}

func TestWhatIsTooLargeIsCutAndMarked(t *testing.T) {
	type node struct{ left, right *node }
	var wide *node
	for range 60 { // It is small, but has 2^60 paths.
		wide = &node{wide, wide}
	}
	self := []any{nil}
	self[0] = self
	var loop any
	loop = &loop

	for _, c := range []struct {
		root   any
		limits Limits
		want   string
		cut    bool
	}{
		{make([]int, 1000), Limits{}, `0,0]`, false},
		{make([]int, 100_000), Limits{}, `0,{"$more":99900}]`, true},
		{map[int]int{1: 1, 2: 2, 3: 3}, Limits{Items: 1}, `{"1":1,"$more":2}`, true},
		{[][]int{{1, 2}}, Limits{Depth: 1}, `[{"$more":2}]`, true},
		{strings.Repeat("é", 100_000), Limits{}, `é","length":200000}}`, true},
		{wide, Limits{}, `"$more"`, true},
		{self, Limits{}, `[{"$cycle":"."}]`, false},
		{loop, Limits{}, `"$opaque"`, false},
	} {
		if got, cut := snapshot(t, c.root, "", c.limits); !strings.Contains(got, c.want) || cut != c.cut || len(got) > 4<<20 {
			t.Errorf("%T: got %d bytes, %.80s (cut: %t), want %s", c.root, len(got), got, cut, c.want)
		}
	}
}

// For plain exported data, a snapshot is what encoding/json would write.
func TestSnapshotAgreesWithEncodingJSON(t *testing.T) {
	type inner struct {
		Text   string
		Signed int64
	}
	type outer struct {
		Unsigned uint64
		Float    float64
		Short    float32
		Inner    *inner
		List     []inner
		ByName   map[string][2]bool
		ByNumber map[int16]*inner
	}
	roundTrips := func(want outer) bool {
		data, _ := snapshot(t, want, "", Limits{})
		var got outer
		return json.Unmarshal([]byte(data), &got) == nil && reflect.DeepEqual(got, want)
	}
	if err := quick.Check(roundTrips, &quick.Config{MaxCount: 200, Rand: seeded(1)}); err != nil {
		t.Error(err)
	}
}
