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
func flatten(steps []step) []catalog.Params {
	var params []catalog.Params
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

func mustLoad(t *testing.T, path string) []catalog.Params {
	t.Helper()
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return flatten(s.steps)
}

// testdataFiles returns the scripts in a folder of testdata, which must have some.
func testdataFiles(t *testing.T, folder string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join("testdata", folder, "*.json"))
	if err != nil {
		t.Fatal(err)
	}
	if len(files) == 0 {
		t.Fatalf("testdata/%s has no scripts", folder)
	}
	return files
}

// respell returns plainScript with each old string replaced by the new one that follows it.
func respell(oldAndNew ...string) string {
	return strings.NewReplacer(oldAndNew...).Replace(plainScript)
}

func encodeUTF16(t *testing.T, text string, order unicode.Endianness) string {
	t.Helper()
	encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestSpellingsOfOneScript(t *testing.T) {
	want := mustParse(t, plainScript)
	click := rpc.Mouse{
		Action:        rpc.Hold,
		X:             new(0),
		Y:             new(5),
		Button:        "MouseButtonRight",
		DurationTicks: 20,
	}
	if len(want) != 5 || !reflect.DeepEqual(want[2], click) {
		t.Fatalf("got %+v", want)
	}

	spellings := map[string]string{
		"a BOM and CRLF":  "\ufeff" + respell("\n", "\r\n"),
		"UTF-16LE":        encodeUTF16(t, plainScript, unicode.LittleEndian),
		"UTF-16BE":        encodeUTF16(t, plainScript, unicode.BigEndian),
		"comments":        "// \"see\" [this\r" + respell(`"key":`, `/* { */ "key": // which`+"\n") + "// the end",
		"trailing commas": respell("}}\n", "},},\n", "]\n", "],\n"),
		"letter case": respell(
			"KeyA", "a",
			"press", "PRESS",
			"MouseButtonRight", "right",
			`"mouse"`, `"Mouse"`,
			"duration_ticks", "Duration-Ticks",
		),
		"numbers": respell(
			`"1.0"`, "1.0",
			": 20", ": 2e1",
			": 2,", ": 2.0,",
			"1.5s", "1500ms",
		),
		"spacing": respell(
			"\n", "",
			"  ", "\t",
			`"KeyA"`, `" KeyA "`,
			`"press"`, `" press "`,
			"1.5s", "1.5 s",
		),
		"no version":      respell(`"version": "1.0",`, `"$schema": "x",`),
		"absent and null": respell(`"x": 0,`, "", `"press"`, `"press", "async": null`),
		"the CLI's name":  respell(`"wait"`, `"wait-for"`),
	}
	for name, text := range spellings {
		if got := mustParse(t, text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

// Each file in testdata/equivalent is testdata/plain.json as another editor or author might save it.
func TestEquivalentFilesLoadTheSameSteps(t *testing.T) {
	want := mustLoad(t, filepath.Join("testdata", "plain.json"))
	if len(want) != 9 {
		t.Fatalf("plain.json runs %d steps, want 9: %+v", len(want), want)
	}
	for _, file := range testdataFiles(t, "equivalent") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			if got := mustLoad(t, file); !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v\nwant %+v", got, want)
			}
		})
	}
}

// wantRefusal checks that err is a script error of one line that starts with prefix.
func wantRefusal(t *testing.T, err error, prefix string) {
	t.Helper()
	if err == nil {
		t.Fatalf("the script was accepted; want %s", prefix)
	}
	if !strings.HasPrefix(err.Error(), prefix) {
		t.Errorf("got %v\nwant %s", err, prefix)
	}
	if strings.Contains(err.Error(), "\n") {
		t.Errorf("one mistake gave several lines:\n%v", err)
	}
	if kind := rpc.AsError(err, "").Kind; kind != rpc.KindScript {
		t.Errorf("the error is of kind %q, want %q", kind, rpc.KindScript)
	}
}

