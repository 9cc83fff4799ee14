package script

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// seedSteps are where the fuzzer starts from, each as the only step of a script.
var seedSteps = []string{
	`{"input": {"key": "Ctrl+S", "duration_ticks": 10.0}}`,
	`{"mouse": {"x": 1, "button": 0}}`,
	`{"touch": {"from": "1,2", "to": [3, 4]}}`,
	`{"repeat": {"times": 2, "commands": [{"wait": {"changed": "a.b", "timeout": "1s"}},]}}`,
	`{"gamepad": {"stick": "left", "x": -1}}`,
	`{"timeline": {"events": [{"at": 1, "type": {"text": "a\r\n"}}]}}`,
	`{"golden": {"name": "a.png", "mask": ["0,0,1x1"]}}`,
	`{"state": {"path": "a", "fields": "b,c", "where": "d < 1"}}`,
	`{"set": {"path": "a", "value": {"b": null}}}`,
	`{"resize": {"size": "8x6"}}`,
	`{"rewind": {"to": 5}}`,
	`{"frames": {"output": "a.gif"}}`,
	`{"watch": {"path": ["a"], "every": 2}}`,
	`{"desktop": {"monitor": "8x6"}}`,
}

// FuzzParse checks that any text is either refused with a position, or gives steps that the game would read as the
// parser did.
func FuzzParse(f *testing.F) {
	f.Add(`{
		"version": "1.0",
		"launch": {"target": ".", "seed": 7, "env": {"A": "b"}, "size": "9x9", "desktop": {"scale": 2}},
		"commands": [/* c */]
	}`)
	f.Add("\xff\xfe{\x00}\x00") // This is {} in UTF-16.
	for _, step := range seedSteps {
		f.Add(`{"commands": [` + step + "]} // c")
	}
	position := regexp.MustCompile(`^f:[1-9]\d*:[1-9]\d*: \S`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("f", []byte(text))
		if err == nil {
			checkRoundTrips(t, s.steps)
		} else if !position.MatchString(err.Error()) {
			t.Errorf("the error has no position: %v", err)
		}
	})
}

// checkRoundTrips checks that the parameters of each step, at any depth, can be sent to a game, and that sending
// what arrives changes it no further.
func checkRoundTrips(t *testing.T, steps []step) {
	t.Helper()
	for _, s := range steps {
		checkRoundTrips(t, s.body)
		if s.params == nil {
			continue
		}
		once, err := roundTrip(s.params)
		if err != nil {
			t.Fatalf("%#v cannot be sent: %v", s.params, err)
		}
		twice, err := roundTrip(once)
		if err != nil {
			t.Fatalf("%#v arrives as %#v, which cannot be sent: %v", s.params, once, err)
		}
		if !reflect.DeepEqual(once, twice) {
			t.Errorf("%#v arrives as %#v, and then as %#v", s.params, once, twice)
		}
	}
}

// roundTrip encodes parameters as a client does, and decodes them as a game does.
func roundTrip(params catalog.Params) (catalog.Params, error) {
	verb := catalog.Of(params)
	fields, err := verb.Encode(params)
	if err != nil {
		return nil, fmt.Errorf("encoding: %w", err)
	}
	object, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	members, err := catalog.Members(object)
	if err != nil {
		return nil, err
	}
	return verb.Decode(members)
}
