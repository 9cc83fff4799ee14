package script

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	validator "github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

const plainScript = `{
  "version": "1.0",
  "commands": [
    {"input": {"key": "KeyA", "action": "press"}},
    {"repeat": {"times": 2, "commands": [{"mouse": {"x": 0, "y": 5, "button": "MouseButtonRight", "duration_ticks": 20}}]}},
    {"custom": {"name": "say", "request": "a // b /* é */ [[["}},
    {"wait": {"condition": "x > 1", "timeout": "1.5s"}}
  ]
}
`

// flatten returns the parameters of the steps in the order that they run.
func flatten(steps []step) (params []catalog.Params) {
	for _, s := range steps {
		if s.params != nil {
			params = append(params, s.params)
		}
		for range s.times {
			params = append(params, flatten(s.body)...)
		}
	}
	return params
}

func mustParse(t *testing.T, text string) []catalog.Params {
	t.Helper()
	s, err := Parse("s.json", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return flatten(s.steps)
}

func TestSpellingsOfOneScript(t *testing.T) {
	want := mustParse(t, plainScript)
	click := rpc.Mouse{Action: rpc.Hold, X: new(0), Y: new(5), Button: "MouseButtonRight", DurationTicks: 20}
	if len(want) != 5 || !reflect.DeepEqual(want[2], click) {
		t.Fatalf("got %+v", want)
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plainScript) }
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(plainScript)
		return text
	}
	for name, text := range map[string]string{
		"a BOM and CRLF":  "\ufeff" + replace("\n", "\r\n"),
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"comments":        "// \"see\" [this\r" + replace(`"key":`, `/* { */ "key": // which`+"\n") + "// the end",
		"trailing commas": replace("}}\n", "},},\n", "]\n", "],\n"),
		"letter case":     replace("KeyA", "a", "press", "PRESS", "MouseButtonRight", "right", `"mouse"`, `"Mouse"`, "duration_ticks", "Duration-Ticks"),
		"numbers":         replace(`"1.0"`, "1.0", ": 20", ": 2e1", ": 2,", ": 2.0,", "1.5s", "1500ms"),
		"spacing":         replace("\n", "", "  ", "\t", `"KeyA"`, `" KeyA "`, `"press"`, `" press "`, "1.5s", "1.5 s"),
		"no version":      replace(`"version": "1.0",`, `"$schema": "x",`),
		"absent and null": replace(`"x": 0,`, "", `"press"`, `"press", "async": null`),
		"the CLI's name":  replace(`"wait"`, `"wait-for"`),
	} {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	step := func(text string) string { return "{\"commands\": [\n" + text + "\n]}" }
	for text, want := range map[string]string{
		``:                                     `1:1: the script is empty`,
		`[]`:                                   `1:1: a script must be an object`,
		`{}`:                                   `1:1: a script needs "commands"`,
		`{"comands": []}`:                      `1:2: a script has no field "comands"; did you mean "commands"?`,
		`{"commands": [], "commands": []}`:     `1:18: commands is given twice`,
		`{"version": "2.0", "steps": []}`:      `1:13: this ebipilot reads scripts of version "1.0", not "2.0"`,
		`{"commands": [`:                       `1:15: the script ends too soon`,
		`{"commands": []} {}`:                  `1:18: invalid character '{' after top-level value`,
		`{“commands”: []}`:                     `1:2: invalid character`,
		"{\"commands\": [\"caf\xe9\"]}":        `1:19: this is not UTF-8 text`,
		strings.Repeat("[", 1e6):               `1:201: the script is nested more than 200 levels deep`,
		`{"launch": {}, "commands": []}`:       `1:12: launch needs "target"`,
		step(`{"ping": {}} {"ping": {}}`):      `2:14: invalid character '{' after array value (expecting ',' or ']'); is a comma missing before it?`,
		step(`{}`):                             `2:1: a step needs a verb`,
		step(`"ping"`):                         `2:1: a step must be an object`,
		step(`{"inptu": {}}`):                  `2:2: unknown step "inptu"; did you mean "input"?`,
		step(`{"ping": {}, "pause": {}}`):      `2:14: a step has one verb, but this has "ping" and "pause"`,
		step(`{"input": "A"}`):                 `2:11: the value of input must be an object`,
		step(`{"input": {}}`):                  `2:11: key is required`,
		step(`/* é */{"input": {"key": "?"}}`): `2:26: unknown key "?"`,
		step(`{"step": {"ticks": 1.5}}`):       `2:20: ticks must be a whole number, not 1.5`,
		step(`{"step": {"ticks": "1"}}`):       `2:20: ticks must be a whole number, not "1"`,
		step(`{"step": {"ticks": -1}}`):        `2:20: ticks must be at least 0, but is -1`,
		step(`{"step": {"tick": 1}}`):          `2:11: step has no field "tick"; did you mean "ticks"?`,
		step(`{"mouse": {"exact": true}}`):     `2:12: mouse has no field "exact"`,
		step(`{"repeat": {"commands": []}}`):   `2:12: repeat needs "times"`,

		step(`{"step": {"ticks": 1, "Ticks": 2}}`):                             `2:23: ticks is given twice`,
		step(`{"mouse": {"action": "position", "button": "left"}}`):            `2:44: mouse position takes no button`,
		step(`{"wait": {"condition": "x > 1", "timeout": 5}}`):                 `2:44: timeout must be a duration with its unit`,
		step(`{"expect": {"condition": "x = 1"}}`):                             `2:26: bad condition`,
		step(`{"repeat": {"times": 0, "commands": [{"bogus": {}}]}}`):          `2:39: unknown step "bogus"`,
		step(`{"timeline": {"events": [{"at": 1, "input": {"key": "?"}}]}}`):   `2:53: event 1: unknown key "?"`,
		step(`{"timeline": {"events": [{"at": 1, "step": {}}]}}`):              `2:36: event 1: "step" is not an input`,
		step(`{"timeline": {"events": [{"wheel": {}}]}}`):                      `2:26: event 1: it must have "at" and one input`,
		step(`{"timeline": {"ticks": 5, "events": [{"at": 5, "wheel": {}}]}}`): `2:45: event 1: at is 5`,
		step(`{"drag": {"from": "1", "to": "2,2"}}`):                           `2:19: a point is two whole numbers`,
		step(`{"gamepad": {"axis": "0"}}`):                                     `2:22: an axis needs a value`,
		step(`{"type": {"text": "\u0007"}}`):                                   `2:19: U+0007 cannot be typed`,
		step(`{"set": {"path": "x"}}`):                                         `2:9: set needs a value`,
		`{"launch": {"target": ".", "args": "a b"}, "commands": []}`:           `1:36: args must be a list of strings`,
	} {
		_, err := Parse("s.json", []byte(text))
		if err == nil || !strings.HasPrefix(err.Error(), "s.json:"+want) || strings.Contains(err.Error(), "\n") || rpc.AsError(err, "").Kind != rpc.KindScript {
			t.Errorf("%.60s\n got %v\nwant s.json:%s", text, err, want)
		}
	}
}