// Each file in testdata/refused is testdata/plain.json with one mistake.
func TestRefusedFilesNameTheLineAndColumn(t *testing.T) {
	refusals := map[string]string{
		"bom_crlf_unknown_step.json":    `7:8: unknown step "weel"; did you mean "wheel"?`,
		"later_version.json":            `2:14: this ebipilot reads scripts of version "1.0", not "3.1"`,
		"latin1.json":                   `4:26: this is not UTF-8 text`,
		"missing_comma.json":            `7:7: invalid character '{' after array value`,
		"misspelled_commands.json":      `3:3: a script has no field "commnads"; did you mean "commands"?`,
		"negative_duration.json":        `6:69: duration_ticks must be at least 0, but is -40`,
		"two_verbs.json":                `7:30: a step has one verb, but this has "wheel" and "pause"`,
		"unknown_field.json":            `9:34: mouse has no field "buton"; did you mean "button"?`,
		"unknown_key_in_last_step.json": `10:23: unknown key "Escpae"; did you mean "Escape"?`,
		"utf16_unknown_field.json":      `4:47: type has no field "fast"`,
	}
	if files := testdataFiles(t, "refused"); len(files) != len(refusals) {
		t.Errorf("%d refusals are listed for the files %v", len(refusals), files)
	}
	for name, want := range refusals {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join("testdata", "refused", name)
			_, err := Load(file)
			wantRefusal(t, err, file+":"+want)
		})
	}
}

func TestRefusedScripts(t *testing.T) {
	tests := []struct{ script, want string }{
		{
			script: ``,
			want:   `1:1: the script is empty`,
		},
		{
			script: `[]`,
			want:   `1:1: a script must be an object`,
		},
		{
			script: `{}`,
			want:   `1:1: a script needs "commands"`,
		},
		{
			script: `{"comands": []}`,
			want:   `1:2: a script has no field "comands"; did you mean "commands"?`,
		},
		{
			script: `{"commands": [], "commands": []}`,
			want:   `1:18: commands is given twice`,
		},
		{
			script: `{"version": "2.0", "steps": []}`,
			want:   `1:13: this ebipilot reads scripts of version "1.0", not "2.0"`,
		},
		{
			script: `{"commands": [`,
			want:   `1:15: the script ends too soon`,
		},
		{
			script: `{"commands": []} {}`,
			want:   `1:18: invalid character '{' after top-level value`,
		},
		{
			script: `{“commands”: []}`,
			want:   `1:2: invalid character`,
		},
		{
			script: "{\"commands\": [\"caf\xe9\"]}",
			want:   `1:19: this is not UTF-8 text`,
		},
		{
			script: strings.Repeat("[", 1e6),
			want:   `1:201: the script is nested more than 200 levels deep`,
		},
		{
			script: `{"launch": {}, "commands": []}`,
			want:   `1:12: launch needs "target"`,
		},
		{
			script: `{"launch": {"target": ".", "args": "a b"}, "commands": []}`,
			want:   `1:36: args must be a list of strings`,
		},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			_, err := Parse("s.json", []byte(test.script))
			wantRefusal(t, err, "s.json:"+test.want)
		})
	}
}

