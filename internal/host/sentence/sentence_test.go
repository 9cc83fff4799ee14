package sentence

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// sentences has steps, each written as its verb, a space and its fields.
var sentences = map[string]string{
	`input {"key": "d", "duration_ticks": 10}`:                "Hold D for 10 ticks",
	`input {"key": "ctrl+s", "duration_ticks": 1}`:            "Hold ControlLeft+S for 1 tick",
	`input {"key": "Up", "action": "press", "async": true}`:   "Press ArrowUp (async)",
	`type {"text": "a\nb"}`:                                   `Type "a\nb"`,
	`mouse {"text": "Start"}`:                                 `Click the text "Start"`,
	`mouse {"text": "{x}[y]", "nth": 2}`:                      `Click the text "{x}[y]" (nth: 2)`,
	`mouse {"x": 0, "y": 5, "button": "right"}`:               "Click at 0,5 with the right button",
	`mouse {"x": "player.x", "y": 5}`:                         "Move the cursor to player.x,5",
	`mouse {"sprite": "gear", "action": "double_click"}`:      "Double-click the sprite gear",
	`mouse {"button": "left", "duration_ticks": 30}`:          "Click (duration ticks: 30)",
	`drag {"from": "1,2", "to": "3,4"}`:                       "Drag from 1,2 to 3,4 in 10 ticks",
	`touch {"x": 1, "y": 2}`:                                  "Tap at 1,2",
	`touch {"from": "1,2", "to": "3,4"}`:                      "Swipe from 1,2 to 3,4 in 10 ticks",
	`gamepad {"button": "RightBottom"}`:                       "Hold the gamepad's RightBottom for 6 ticks",
	`gamepad {"stick": "left", "x": 1}`:                       "Move the gamepad's left stick (x: 1)",
	`timeline {"events": [{"at": 2, "input": {"key": "A"}}]}`: "Play a timeline of 1 input; at 2, hold A for 6 ticks",
	`step {}`:                                    "Run 1 tick",
	`step {"back": 3}`:                           "Go back 3 ticks",
	`expect {"condition": "score >= 1"}`:         "Expect score >= 1",
	`wait {"condition": "won", "timeout": "5s"}`: "Wait up to 5s until won",
	`set {"path": "name", "value": "Bo"}`:        `Set name to "Bo"`,
	`state {}`:                                   "Read the state",
	`resize {"size": "800x600"}`:                 "Resize the window to 800x600",
	`logs {"since": 4}`:                          "Show what the game has printed (since: 4)",
	`pause {}`:                                   "Stop the game between two ticks",

	`golden {"name": "a", "mask": "0,0,8,8"}`: `Compare the screen with the golden "a" (mask: 0,0,8,8)`,
	`golden {"name": "a", "state": "hp,pos"}`: `Compare hp, pos with the golden "a"`,
}

func TestStepsReadAsSentences(t *testing.T) {
	for step, want := range sentences {
		name, fields, _ := strings.Cut(step, " ")
		members, err := catalog.Members(json.RawMessage(fields))
		if err != nil {
			t.Fatal(err)
		}
		params, err := catalog.Find(name).Decode(members)
		if err != nil {
			t.Fatal(err)
		}
		if got := Of(params); got != want {
			t.Errorf("%s reads %q, want %q", step, got, want)
		}
	}
}

func TestACallFromGoReadsAsItsStepDoes(t *testing.T) {
	if got := Of(rpc.Input{Key: "d"}); got != "Hold D for 6 ticks" {
		t.Errorf("got %q", got)
	}
}

func TestALongSentenceIsCut(t *testing.T) {
	if got := Of(rpc.Type{Text: strings.Repeat("é\x1b", 10_000)}); len(got) > 8*maxRunes || strings.Contains(got, "\x1b") {
		t.Errorf("got %d bytes: %.40q", len(got), got)
	}
}

// Each field of text is set alone, so most of these calls are ones that their verbs refuse.
func TestEveryVerbReadsAsASentenceAndLosesNoField(t *testing.T) {
	for _, verb := range catalog.Verbs() {
		empty, _ := reflect.Zero(verb.Params).Interface().(rpc.Params)
		if got := Of(empty); !unicode.IsUpper([]rune(got)[0]) || strings.ContainsAny(got, "{}[]") {
			t.Errorf("%s reads %q", verb.Name, got)
		}
		for field := range verb.Params.Fields() {
			if field.Type != reflect.TypeFor[string]() || field.Tag.Get("json") == "-" {
				continue
			}
			value := reflect.New(verb.Params).Elem()
			value.FieldByIndex(field.Index).SetString("sample")
			params, _ := value.Interface().(rpc.Params)
			if got := Of(params); !strings.Contains(got, "sample") {
				t.Errorf("%s with %s reads %q", verb.Name, field.Name, got)
			}
		}
	}
}

func TestPatternsNameTheFieldsOfTheirVerbs(t *testing.T) {
	for name, list := range patterns {
		verb := catalog.Find(name)
		if verb == nil || verb.Name != name {
			t.Fatalf("there is no verb %s", name)
		}
		for _, p := range list {
			for _, groups := range place.FindAllStringSubmatch(string(p), -1) {
				i := slices.IndexFunc(verb.Fields, func(f catalog.Field) bool { return f.Name == groups[1] })
				switch {
				case i < 0:
					t.Errorf("%s has no field for %s", name, groups[0])
				case groups[2] == "=" && verb.Fields[i].Enum != nil && !slices.Contains(verb.Fields[i].Enum, groups[3]):
					t.Errorf("%s never fits a call of %s", groups[0], name)
				}
			}
		}
	}
}
