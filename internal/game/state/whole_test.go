package state

import (
	"errors"
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/registry"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
)

func TestWholeAbridgesAndSurvivesAFailingExporter(t *testing.T) {
	type root struct {
		first, again *base
		address      uintptr
		samples      []byte
	}
	shared := &base{ID: 1}
	level := 3
	packages := map[string][]Variable{"main": {{Name: "level", Pointer: &level}}}
	game := &Game{
		Value:     &root{first: shared, again: shared, address: 1234, samples: make([]byte, 1024)},
		Variables: func() (map[string][]Variable, error) { return packages, nil },
	}
	registry.AddExporter("view", func() (int, error) { return 0, errors.New("not now") })
	defer registry.RemoveExporter("view")

	first := statetree.Label(0).Child("").Child("first")
	want := `{"":{"first":{"ID":1},"again":{"$same":"` + first.String() + `"},"address":{"$opaque":"uintptr"},` +
		`"samples":{"$checksum":"efb5af2e of 1024"}},` +
		`"main":{"level":3},` +
		`"@view":{"$error":"the state exporter \"view\" failed: not now"},` +
		`"$unread":[{"kind":"uintptr","path":"address","count":1},` +
		`{"kind":"reading it failed","path":"@view","count":1}]}`
	if got := string(game.Whole()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAChecksumIsTheSameWhetherOrNotChunksAreZero(t *testing.T) {
	type cell struct {
		name  string
		items []int
	}
	zero := make([]cell, 200)
	alike := make([]cell, len(zero))
	for i := range alike {
		alike[i].items = []int{}
	}
	want := checksumOf(reflect.ValueOf(alike))
	if got := checksumOf(reflect.ValueOf(zero)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for i := range zero {
		zero[i].name = "changed"
		if checksumOf(reflect.ValueOf(zero)) == want {
			t.Errorf("a change at %d is missed", i)
		}
		zero[i] = cell{}
	}
}
