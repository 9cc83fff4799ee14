package state

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// recovered reports whether guard has had to catch a panic.
func recovered(err error) bool {
	return err != nil && strings.HasPrefix(err.Error(), "the value cannot be read")
}

// A path that parses is printed as one that means the same, and reads as JSON or fails cleanly.
func FuzzPath(f *testing.F) {
	for _, seed := range []string{"player.pos.x", "items[0].name", `skills["fire ball"]`, `@a\.b.c`, "a['x'][ -1.5 ]", "[`]`]", "é.0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := ParsePath(text)
		if err != nil || len(p.String()) > expr.MaxLength {
			return
		}
		if again, err := ParsePath(p.String()); err != nil || !reflect.DeepEqual(again, p) {
			t.Errorf("%#v is printed as %s, which gives %#v, %v", p, p, again, err)
		}
		if data, _, err := p.Snapshot(newWorld(), Limits{}); recovered(err) || err == nil && !json.Valid(data) {
			t.Errorf("got %s, %v", data, err)
		}
	})
}

// A condition that parses can be checked without a panic, and its negation gives the other answer.
func FuzzCondition(f *testing.F) {
	for _, seed := range []string{
		`len(items) == 0 && items[0].name == "key"`, "any(items, it.count < 5) || !changed(player)", "abs(-player.hp % 3) >= 0x1p2", `contains(skills, 'a')`,
		`event("died", 5) == text("x")`, `state:a:b\.c == {"x": [1]}`, "custom:exists:id=ok.found != null", "count(items, true) / 1e9 < .5",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := ParseCondition(text)
		if err != nil {
			return
		}
		source := Source{Root: newWorld(), Custom: func(_, request string) (string, error) { return request, nil }}
		verdict, err := c.Check(source)
		if recovered(err) || err == nil && verdict.Actual() == "" {
			t.Errorf("got %+v, %v", verdict, err)
		}
		negated, parseErr := ParseCondition("!(" + text + ")")
		if err != nil || verdict.Missing() != nil || parseErr != nil {
			return
		}
		if other, err := negated.Check(source); err != nil || other.Holds == verdict.Holds {
			t.Errorf("it gives %t, and its negation %t, %v", verdict.Holds, other.Holds, err)
		}
	})
}
