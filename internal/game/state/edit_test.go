package state

import (
	"encoding/json"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// editable is a world with more types to write to.
type editable struct {
	*world
	small  int8
	byte   uint8
	delay  time.Duration
	byKind map[string]enemy
	fresh  map[int]string
	blank  any
	shape  error
}

func newEditable() *editable {
	// The zero fields are named because otherwise only reflection uses them.
	return &editable{
		world:  newWorld(),
		small:  0,
		byte:   0,
		delay:  0,
		byKind: map[string]enemy{"bat": {hp: 1, kind: "bat"}},
		fresh:  nil,
		blank:  nil,
		shape:  nil,
	}
}

// The tests write an edit as a path and a change: "=JSON" to set, "+JSON" to append, or
// "-" to delete.
func splitEdit(edit string) (path, change string) {
	i := strings.IndexAny(edit, "=+")
	if i < 0 {
		i = strings.LastIndex(edit, "-")
	}
	return edit[:i], edit[i:]
}

func applyEdit(root any, edit string) error {
	text, change := splitEdit(edit)
	path := mustPath(text)
	value := json.RawMessage(change[1:])
	switch change[0] {
	case '=':
		return path.Set(root, value)
	case '+':
		return path.Append(root, value)
	default:
		return path.Delete(root)
	}
}

// acceptedEdits maps an edit to a condition that holds after it.
var acceptedEdits = map[string]string{
	`score=10.0`:                       `score == 10`,
	`={"small": -128, "name": "x"}`:    `small == -128 && name == "x" && score == 7`,
	`odd[2]=18446744073709551614`:      `odd[2] == 18446744073709551614`,
	`enemies[0]={"hp": 1}`:             `enemies[0].hp == 1 && enemies[0].kind == "bat"`,
	`enemies[1]=null`:                  `enemies[1] == nil`,
	`none={"kind": "new"}`:             `none.kind == "new"`,
	`scene.hp=2`:                       `scene.hp == 2`,
	`scene={"kind": "k"}`:              `scene.hp == 9 && scene.kind == "k"`,
	`byKind.bat.hp=5`:                  `byKind.bat.hp == 5 && byKind.bat.kind == "bat"`,
	`byKind={"orc": {"hp": 2}}`:        `byKind.orc.hp == 2 && len(byKind) == 2`,
	`fresh[3]="three"`:                 `fresh[3] == "three"`,
	`byTile[0].key.hp=50`:              `any(byTile, it.key.hp == 50) && len(byTile) == 2`,
	`byPoint[0].value=true`:            `all(byPoint, it.value)`,
	`grid[1]=[8, 9]`:                   `grid[1][1] == 9 && grid[0][0] == 1`,
	`empty=[1, 2]`:                     `len(empty) == 2`,
	`count=9`:                          `count == 9`,
	`delay="1.5s"`:                     `delay == 1500000000`,
	`when="2001-02-03T04:05:06Z"`:      `when == "2001-02-03T04:05:06Z"`,
	`blank={"a": [1, 2.5]}`:            `blank.a[0] == 1`,
	`tagged={"hit_points": 1, "id":2}`: `tagged.HitPoints == 1 && tagged.ID == 2`,
	`enemies+{"hp": 4}`:                `len(enemies) == 4 && enemies[3].hp == 4`,
	`enemies[0]-`:                      `len(enemies) == 2 && enemies[0].kind == "orc"`,
	`byID[10]-`:                        `len(byID) == 2 && !contains(byID, 10)`,
	`byPoint[0]-`:                      `len(byPoint) == 1 && byPoint[0].key.X == 2`,
}

// refusedEdits maps an edit to a part of its error.
var refusedEdits = map[string]string{
	`small=128`:                    `it is of type int8, and 128 overflows that`,
	`byte=-1`:                      `overflows`,
	`speed=1e39`:                   `overflows`,
	`score=1e30`:                   `overflows`,
	`score=1.5`:                    `is not a whole number`,
	`score="7"`:                    `"7" does not fit that`,
	`score=null`:                   `does not fit`,
	`scene=5`:                      `it is of type state.enemy`,
	`shape={}`:                     `does not say which type`,
	`grid[0]=[1]`:                  `has another length`,
	`mu={"state": 1}`:              `does not fit`,
	`={"name": "x", "small": 999}`: `cannot set small`,
	`={"name": "x", "zcore": 1}`:   `did you mean "score"?`,
	`fresh={"1": "a", "x": "b"}`:   `has no key "x"`,
	`byKind.orc.hp=1`:              `has no key "orc"`,
	`none.hp=1`:                    `none is nil`,
	`enemies[9]=null`:              `has no element "9"`,
	`byPoint[0].key.X=1`:           `only the value`,
	`enemies+{"hp": "x"}`:          `cannot set enemies[3].hp`,
	`grid+[1, 2]`:                  `not a slice`,
	`score-`:                       `not a slice or a map`,
	`byID[99]-`:                    `has no key "99"`,
}

func TestAcceptedEdits(t *testing.T) {
	for edit, condition := range acceptedEdits {
		root := newEditable()
		if err := applyEdit(root, edit); err != nil {
			t.Errorf("%s: %v", edit, err)
			continue
		}
		verdict, err := mustCondition(condition).Check(Source{Root: root})
		if !verdict.Holds {
			t.Errorf("after %s: %s, %v", edit, verdict.Actual(), err)
		}
	}
}

func TestRefusedEdits(t *testing.T) {
	for edit, want := range refusedEdits {
		if err := applyEdit(newEditable(), edit); !errorContains(err, want) {
			t.Errorf("%s: got %v, want %s", edit, err, want)
		}
	}
}

// A game may give RunGame a struct by value. What that points to can be changed.
func TestEditsThroughACopy(t *testing.T) {
	type wrapper struct {
		*image.Point
		own    int
		list   []int
		byName map[string]int
	}
	root := wrapper{
		Point:  &image.Point{},
		own:    0,
		list:   []int{0},
		byName: map[string]int{"old": 0},
	}
	for _, edit := range []string{"X=1", `Point={"Y": 2}`, "list[0]=3", "byName.new=4", "byName.old-"} {
		if err := applyEdit(root, edit); err != nil {
			t.Errorf("%s: %v", edit, err)
		}
	}
	const want = `{"Point":{"X":1,"Y":2},"own":0,"list":[3],"byName":{"new":4}}`
	if got, _ := snapshot(t, root, "", Limits{}); got != want {
		t.Errorf("got %s", got)
	}
	for _, edit := range []string{"own=1", "list+1", "list[0]-", "byName=null", "={}"} {
		if err := applyEdit(root, edit); !errorContains(err, "a copy") {
			t.Errorf("%s gave %v", edit, err)
		}
	}
}

// Any path of the tables above, with any of their changes, is either written or left alone.
func TestRefusedEditChangesNothing(t *testing.T) {
	var paths, changes []string
	for _, table := range []map[string]string{acceptedEdits, refusedEdits} {
		for _, edit := range slices.Sorted(maps.Keys(table)) {
			path, change := splitEdit(edit)
			paths = append(paths, path)
			changes = append(changes, change)
		}
	}
	random := rand.New(rand.NewPCG(13, 14))
	var root *editable
	refused := 0
	for i := range 3000 {
		// Accepted edits pile up for a while, and then the game starts afresh.
		if i%20 == 0 {
			root = newEditable()
		}
		edit := paths[random.IntN(len(paths))] + changes[random.IntN(len(changes))]
		before, _ := snapshot(t, root, "", Limits{})
		err := applyEdit(root, edit)
		if err == nil {
			continue
		}
		refused++
		after, _ := snapshot(t, root, "", Limits{})
		if after != before || isRecoveredPanic(err) {
			t.Fatalf("%s gave %v, and\n%s became\n%s", edit, err, before, after)
		}
	}
	if refused < 1000 || refused > 2900 {
		t.Errorf("%d of 3000 edits were refused, so one side went untested", refused)
	}
}
