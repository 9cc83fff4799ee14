package script

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// A script is refused with a position, or else the game would read each of its steps as the script did.
func FuzzParse(f *testing.F) {
	f.Add(`{"version": "1.0", "launch": {"target": ".", "seed": 7, "env": {"A": "b"}, "size": "9x9", "desktop": {"scale": 2}}, "commands": [/* c */]}`)
	f.Add("\xff\xfe{\x00}\x00")
	for _, step := range []string{
		`{"input": {"key": "Ctrl+S", "duration_ticks": 10.0}}`, `{"mouse": {"x": 1, "button": 0}}`, `{"touch": {"from": "1,2", "to": [3, 4]}}`,
		`{"repeat": {"times": 2, "commands": [{"wait": {"changed": "a.b", "timeout": "1s"}},]}}`, `{"gamepad": {"stick": "left", "x": -1}}`,
		`{"timeline": {"events": [{"at": 1, "type": {"text": "a\r\n"}}]}}`, `{"golden": {"name": "a.png", "mask": ["0,0,1x1"]}}`,
		`{"state": {"path": "a", "fields": "b,c", "where": "d < 1"}}`, `{"set": {"path": "a", "value": {"b": null}}}`, `{"resize": {"size": "8x6"}}`,
		`{"rewind": {"to": 5}}`, `{"frames": {"output": "a.gif"}}`, `{"watch": {"path": ["a"], "every": 2}}`, `{"desktop": {"monitor": "8x6"}}`,
	} {
		f.Add(`{"commands": [` + step + "]} // c")
	}
	position := regexp.MustCompile(`^f:[1-9]\d*:[1-9]\d*: \S`)
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse("f", []byte(text))
		if err != nil {
			if !position.MatchString(err.Error()) {
				t.Errorf("the error has no position: %v", err)
			}
			return
		}
		for steps := s.steps; len(steps) > 0; steps = append(steps[1:], steps[0].body...) {
			if params := steps[0].params; params != nil {
				once, err := overTheWire(params)
				twice, _ := overTheWire(once)
				if err != nil || !reflect.DeepEqual(once, twice) {
					t.Errorf("%#v arrives as %#v, %v", params, once, err)
				}
			}
		}
	})
}

func overTheWire(params catalog.Params) (catalog.Params, error) {
	if params == nil {
		return nil, nil
	}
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
