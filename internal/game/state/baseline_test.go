package state

import (
	"slices"
	"testing"
)

func TestChangedFollowsEachElementOfALoop(t *testing.T) {
	type unit struct{ hp int }
	a := &unit{hp: 1}
	b := &unit{hp: 2}
	source := Source{Root: &struct {
		list   []*unit
		named  map[string]*unit
		keyed  map[*unit]*unit
		squads [][]*unit
	}{
		list:   []*unit{a, b},
		named:  map[string]*unit{"a": a, "b": b},
		keyed:  map[*unit]*unit{a: a, b: b},
		squads: [][]*unit{{a}, {b}},
	}}
	for _, text := range []string{
		"any(list, changed(it.hp))",
		"count(list, changed(it)) == 1",
		"count(named, changed(it.hp + 1)) == 1",
		"count(keyed, changed(it.value.hp)) == 1",
		"count(squads, all(it, changed(it.hp))) == 1",
	} {
		c := mustCondition(text)
		for _, want := range []bool{false, false, true} {
			if want {
				b.hp++
			}
			if verdict, err := c.Check(source); err != nil || verdict.Holds != want {
				t.Errorf("%s: got %t (%s), %v; want %t", text, verdict.Holds, verdict.Actual(), err, want)
			}
		}
	}
}

func TestChangedInALoopNamesWhatItCannotRead(t *testing.T) {
	score := 0
	type button struct{ click func() }
	source := Source{Root: &struct{ buttons []button }{[]button{{}, {click: func() { score++ }}}}}
	verdict, err := mustCondition("all(buttons, !changed(it))").Check(source)
	want := []string{"it.click (closure)"}
	if err != nil || !verdict.Holds || !slices.Equal(verdict.Uncompared(), want) {
		t.Errorf("got %t and %q, %v", verdict.Holds, verdict.Uncompared(), err)
	}
}
