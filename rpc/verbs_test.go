package rpc

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// decodeCall decodes and checks a call that is written as a verb, a space and a JSON object.
func decodeCall(t *testing.T, call string) (Params, error) {
	t.Helper()
	name, object, _ := strings.Cut(call, " ")
	members, err := catalog.Members(json.RawMessage(object))
	if err != nil {
		t.Fatalf("%s: %v", call, err)
	}
	return catalog.Find(name).Decode(members)
}

// canonicalForms maps calls to the parameters that their handlers are to get.
var canonicalForms = map[string]Params{
	`input {"key":"ctrl+s"}`: Input{Key: "KeyControlLeft+KeyS", Action: Hold, DurationTicks: 6},
	`type {"text":"a\r\nb"}`: Type{Text: "a\nb"},

	`mouse {"y":2}`:                    Mouse{Action: Position, X: new(0), Y: new(2), DurationTicks: 6},
	`mouse {"button":2}`:               Mouse{Action: Hold, Button: "MouseButtonRight", DurationTicks: 6},
	`mouse {"text":" Go "}`:            Mouse{Action: Hold, Button: "MouseButtonLeft", DurationTicks: 6, Text: "Go"},
	`mouse {"action":"double_click"}`:  Mouse{Action: DoubleClick, Button: "MouseButtonLeft", DurationTicks: 6},
	`drag {"from":"0,0","to":[0,0]}`:   Drag{From: &Point{}, To: &Point{}, Ticks: 10, Button: "MouseButtonLeft"},
	`touch {"x":1,"y":2,"ticks":3}`:    Touch{Action: Tap, From: &Point{X: 1, Y: 2}, Ticks: 3, DurationTicks: 3},
	`touch {"from":"0,0","to":"0,0"}`:  Touch{Action: Swipe, From: &Point{}, To: &Point{}, Ticks: 10},
	`gamepad {"button":"RightBottom"}`: Gamepad{Action: Hold, Button: "RightBottom", DurationTicks: 6},
	`gamepad {"stick":"left","x":1}`:   Gamepad{Action: Press, Stick: "left", X: 1},
	`gamepad {"name":"Two"}`:           Gamepad{Action: Connect, Name: "Two"},
	`resize {"size":"800X600"}`:        Resize{Width: 800, Height: 600},

	`state {}`:                    State{Tree: true, Depth: 3, Limit: 20},
	`state {"fields":"hp, x"}`:    State{Fields: []string{"hp", "x"}},
	`wait {"changed":"level"}`:    Wait{Condition: "changed(level)"},
	`watch {"path":"x"}`:          Watch{Path: []string{"x"}, Ticks: 60, Every: 1},
	`checkpoint {"name":"inf"}`:   Checkpoint{Name: "inf"},
	`frames {}`:                   Frames{Action: "status"},
	`frames {"output":"a.GIF"}`:   Frames{Action: "save", Output: "a.GIF"},
	`golden {"name":"a.png.PNG"}`: Golden{Name: "a"},
	`profile {}`:                  Profile{Kind: "cpu", Output: "cpu.pprof", Ticks: 600},
	`profile {"kind":"trace"}`:    Profile{Kind: "trace", Output: "trace.json"},
}

func TestChecksGiveParametersTheirCanonicalForm(t *testing.T) {
	for call, want := range canonicalForms {
		got, err := decodeCall(t, call)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v and %v, want %+v", call, got, err, want)
		}
	}
}

// The caller checks parameters and the game checks them again, so a second check must accept
// what the first made, and change nothing.
func TestCheckingAgainChangesNothing(t *testing.T) {
	for call, params := range canonicalForms {
		verb := catalog.Of(params)
		once, err := verb.Prepared(params)
		if err != nil {
			t.Fatalf("%s: %v", call, err)
		}
		twice, err := verb.Prepared(once)
		if err != nil || !reflect.DeepEqual(twice, once) {
			t.Errorf("%s: %+v became %+v and %v", call, once, twice, err)
		}
	}
}