var positioned = regexp.MustCompile(`^s\.json:\d+:\d+: `)

func TestDamagedScriptsParseOrGetAPosition(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	for range 5000 {
		text := []byte(plainScript)
		for range 1 + random.IntN(3) {
			const junk = "{}[]\",:/*\\\n0-a \xc3"
			text[random.IntN(len(text))] = junk[random.IntN(len(junk))]
		}
		if _, err := Parse("s.json", text[:len(text)-random.IntN(3)]); err != nil && !positioned.MatchString(err.Error()) {
			t.Fatalf("%s\n%v", text, err)
		}
	}
}

func TestSchemaAgreesWithTheParser(t *testing.T) {
	data, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	document, _ := validator.UnmarshalJSON(bytes.NewReader(data))
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	for text, valid := range map[string]bool{
		plainScript: true,
		`{"launch": {"target": ".", "env": {"A": "b"}}, "commands": [{"exit": {}}, {"step": {}}]}`:                                             true,
		`{"commands": [{"timeline": {"events": [{"at": 0, "touch": {"x": 1, "y": 2}}]}}, {"set": {"value": null}}, {"watch": {"path": "a"}}]}`: true,
		`{"commands": [{"timeline": {"events": [{"at": 0, "ping": {}}]}}]}`:                                                                    false,
		`{"commands": [{"input": {}}]}`:                                               false,
		`{"commands": [{"input": {"key": "A", "action": "tap"}}]}`:                    false,
		`{"commands": [{"step": {"ticks": -1}}]}`:                                     false,
		`{"commands": [{"ping": {}, "exit": {}}]}`:                                    false,
		`{"commands": [{"wait": {"condition": "a", "timeout": "5"}}]}`:                false,
		`{"commands": [{"repeat": {"times": 1, "commands": [{"wheel": {"z": 1}}]}}]}`: false,
	} {
		var value any
		_ = json.Unmarshal([]byte(text), &value)
		_, parseErr := Parse("s.json", []byte(text))
		if schemaErr := schema.Validate(value); (schemaErr == nil) != valid || (parseErr == nil) != valid {
			t.Errorf("%s\nschema: %v\nparser: %v", text, schemaErr, parseErr)
		}
	}
}

// The shared folder, where there is one beside the checkout, has more cases of
// the two kinds above.
func TestSharedScripts(t *testing.T) {
	dir := filepath.Join("..", "..", "shared", "scripts")
	clean, err := Load(filepath.Join(dir, "same", "clean.json"))
	if err != nil {
		t.Skipf("no shared scripts: %v", err)
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*", "*.json"))
	for _, file := range files {
		s, err := Load(file)
		if filepath.Base(filepath.Dir(file)) == "refused" {
			if err == nil || !regexp.MustCompile(`\.json:\d+:\d+: `).MatchString(err.Error()) {
				t.Errorf("%s: got %v", file, err)
			}
		} else if err != nil || !reflect.DeepEqual(flatten(s.steps), flatten(clean.steps)) {
			t.Errorf("%s differs from clean.json: %v", file, err)
		}
	}
}
