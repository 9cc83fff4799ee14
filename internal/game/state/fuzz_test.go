package state

import (
	"encoding/json"
	"reflect"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// A path that parses is printed as one that means the same, and reads as JSON or fails cleanly.
func FuzzPath(f *testing.F) {
	f.Add("player.pos.x")
	f.Add("items[0].name")
	f.Add(`skills["fire ball"]`)
	f.Add(`@a\.b.c`)
	f.Add("a['x'][ -1.5 ]")
	f.Add("[`]`]")
	f.Add("é.0")
	f.Add(`enemies[hp > grid[-1][len(empty)]].kind`)
	f.Add(`enemies[* where it != nil].hp`)
	f.Add(`type(scene)`)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePath(text)
		if err != nil || len(p.String()) > expr.MaxLength {
			return
		}
		again, err := ParsePath(p.String())
		if err != nil || !reflect.DeepEqual(again, p) {
			t.Errorf("%#v is printed as %s, which gives %#v, %v", p, p, again, err)
		}
		data, _, err := p.Snapshot(newWorld(), Limits{})
		if isRecoveredPanic(err) {
			t.Error(err)
		}
		if err == nil && !json.Valid(data) {
			t.Errorf("got %s, which is not JSON", data)
		}
	})
}

// A condition that parses can be checked without a panic, and its negation gives the other answer.
func FuzzCondition(f *testing.F) {
	f.Add(`len(items) == 0 && items[0].name == "key"`)
	f.Add(`any(items, it.count < 5) || !changed(player)`)
	f.Add(`abs(-player.hp % 3) >= 0x1p2`)
	f.Add(`contains(skills, 'a')`)
	f.Add(`event("died", 5) == text("x")`)
	f.Add(`state:a:b\.c == {"x": [1]}`)
	f.Add(`custom:exists:id=ok.found != null`)
	f.Add(`count(items, true) / 1e9 < .5`)
	echo := func(_, request string) (string, error) { return request, nil }
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ParseCondition(text)
		if err != nil {
			return
		}
		source := Source{Root: newWorld(), Custom: echo}
		verdict, err := c.Check(source)
		if isRecoveredPanic(err) {
			t.Error(err)
		}
		if err != nil {
			return
		}
		if verdict.Actual() == "" {
			t.Errorf("%+v does not say what was found", verdict)
		}

		// An absent path makes both false, and the prefixed forms cannot be negated.
		negated, err := ParseCondition("!(" + text + ")")
		if err != nil || verdict.Missing() != nil {
			return
		}
		other, err := negated.Check(source)
		if err != nil || other.Holds == verdict.Holds {
			t.Errorf("it gives %t, and its negation %t, %v", verdict.Holds, other.Holds, err)
		}
	})
}