func TestChecksNameTheFieldAtFault(t *testing.T) {
	tests := []struct{ call, field, message string }{
		{`input {"key":"Spcae"}`, "key", `did you mean "Space"?`},
		{`type {"text":"a\n","at_once":true}`, "text", "U+000A cannot be typed"},
		{`mouse {}`, "x", "needs x and y, or a button, or text"},
		{`mouse {"action":"press"}`, "action", "needs a button"},
		{`mouse {"action":"position","button":"left"}`, "button", "takes no button"},
		{`mouse {"action":"reset","dx":1}`, "x", "takes no position"},
		{`mouse {"x":1,"dx":1}`, "dx", "but not both"},
		{`mouse {"dx":1,"sub_x":0.5}`, "sub_x", "go with x and y"},
		{`mouse {"x":1,"sub_y":-1}`, "sub_x", "between -1 and 1"},
		{`mouse {"x":1,"text":"Go"}`, "text", "does not go with another"},
		{`mouse {"x":1,"nth":2}`, "text", "go with text"},
		{`mouse {"x":1,"force":true}`, "text", "go with text, sprite or image"},
		{`mouse {"text":"Go","sprite":"gear"}`, "sprite", "only one of"},
		{`touch {"sprite":"gear","scroll":true,"async":true}`, "scroll", "does not go with async"},
		{`mouse {"text":"a\nb"}`, "text", "part of one line"},
		{`drag {"from":"1,2","to":"3"}`, "to", "a point is two whole numbers"},
		{`touch {"x":1}`, "x", "both x and y"},
		{`touch {}`, "action", "touch tap needs x and y"},
		{`touch {"action":"swipe","from":"1,2"}`, "to", "needs to"},
		{`gamepad {}`, "action", "takes one button, axis or stick"},
		{`gamepad {"action":"connect","button":1}`, "action", "takes no button"},
		{`gamepad {"buttons":4}`, "buttons", "go together"},
		{`gamepad {"button":1,"name":"Two"}`, "action", "are for the action connect"},
		{`gamepad {"sdl_id":"AB"}`, "sdl_id", "32 hexadecimal digits"},
		{`gamepad {"stick":"left","value":1}`, "value", "x and y are for a stick"},
		{`gamepad {"stick":"left","y":2}`, "x", "from -1 to 1"},
		{`gamepad {"axis":0}`, "axis", "needs a value"},
		{`gamepad {"button":1,"value":-0.5}`, "value", "from 0 to 1 for a button"},
		{`gamepad {"button":32}`, "button", "unknown gamepad button"},
		{`desktop {"async":true}`, "size", "needs something to set"},
		{`desktop {"monitor":"wide"}`, "monitor", "WIDTHxHEIGHT"},
		{`resize {"size":"1x1","width":1}`, "size", "or else a width and a height"},
		{`resize {"width":800}`, "width", `not "800x0"`},
		{`drop {"path":[""]}`, "path", "needs a file or folder"},
		{`delay {"ms":1,"ticks":1}`, "ticks", "but not both"},
		{`speed {"factor":0}`, "factor", "from 0.001 to 1000000"},
		{`wait {}`, "changed", "takes a condition"},
		{`watch {"path":"x","ticks":100001}`, "ticks", "100000 samples"},
		{`state {"find":"hp","stats":true}`, "find", "does not go with"},
		{`state {"name":"a","path":"@b.x"}`, "path", "each pick an exporter"},
		{`set {"path":"x"}`, "value", "needs a value"},
		{`set {"path":"x","value":1,"delete":true}`, "delete", "takes no value"},
		{`checkpoint {"name":"12"}`, "name", "would take for a tick"},
		{`screenshot {"scale":257}`, "scale", "at most 256"},
		{`golden {"name":"../a"}`, "name", "must stay inside dir"},
		{`video {"output":"a.avi"}`, "output", "must end in .gif"},
		{`frames {"action":"stop","every":2}`, "every", "is for the action start or save, not stop"},
		{`timeline {"events":[{"at":0,"step":{}}]}`, "step", `event 1: "step" is not an input`},
		{`timeline {"events":[{"at":0,"at":1}]}`, "", `must have "at" and one input`},
		{`timeline {"ticks":5,"events":[{"wheel":{},"at":5}]}`, "at", "event 1: at is 5"},
	}
	for _, test := range tests {
		_, err := decodeCall(t, test.call)
		var got *catalog.FieldError
		if !errors.As(err, &got) || got.Field != test.field || !strings.Contains(got.Message, test.message) {
			t.Errorf("%s gives %#v, want %q about the field %q", test.call, err, test.message, test.field)
		}
	}
}

func TestAnErrorInATimelineHasThePathToItsField(t *testing.T) {
	_, err := decodeCall(t, `timeline {"events":[{"at":0,"wheel":{}},{"at":1,"Input":{"key":"?"}}]}`)
	var got *catalog.FieldError
	if !errors.As(err, &got) || got.Field != "key" || !slices.Equal(got.Outer, []string{"events", "1", "Input"}) {
		t.Errorf("got %#v", err)
	}
}

func TestPathsAreResolvedInTheCallersFolder(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("EBIPILOT_UPDATE", "1")
	in := func(name string) string { return filepath.Join(dir, name) }
	const separator = string(filepath.Separator)
	dropped := []string{"a"}
	tests := []struct{ given, want Params }{
		{Screenshot{Output: "a.png"}, Screenshot{Output: in("a.png")}},
		{Screenshot{Output: "shots/"}, Screenshot{Output: in("shots") + separator}},
		{Screenshot{}, Screenshot{Output: dir + separator}},
		{Screenshot{Base64: true}, Screenshot{Base64: true}},
		{Audio{}, Audio{}},
		{Drop{Path: dropped}, Drop{Path: []string{in("a")}}},
		{Golden{Name: "a"}, Golden{Name: "a", Dir: in("testdata"), Results: in("ebipilot-results"), Update: true}},
	}
	for _, test := range tests {
		got, err := catalog.Of(test.given).Prepared(test.given)
		if err != nil || !reflect.DeepEqual(got, test.want) {
			t.Errorf("%#v gives %+v and %v, want %+v", test.given, got, err, test.want)
		}
	}
	if dropped[0] != "a" {
		t.Errorf("the caller's list has become %q", dropped)
	}
}

func TestCSVKeepsQuotesOnlyOnWhatCouldBeAFormula(t *testing.T) {
	values := map[string]json.RawMessage{
		"formula": json.RawMessage(`"=1+1"`),
		"name":    json.RawMessage(`"bat"`),
		"x":       json.RawMessage(`-1`),
	}
	result := WatchResult{Paths: slices.Sorted(maps.Keys(values)), Samples: []Sample{{Tick: 3, Values: values}}}
	got := watchText(Watch{Format: "csv"}, result)
	if want := "tick,formula,name,x\n" + `3,"""=1+1""",bat,-1`; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
