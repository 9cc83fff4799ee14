package state

import (
	"reflect"
	"testing"
	"unsafe"
)

type closureGame struct{ scene func() int }

// sceneOf returns a closure that holds a pointer to score, and then the game.
//
//go:noinline
func sceneOf(game *closureGame, score int) func() int {
	return func() int {
		score++
		game.scene = nil
		return score
	}
}

// A test's binary has no debug information, so this test says what the closure has. The test of
// package globals checks that against a real program.
func TestAClosuresVariablesAreItsFields(t *testing.T) {
	const word = unsafe.Sizeof(uintptr(0))
	game := &closureGame{}
	game.scene = sceneOf(game, 10)
	known := &knownProgram{Program: Program{Variables: noVariables}}
	known.closureTypes.Store(reflect.ValueOf(game.scene).Pointer(), closureOf("main", []Capture{
		{Name: "score", Offset: word, Type: reflect.TypeFor[*int](), ByReference: true},
		{Name: "game", Offset: 2 * word, Type: reflect.TypeOf(game)},
	}))
	program.Store(known)
	t.Cleanup(func() { program.Store(nil) })

	before := checksumOf(reflect.ValueOf(game))
	hashBefore := hashOf(game)
	if err := entityPath(t, "scene.score").Set(game, []byte("41")); err != nil {
		t.Fatal(err)
	}
	if checksumOf(reflect.ValueOf(game)) == before {
		t.Error("a checksum does not see the change")
	}
	if hashOf(game).Game == hashBefore.Game {
		t.Error("a hash does not see the change")
	}
	want := `{"scene":{"$func":"` + funcName(reflect.ValueOf(game.scene)) + `","score":41,"game":{"$cycle":"."}}}`
	if got, _, err := (Path{}).Snapshot(game, Limits{}); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if matches, _, err := (Path{}).Find(game, "41", 5); len(matches) != 1 || matches[0].Path != "scene.score" {
		t.Errorf("found %v, %v", matches, err)
	}
	if got := game.scene(); got != 42 {
		t.Errorf("the game got %d", got)
	}
}
