package state

import (
	"errors"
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
