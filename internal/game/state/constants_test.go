package state

import (
	"fmt"
	"reflect"
	"testing"
)

type (
	mode  int
	power uint8
)

// arcade has fields whose names differ only in case from those of constants.
type arcade struct {
	mode   mode
	paused bool
	lives  int
	powers power
	modes  []mode
	names  map[mode]string
	scene  any
}

func newArcade() *Game {
	own := reflect.TypeFor[mode]().PkgPath()
	ball := bat{hp: 4}
	stage := 1
	variables := map[string][]Variable{
		"main": {{Name: "ball", Pointer: &ball}, {Name: "stage", Pointer: &stage, LostType: own + ".mode"}},
	}
	constants := []Constant{
		{Package: "main", Name: "Title", Type: own + ".mode", Value: int64(0)},
		{Package: "main", Name: "Playing", Type: own + ".mode", Value: int64(1)},
		{Package: "main", Name: "Paused", Type: own + ".mode", Value: int64(3)},
		{Package: "main", Name: "Lives", Type: "int", Value: int64(9)},
		{Package: "main", Name: "Idle", Type: "int", Value: int64(1)},
		{Package: "hero", Name: "Idle", Type: "int", Value: int64(2)},
		{Package: "hero", Name: "Fire", Type: own + ".power", Value: uint64(1)},
		{Package: "hero", Name: "Ice", Type: own + ".power", Value: uint64(4)},
	}
	return &Game{
		Value: &arcade{
			mode:   1,
			paused: true,
			lives:  1,
			powers: 5,
			modes:  []mode{3, 4},
			names:  map[mode]string{3: "pause"},
			scene:  &bat{},
		},
		Variables: func() (map[string][]Variable, error) { return variables, nil },
		Constants: func() []Constant { return constants },
	}
}

func TestConstantsInConditions(t *testing.T) {
	conditions := []string{
		`mode == Playing && mode == main.Playing && mode != Title`,
		`hero.Idle == 2 && powers == Fire + Ice`,
		`modes[it == Paused] == 3 && modes[it == main.Paused] == 3 && contains(modes, Paused)`,
		`names[Paused] == "pause"`,
		// A field wins over a constant, unless it is no number and one is wanted.
		`Lives == 1 && main.Lives == 9`,
		`Paused && mode < Paused`,
	}
	for _, condition := range conditions {
		if !holds(t, newArcade(), condition) {
			t.Errorf("%s is false", condition)
		}
	}
}

func TestFailureNamesTheConstant(t *testing.T) {
	verdict, err := mustCondition("mode == Paused || lives == 2").Check(Source{Root: newArcade()})
	if got := verdict.Actual(); err != nil || got != "mode was 1 (Playing), lives was 1" {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestSetToAConstant(t *testing.T) {
	for name, want := range map[string]string{"Title": "0", "Paused": "3", "hero.Idle": "2"} {
		game := newArcade()
		err := edit(game, "mode", `"`+name+`"`)
		if got, _ := snapshot(t, game, "mode", Limits{}); err != nil || got != want {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestWrongNamesSuggestWhatThePackagesHave(t *testing.T) {
	messages := map[string]string{
		`ball.hp`:   `did you mean "main.ball.hp"?`,
		`Playng`:    `did you mean "main.Playing"?`,
		`livs`:      `did you mean "lives"?`,
		`Idle`:      `Idle is ambiguous; the constants of that name are main.Idle (1), hero.Idle (2)`,
		`main.Fire`: `has no field "Fire"`,
	}
	for path, want := range messages {
		if _, err := mustPath(path).Query(newArcade()); !errorContains(err, want) {
			t.Errorf("%s: got %v\nwant %s", path, err, want)
		}
	}
	if err := edit(newArcade(), "ball.hp", "1"); !errorContains(err, messages["ball.hp"]) {
		t.Errorf("set gave %v", err)
	}
}

func TestLabelsLeaveTheJSONAlone(t *testing.T) {
	game := newArcade()
	labels := NewLabels(game)
	for _, path := range []string{"", "main"} {
		plain, _ := snapshot(t, game, path, Limits{})
		if labelled, _ := snapshot(t, game, path, Limits{Labels: labels}); labelled != plain {
			t.Errorf("%s became %s", plain, labelled)
		}
	}
	const want = "map[scene:state.bat] map[main.stage:Playing mode:Playing modes[0]:Paused powers:Fire|Ice]"
	if got := fmt.Sprint(labels.Types, labels.Constants); got != want {
		t.Errorf("got %s", got)
	}

	labels = NewLabels(game)
	snapshot(t, game, "scene", Limits{Labels: labels})
	if got := labels.Types["scene"]; got != "state.bat" {
		t.Errorf("the value that was asked for has the type %q", got)
	}
}
