package statetree

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestMarkersOnOneLine(t *testing.T) {
	tests := map[string]string{
		`{"a":1,"$more":2}`:         "{a: 1, … 2 more}",
		`[1,{"$more":2}]`:           "[1, … 2 more]",
		`[{"$more":2}]`:             "[…]",
		`[{"$more":2},{"$more":2}]`: "[…, …]",
		`{"x":{"$float":"NaN"}}`:    "{x: <NaN>}",
		`{"x":{"$cycle":"player"}}`: "{x: <cycle player>}",
	}
	for value, want := range tests {
		if got := inlineText(json.RawMessage(value)); got != want {
			t.Errorf("%s is rendered as %s, want %s", value, got, want)
		}
	}
}

func TestATreeOpensOnlyWhatIsTooLongForALine(t *testing.T) {
	long := `"` + strings.Repeat("x", treeWidth) + `"`
	value := json.RawMessage(`{"pos":{"x":1},"names":[` + long + `,{"$more":3}]}`)
	packages := map[string]json.RawMessage{
		"main":  json.RawMessage(`{"score":2}`),
		"audio": json.RawMessage(`{"muted":true}`),
	}
	got := strings.Join(Lines(value, packages), "\n")
	want := strings.Join([]string{
		"pos: {x: 1}",
		"names:",
		"  [0]: " + long,
		"  … 3 more",
		"main (package):",
		"  score: 2",
		"audio (package):",
		"  muted: true",
	}, "\n")
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