func TestRefusedSteps(t *testing.T) {
	// Each step is put alone on line 2 of a script.
	tests := []struct{ step, want string }{
		{
			step: `{"ping": {}} {"ping": {}}`,
			want: `2:14: invalid character '{' after array value (expecting ',' or ']'); is a comma missing before it?`,
		},
		{
			step: `{}`,
			want: `2:1: a step needs a verb`,
		},
		{
			step: `"ping"`,
			want: `2:1: a step must be an object`,
		},
		{
			step: `{"inptu": {}}`,
			want: `2:2: unknown step "inptu"; did you mean "input"?`,
		},
		{
			step: `{"ping": {}, "pause": {}}`,
			want: `2:14: a step has one verb, but this has "ping" and "pause"`,
		},
		{
			step: `{"input": "A"}`,
			want: `2:11: the value of input must be an object`,
		},
		{
			step: `{"input": {}}`,
			want: `2:11: key is required`,
		},
		{
			step: `/* é */{"input": {"key": "?"}}`,
			want: `2:26: unknown key "?"`,
		},
		{
			step: `{"step": {"ticks": 1.5}}`,
			want: `2:20: ticks must be a whole number, not 1.5`,
		},
		{
			step: `{"step": {"ticks": "1"}}`,
			want: `2:20: ticks must be a whole number, not "1"`,
		},
		{
			step: `{"step": {"ticks": -1}}`,
			want: `2:20: ticks must be at least 0, but is -1`,
		},
		{
			step: `{"step": {"tick": 1}}`,
			want: `2:11: step has no field "tick"; did you mean "ticks"?`,
		},
		{
			step: `{"mouse": {"exact": true}}`,
			want: `2:12: mouse has no field "exact"`,
		},
		{
			step: `{"repeat": {"commands": []}}`,
			want: `2:12: repeat needs "times"`,
		},
		{
			step: `{"step": {"ticks": 1, "Ticks": 2}}`,
			want: `2:23: ticks is given twice`,
		},
		{
			step: `{"mouse": {"action": "position", "button": "left"}}`,
			want: `2:44: mouse position takes no button`,
		},
		{
			step: `{"wait": {"condition": "x > 1", "timeout": 5}}`,
			want: `2:44: timeout must be a duration with its unit`,
		},
		{
			step: `{"expect": {"condition": "x = 1"}}`,
			want: `2:26: bad condition`,
		},
		{
			step: `{"repeat": {"times": 0, "commands": [{"bogus": {}}]}}`,
			want: `2:39: unknown step "bogus"`,
		},
		{
			step: `{"timeline": {"events": [{"at": 1, "input": {"key": "?"}}]}}`,
			want: `2:53: event 1: unknown key "?"`,
		},
		{
			step: `{"timeline": {"events": [{"at": 1, "step": {}}]}}`,
			want: `2:36: event 1: "step" is not an input`,
		},
		{
			step: `{"timeline": {"events": [{"wheel": {}}]}}`,
			want: `2:26: event 1: it must have "at" and one input`,
		},
		{
			step: `{"timeline": {"ticks": 5, "events": [{"at": 5, "wheel": {}}]}}`,
			want: `2:45: event 1: at is 5`,
		},
		{
			step: `{"drag": {"from": "1", "to": "2,2"}}`,
			want: `2:19: a point is two whole numbers`,
		},
		{
			step: `{"gamepad": {"axis": "0"}}`,
			want: `2:22: an axis needs a value`,
		},
		{
			step: `{"type": {"text": "\u0007"}}`,
			want: `2:19: U+0007 cannot be typed`,
		},
		{
			step: `{"set": {"path": "x"}}`,
			want: `2:9: set needs a value`,
		},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			_, err := Parse("s.json", []byte("{\"commands\": [\n"+test.step+"\n]}"))
			wantRefusal(t, err, "s.json:"+test.want)
		})
	}
}

func TestDamagedScriptsParseOrGetAPosition(t *testing.T) {
	const junk = "{}[]\",:/*\\\n0-a \xc3"
	position := regexp.MustCompile(`^s\.json:\d+:\d+: `)
	random := rand.New(rand.NewPCG(9, 10))
	for range 5000 {
		text := []byte(plainScript)
		for range 1 + random.IntN(3) {
			offset := random.IntN(len(text))
			text[offset] = junk[random.IntN(len(junk))]
		}
		text = text[:len(text)-random.IntN(3)]

		_, err := Parse("s.json", text)
		if err != nil && !position.MatchString(err.Error()) {
			t.Fatalf("%s\n%v", text, err)
		}
	}
}

func compileSchema(t *testing.T) *validator.Schema {
	t.Helper()
	data, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	document, err := validator.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	compiler := validator.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	return compiler.MustCompile("schema.json")
}

func TestSchemaAgreesWithTheParser(t *testing.T) {
	schema := compileSchema(t)
	check := func(text string, wantValid bool) {
		t.Helper()
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(value); (err == nil) != wantValid {
			t.Errorf("%s\nthe schema gave: %v", text, err)
		}
		if _, err := Parse("s.json", []byte(text)); (err == nil) != wantValid {
			t.Errorf("%s\nthe parser gave: %v", text, err)
		}
	}

	valid := []string{
		plainScript,
		`{"launch": {"target": ".", "env": {"A": "b"}}, "commands": [{"exit": {}}, {"step": {}}]}`,
		`{"commands": [
			{"timeline": {"events": [{"at": 0, "touch": {"x": 1, "y": 2}}]}},
			{"set": {"value": null}},
			{"watch": {"path": "a"}}
		]}`,
	}
	for _, text := range valid {
		check(text, true)
	}

	invalid := []string{
		`{"commands": [{"timeline": {"events": [{"at": 0, "ping": {}}]}}]}`,
		`{"commands": [{"input": {}}]}`,
		`{"commands": [{"input": {"key": "A", "action": "tap"}}]}`,
		`{"commands": [{"step": {"ticks": -1}}]}`,
		`{"commands": [{"ping": {}, "exit": {}}]}`,
		`{"commands": [{"wait": {"condition": "a", "timeout": "5"}}]}`,
		`{"commands": [{"repeat": {"times": 1, "commands": [{"wheel": {"z": 1}}]}}]}`,
	}
	for _, text := range invalid {
		check(text, false)
	}
}
