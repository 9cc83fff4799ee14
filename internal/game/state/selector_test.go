package state

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

type (
	bat struct{ hp, wings int }
	orc struct {
		hp   int
		club bool
	}
	room struct{ doors [2]int }
)

// dungeon is a world with more to pick from.
type dungeon struct {
	*world
	at     image.Point
	x      float64
	actors []any
	rooms  map[string]room
	rows   [][]int
}

func newDungeon() *dungeon {
	return &dungeon{
		world:  newWorld(),
		at:     image.Pt(0, 1),
		x:      23.5,
		actors: []any{&bat{hp: 1, wings: 2}, orc{hp: 5, club: true}, &bat{hp: 7, wings: 1}, nil},
		rooms:  map[string]room{"hall": {doors: [2]int{1, 2}}},
		rows:   [][]int{{}, {1, 2}, {3}},
	}
}

func TestComputedPaths(t *testing.T) {
	values := map[string]string{
		`grid[-1][-2]`:                    `3`,
		`byID[-1]`:                        `"minus"`,
		`byID[score - 8]`:                 `"minus"`,
		`grid[len(grid)-1][0]`:            `3`,
		`grid[at.y][at.x]`:                `3`,
		`grid[0][x / 16]`:                 `2`,
		`grid[grid[0][0]][1]`:             `4`,
		`enemies[kind == "orc"].hp`:       `8`,
		`enemies["orc" == kind].hp`:       `8`,
		`enemies[hp > score].kind`:        `"orc"`,
		`enemies[contains(kind, "a")].hp`: `3`,
		`byID[it == "two"]`:               `"two"`,
		`byTile[key.hp == 2].key.hp`:      `2`,
		`actors[wings == 1].hp`:           `7`,
		`actors[type(it) == "orc"].hp`:    `5`,
		`actors[*].wings`:                 `[2,null,1,null]`,
		`actors[* where hp > 1].hp`:       `[5,7]`,
		`rows[*][*]`:                      `[1,2,3]`,
		`empty[*]`:                        `[]`,
		`type(actors[0])`:                 `"state.bat"`,
		`type(actors[-1])`:                `"nil"`,
		`len(actors[* where hp > 1])`:     `2`,
	}
	for path, want := range values {
		if got, _ := snapshot(t, newDungeon(), path, Limits{}); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
}

func TestComputedPathsThatLeadNowhere(t *testing.T) {
	cases := []struct {
		path, want string
		transient  bool
	}{
		{path: `enemies[-4]`, want: `has no element "-4"`, transient: true},
		{path: `enemies[at.x - 1]`, want: `has no element "-1"`, transient: true},
		{path: `enemies[score].hp`, want: `cannot read enemies[7].hp: enemies has no element "7"`, transient: true},
		{path: `enemies[hp == 99]`, want: `enemies has 3 elements, and none where hp == 99`, transient: true},
		{path: `enemies[none.hp]`, want: `none is nil`, transient: true},
		{path: `enemies[hp > 0]`, want: `matches 2 elements (0, 1); narrow the filter, or write [* where hp > 0]`},
		{path: `enemies[hpp > 0]`, want: `did you mean "hp"?`},
		{path: `enemies[*].hpp`, want: `did you mean "hp"?`},
		{path: `enemies[scroe]`, want: `did you mean "score"?`},
		{path: `enemies[actors[1].club]`, want: `a filter is written [actors[1].club == true]`},
		{path: `rooms[hall]`, want: `a key needs its quotes, as in ["hall"]`},
		{path: `score[*]`, want: `score is of type int, not a list or a map`},
	}
	for _, c := range cases {
		_, err := mustPath(c.path).Query(newDungeon())
		if !errorContains(err, c.want) || isTransient(err) != c.transient {
			t.Errorf("%s: got %v, transient: %t\nwant %s", c.path, err, isTransient(err), c.want)
		}
	}
}

func holds(t *testing.T, root any, condition string) bool {
	t.Helper()
	verdict, err := mustCondition(condition).Check(Source{Root: root})
	if err != nil || verdict.Missing() != nil {
		t.Errorf("%s: %v, %v", condition, err, verdict.Missing())
	}
	return verdict.Holds
}

func TestTypeInConditions(t *testing.T) {
	conditions := map[string]bool{
		`type(actors[0]) == "bat"`:              true,
		`"*state.bat" == type(actors[0])`:       true,
		`type(actors[0]) == "other.bat"`:        false,
		`type(actors[0]) == "at"`:               false,
		`type(actors[0]) != "bat"`:              false,
		`type(actors[0]) == type(actors[2])`:    true,
		`type(actors[0]) == type(actors[1])`:    false,
		`type(score) == "int"`:                  true,
		`type(none) == "nil"`:                   true,
		`count(actors, type(it) == "bat") == 2`: true,
		`any(grid[0], grid[1][it - 1] == 4)`:    true,
	}
	for condition, want := range conditions {
		if got := holds(t, newDungeon(), condition); got != want {
			t.Errorf("%s is %t", condition, got)
		}
	}
	if !spellsType("Pool", "main.Pool[a.com/b.T]") {
		t.Error("a generic type needs its arguments")
	}
}

func TestChangedFollowsEachElementThroughAnIndex(t *testing.T) {
	root := newDungeon()
	condition := mustCondition(`any(grid[0], changed(rows[it][0]))`)
	for _, want := range []bool{false, true} {
		verdict, err := condition.Check(Source{Root: root})
		if err != nil || verdict.Holds != want {
			t.Errorf("got %t, %v", verdict.Holds, err)
		}
		root.rows[2][0]++
	}
}

func TestSelectionFromMixedTypes(t *testing.T) {
	fields := []Path{mustPath("type(it)"), mustPath("club")}
	out, err := mustPath("actors").Select(newDungeon(), Selection{Fields: fields, Limits: Limits{Items: 2}})
	const want = `[{"type(it)":"state.bat","club":null},{"type(it)":"state.orc","club":true}]`
	if err != nil || string(out.Value) != want {
		t.Errorf("got %s, %v", out.Value, err)
	}

	out, err = mustPath("actors").Select(newDungeon(), Selection{Stats: true})
	var stats map[string]struct{ Count int }
	err = errors.Join(err, json.Unmarshal(out.Value, &stats))
	if got := fmt.Sprint(stats); err != nil || got != "map[club:{1} hp:{3} wings:{2}]" {
		t.Errorf("got %s, %v", got, err)
	}

	out, err = mustPath("grid").Select(newDungeon(), Selection{Fields: []Path{mustPath("[at.y]")}})
	if err != nil || string(out.Value) != `[{"[at.y]":2},{"[at.y]":4}]` {
		t.Errorf("got %s, %v", out.Value, err)
	}
}

// edit sets the value at a path, or deletes it if value is empty.
func edit(root any, path, value string) error {
	if value == "" {
		return mustPath(path).Delete(root)
	}
	return mustPath(path).Set(root, json.RawMessage(value))
}

func TestComputedEdits(t *testing.T) {
	cases := []struct{ path, value, read, want string }{
		{path: `grid[-1][at.x]`, value: `9`, read: `grid`, want: `[[1,2],[9,4]]`},
		{path: `enemies[hp == 3].hp`, value: `4`, read: `enemies[*].hp`, want: `[4,8,null]`},
		{path: `actors[* where it != nil].hp`, value: `"it * 2"`, read: `actors[*].hp`, want: `[2,10,14,null]`},
		{path: `rooms[*].doors[*]`, value: `"it + score"`, read: `rooms`, want: `{"hall":{"doors":[8,9]}}`},
		{path: `rows[*][*]`, value: `"rows[1][0] + 1"`, read: `rows`, want: `[[],[2,2],[2]]`},
		{path: `byPoint[*].value`, value: `"!it"`, read: `byPoint[*].value`, want: `[true,false]`},
		{path: `byName[enemies[0].kind]`, value: `5`, read: `byName.bat`, want: `5`},
		{path: `at`, value: `{"X": "at.y", "Y": "at.x"}`, read: `at`, want: `{"X":1,"Y":0}`},
		{path: `name`, value: `"score + 1"`, read: `name`, want: `"score + 1"`},
		{path: `actors[-1]`, read: `actors[*].hp`, want: `[1,5,7]`},
		{path: `actors[* where type(it) == "bat"]`, read: `actors[*].hp`, want: `[5,null]`},
		{path: `byID[* where it != "two"]`, read: `byID`, want: `{"2":"two"}`},
		{path: `rows[*][*]`, read: `rows`, want: `[[],[],[]]`},
	}
	for _, c := range cases {
		root := newDungeon()
		err := edit(root, c.path, c.value)
		if got, _ := snapshot(t, root, c.read, Limits{}); err != nil || got != c.want {
			t.Errorf("%s = %s: got %s, %v; want %s", c.path, c.value, got, err, c.want)
		}
	}
}

func TestRefusedComputedEditsChangeNothing(t *testing.T) {
	cases := []struct{ path, value, want string }{
		{path: `enemies[*].hp`, value: `1`, want: `enemies[2] is nil`},
		{path: `actors[*].wings`, value: `1`, want: `actors[1] (state.orc) has no field "wings"`},
		{path: `grid[*][*]`, value: `"it * 70"`, want: `grid[1][1]: it is of type uint8, and "it * 70" is 280, which over`},
		{path: `score`, value: `"x"`, want: `is 23.5, which is not a whole number`},
		{path: `x`, value: `"0.0 / 0"`, want: `is NaN, which does not fit`},
		{path: `score`, value: `"scroe + 1"`, want: `as an expression: cannot read scroe`},
		{path: `score`, value: `"name"`, want: `not a number`},
		{path: `empty[*]`, value: `1`, want: `empty is empty`},
		{path: `enemies[* where hp > 99].hp`, value: `1`, want: `none where hp > 99`},
		{path: `enemies[hp > 0].hp`, value: `1`, want: `matches 2 elements`},
		{path: `len(enemies)`, value: `1`, want: `is computed`},
		{path: `len(enemies)`, want: `is computed`},
		{path: `enemies[score]`, want: `has no element "7"`},
		{path: `rows[*][* where it > 9]`, want: `rows[0] is empty`},
	}
	for _, c := range cases {
		root := newDungeon()
		before, _ := snapshot(t, root, "", Limits{})
		err := edit(root, c.path, c.value)
		if after, _ := snapshot(t, root, "", Limits{}); !errorContains(err, c.want) || after != before {
			t.Errorf("%s = %s: got %v, changed: %t\nwant %s", c.path, c.value, err, after != before, c.want)
		}
	}
}

// Reading, listing, setting and deleting through one filter all agree with a plain loop.
func TestFiltersAgreeWithALoop(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		limit := random.IntN(10)
		var list, matched, raised, kept []int
		for range 1 + random.IntN(8) {
			n := random.IntN(10)
			list = append(list, n)
			if n < limit {
				matched = append(matched, n)
				raised = append(raised, n+10)
			} else {
				kept = append(kept, n)
				raised = append(raised, n)
			}
		}
		path := fmt.Sprintf("[* where it < %d]", limit)
		read, readErr := mustPath(path).Query(list)
		targets, targetsErr := mustPath(path).Targets(list)
		agree := fmt.Sprint(read) == fmt.Sprint(matched) && len(targets) == len(matched)
		if readErr != nil || targetsErr != nil || !agree {
			t.Fatalf("%v%s reads as %v, %v, with the targets %v, %v", list, path, read, readErr, targets, targetsErr)
		}
		for value, want := range map[string][]int{`"it + 10"`: raised, "": kept} {
			got := slices.Clone(list)
			err := edit(&got, path, value)
			if !slices.Equal(got, want) || (err != nil) != (len(matched) == 0) {
				t.Fatalf("%v%s = %s gives %v, %v", list, path, value, got, err)
			}
		}
	}
}

func TestCoordinates(t *testing.T) {
	results := map[string]string{
		`x, -x`:           `[23 -24] <nil>`,
		`name, 1`:         `not a number`,
		`x / 0, 1`:        `x / 0 is +Inf, which is no position`,
		`enemies[9].hp,1`: `has no element "9"`,
	}
	for text, want := range results {
		got, err := Coordinates(newDungeon(), text, 2)
		if !errorContains(fmt.Errorf("%v %s", got, fmt.Sprint(err)), want) {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
