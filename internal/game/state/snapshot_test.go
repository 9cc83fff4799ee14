package state

import (
	"encoding/json"
	"math/rand"
	"reflect"
	"strings"
	"testing"
	"testing/quick"
)

func TestSnapshot(t *testing.T) {
	snapshots := map[string]string{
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
		"onDeath":             `{"$func":"github.com/ebipilot/ebipilot/internal/game/state.respawn"}`,
		"events":              `{"$opaque":"chan int"}`,

		"enemies[0].world.enemies[1].world.score": `7`,

		"odd": `[{"$float":"-Inf"},-9223372036854775808,18446744073709551615,{"$complex":"(1+2i)"},1e+21,null]`,
	}
	w := newWorld()
	// A read must not wait for the game's locks.
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, want := range snapshots {
		got, cut := snapshot(t, w, path, Limits{})
		if got != want || cut {
			t.Errorf("%s is %s (cut: %t), want %s", path, got, cut, want)
		}
	}
}

func TestWhatIsTooLargeIsCutAndMarked(t *testing.T) {
	// wide is small, but has 2^60 paths.
	type tree struct{ left, right *tree }
	var wide *tree
	for range 60 {
		wide = &tree{left: wide, right: wide}
	}
	self := []any{nil}
	self[0] = self
	var loop any
	loop = &loop

	cases := []struct {
		root   any
		limits Limits
		want   string
		cut    bool
	}{
		{root: make([]int, 1000), want: `0,0]`},
		{root: make([]int, 100_000), want: `0,{"$more":99900}]`, cut: true},
		{root: map[int]int{1: 1, 2: 2, 3: 3}, limits: Limits{Items: 1}, want: `{"1":1,"$more":2}`, cut: true},
		{root: [][]int{{1, 2}}, limits: Limits{Depth: 1}, want: `[{"$more":2}]`, cut: true},
		{root: strings.Repeat("é", 100_000), want: `é","length":200000}}`, cut: true},
		{root: wide, want: `"$more"`, cut: true},
		{root: self, want: `[{"$cycle":"."}]`},
		{root: loop, want: `"$opaque"`},
	}
	for _, c := range cases {
		got, cut := snapshot(t, c.root, "", c.limits)
		if !strings.Contains(got, c.want) || cut != c.cut || len(got) > 4<<20 {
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
		if err := json.Unmarshal([]byte(data), &got); err != nil {
			return false
		}
		return reflect.DeepEqual(got, want)
	}
	config := &quick.Config{MaxCount: 200, Rand: rand.New(rand.NewSource(1))}
	if err := quick.Check(roundTrips, config); err != nil {
		t.Error(err)
	}
}

func TestSampleGivesNullOnlyForWhatMayYetExist(t *testing.T) {
	data, err := mustPath("empty[0]").Sample(newWorld())
	if err != nil || string(data) != "null" {
		t.Errorf("an element of an empty list gave %s, %v", data, err)
	}
	if _, err := mustPath("scroe").Sample(newWorld()); err == nil {
		t.Error("a misspelled field gave no error")
	}
}
