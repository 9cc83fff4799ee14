package statetree

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

func TestLabelsInATree(t *testing.T) {
	long := strings.Repeat("x", treeWidth)
	value := `{"mode":1,"stack":[{"$more":2},{"$more":3}],"scene":{"name":"` + long + `","next":{"n":2}}}`
	labels := Labels{
		Types:     map[string]string{"stack[0]": "a.Menu", "stack[1]": "a.Map", "scene": "a.Title", "scene.next": "a.Play"},
		Constants: map[string]string{"mode": "Playing", "main.level": "Cave"},
	}
	lines := labels.Lines(json.RawMessage(value), map[string]json.RawMessage{"main": json.RawMessage(`{"level":2}`)})
	want := `mode: 1 (Playing)
stack: [a.Menu …, a.Map …]
scene: a.Title
  name: "` + long + `"
  next: a.Play {n: 2}
main (package):
  level: 2 (Cave)`
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestLabelsUnderAPath(t *testing.T) {
	labels := Labels{
		Types: map[string]string{"all": "a.Actors", "all[7]": "a.Bat"},
		At:    expr.Path{}.Child("all"),
		Keys:  []string{"7"},
	}
	got := strings.Join(labels.Lines(json.RawMessage(`[{"hp":1}]`), nil), "\n")
	if got != "(a.Actors)\n[0]: a.Bat {hp: 1}" {
		t.Errorf("got %s", got)
	}
}

func TestAFoldedValueNamesItsTypeOnce(t *testing.T) {
	labels := Labels{Types: map[string]string{"face": "font.Face"}}
	got := labels.Lines(json.RawMessage(`{"face":{"$folded":"font.Face"}}`), nil)
	if got[0] != "face: <font.Face …>" {
		t.Errorf("got %s", got)
	}
}
