package state

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/game/registry"
)

func TestWrongPathNamesTheSegmentAndWhatIsThere(t *testing.T) {
	messages := map[string]string{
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
	}
	for path, want := range messages {
		_, err := mustPath(path).Query(newWorld())
		if !errors.Is(err, ErrPathNotFound) || !errorContains(err, want) {
			t.Errorf("%s: got %v\nwant %s", path, err, want)
		}
	}
}

func TestPathErrorDescribesTheGameAsItWas(t *testing.T) {
	w := newWorld()
	_, err := mustPath("byName.ice").Query(w)
	clear(w.byName)
	if !errorContains(err, "its keys are a.b, fire ball") {
		t.Errorf("got %v", err)
	}
}

func TestComputedExporter(t *testing.T) {
	calls := 0
	registry.AddExporter("view", func() (int, error) {
		calls++
		switch calls {
		case 1:
			return 5, nil
		case 2:
			return 5, errors.New("not now")
		default:
			panic("worn out")
		}
	})
	defer registry.RemoveExporter("view")
	for _, want := range []string{"5 <nil>", "not now", "worn out"} {
		data, _, err := mustPath("@view").Snapshot(nil, Limits{})
		got := fmt.Sprintf("%s %v", data, err)
		if !strings.Contains(got, want) {
			t.Errorf("got %s; want %s", got, want)
		}
	}
}

func TestPathsReachPackageVariables(t *testing.T) {
	level := 3
	packages := map[string][]Variable{
		"main": {{Name: "level", Pointer: &level}},
		// The game has a field of this name.
		"score": {{Name: "best", Pointer: &level}},
	}
	game := &Game{
		Value:     newWorld(),
		Variables: func() (map[string][]Variable, error) { return packages, nil },
	}
	if got := game.Packages(); !slices.Equal(got, []string{"main"}) {
		t.Errorf("the packages are %v", got)
	}
	if err := mustPath("main.level").Set(game, []byte("4")); err != nil || level != 4 {
		t.Errorf("level is %d after it was set to 4: %v", level, err)
	}
	for path, want := range map[string]string{"main": `{"level":4}`, "score": "7"} {
		if got, _ := snapshot(t, game, path, Limits{}); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func TestPathIntoMainSaysWhyVariablesAreMissing(t *testing.T) {
	game := &Game{
		Value:     newWorld(),
		Variables: func() (map[string][]Variable, error) { return nil, errors.New("no debug information") },
	}
	if _, err := mustPath("main.level").Query(game); !errorContains(err, "no debug information") {
		t.Errorf("got %v", err)
	}
}
