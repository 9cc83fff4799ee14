package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"
	"time"
)

// sample is the parameters of a verb that has a field of each type.
type sample struct {
	Returns[int]
	Key      string          `json:"key" required:"true" complete:"keys" help:"the key"`
	Action   string          `json:"action" enum:"hold,let_go"`
	MaxTicks int             `json:"max_ticks" default:"5" min:"0" max:"100"`
	Offset   *int            `json:"offset"`
	Scale    float64         `json:"scale"`
	Async    bool            `json:"async"`
	Timeout  time.Duration   `json:"timeout"`
	Paths    []string        `json:"paths"`
	Value    json.RawMessage `json:"value"`
	Output   string          `json:"output"`
}

func init() {
	Declare(Spec[sample, int]{
		Doc: Doc{Name: "take_sample", Command: "sample"},
		Check: func(p *sample) error {
			if p.Async && p.Timeout > 0 {
				return Errorf("timeout", "async takes no timeout")
			}
			return nil
		},
		Prepare: func(p *sample) error {
			if p.Output != "" {
				p.Output = "/game/" + p.Output
			}
			return nil
		},
		Text: func(p sample, r int) string { return fmt.Sprint(p.Key, "=", r) },
	})
}

func decode(t *testing.T, verb *Verb, object string) (Params, error) {
	t.Helper()
	members, err := Members(json.RawMessage(object))
	if err != nil {
		t.Fatal(err)
	}
	return verb.Decode(members)
}

func TestDecodeAcceptsEverySpelling(t *testing.T) {
	tests := map[string]sample{
		`{"key":"a"}`:                     {Key: "a", MaxTicks: 5},
		`{"key":7}`:                       {Key: "7", MaxTicks: 5},
		`{"KEY":"a","max-ticks":1e2}`:     {Key: "a", MaxTicks: 100},
		`{"key":"a","max_ticks":null}`:    {Key: "a", MaxTicks: 5},
		`{"key":"a","offset":0}`:          {Key: "a", MaxTicks: 5, Offset: new(0)},
		`{"key":"a","action":"Let Go"}`:   {Key: "a", MaxTicks: 5, Action: "let_go"},
		`{"key":"a","timeout":"1.5 S"}`:   {Key: "a", MaxTicks: 5, Timeout: 1500 * time.Millisecond},
		`{"key":"a","paths":"x"}`:         {Key: "a", MaxTicks: 5, Paths: []string{"x"}},
		`{"key":"a","paths":["x","y"]}`:   {Key: "a", MaxTicks: 5, Paths: []string{"x", "y"}},
		`{"key":"a","value":null}`:        {Key: "a", MaxTicks: 5, Value: json.RawMessage("null")},
		`{"key":"a","output":"relative"}`: {Key: "a", MaxTicks: 5, Output: "relative"},
	}
	for object, want := range tests {
		got, err := decode(t, Of(sample{}), object)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %+v and %v, want %+v", object, got, err, want)
		}
	}
}

func TestDecodeNamesTheFieldWithABadValue(t *testing.T) {
	tooMany := "[" + strings.Repeat(`"x",`, MaxList) + `"x"]`
	tests := []struct{ field, value, want string }{
		{"output", `1`, "output must be a string, not 1"},
		{"action", `"hodl"`, `action cannot be "hodl"; did you mean "hold"?`},
		{"max_ticks", `1.5`, "max_ticks must be a whole number, not 1.5"},
		{"max_ticks", `1e20`, "max_ticks must be a whole number of at most 15 digits, not 1e20"},
		{"max_ticks", `-1`, "max_ticks must be at least 0, but is -1"},
		{"max_ticks", `101`, "max_ticks must be at most 100, but is 101"},
		{"scale", `"big"`, `scale must be a number, not "big"`},
		{"async", `1`, "async must be true or false, not 1"},
		{"timeout", `5`, `timeout must be a duration with its unit, such as "10s" or "500ms", not 5`},
		{"timeout", `"-1s"`, "timeout must not be negative, but is -1s"},
		{"timeout", `"1s","async":true`, "async takes no timeout"},
		{"paths", `[1]`, "paths must be a list of strings, not [1]"},
		{"paths", tooMany, "paths has 1001 items, which is over the limit of 1000"},
	}
	for _, test := range tests {
		_, err := decode(t, Of(sample{}), fmt.Sprintf(`{"key":"a",%q:%s}`, test.field, test.value))
		checkFieldError(t, err, FieldError{Field: test.field, Message: test.want})
	}
}

func TestDecodeNamesTheFieldThatIsMissingUnknownOrRepeated(t *testing.T) {
	_, err := decode(t, Of(sample{}), `{}`)
	checkFieldError(t, err, FieldError{Field: "key", Message: "key is required: the key"})

	_, err = decode(t, Of(sample{}), `{"key":"a","KEY":"b"}`)
	checkFieldError(t, err, FieldError{Field: "KEY", InName: true, Message: "key is given twice"})

	_, err = decode(t, Of(sample{}), `{"kye":"a"}`)
	want := `take_sample has no field "kye"; did you mean "key"?`
	checkFieldError(t, err, FieldError{Field: "kye", InName: true, Message: want})

	_, err = decode(t, Of(Where{}), `{"a":1}`)
	want = `ebipilot.where has no field "a"; it takes none`
	checkFieldError(t, err, FieldError{Field: "a", InName: true, Message: want})
}

func checkFieldError(t *testing.T, err error, want FieldError) {
	t.Helper()
	var got *FieldError
	if !errors.As(err, &got) || !reflect.DeepEqual(*got, want) {
		t.Errorf("got %#v, want %#v", err, want)
	}
}

func TestEncodePreparesAndLeavesOutZerosThatHaveNoDefault(t *testing.T) {
	p := sample{Key: "a", Offset: new(0), Timeout: time.Minute, Output: "out"}
	members, err := Of(p).Encode(&p)
	if err != nil {
		t.Fatal(err)
	}
	got, err := json.Marshal(members)
	want := `{"key":"a","max_ticks":0,"offset":0,"output":"/game/out","timeout":"1m0s"}`
	if err != nil || string(got) != want {
		t.Errorf("got %s and %v, want %s", got, err, want)
	}
	if p.Output != "out" {
		t.Errorf("Encode changed the caller's output to %q", p.Output)
	}
}

func TestEncodeChecksWhatAGoCallerGives(t *testing.T) {
	_, err := Of(sample{}).Encode(sample{Key: "a", Scale: math.Inf(1)})
	checkFieldError(t, err, FieldError{Field: "scale", Message: "scale must be a number, not +Inf"})
}

func TestFromText(t *testing.T) {
	tests := []struct {
		fieldType  Type
		text, want string
	}{
		{Integer, "+1e3", `1000`},
		{Integer, "ten", `"ten"`},
		{Number, ".5", `0.5`},
		{Number, "NaN", `"NaN"`},
		{Boolean, "1", `true`},
		{Boolean, "yes", `"yes"`},
		{JSON, `{"a":1}`, `{"a":1}`},
		{JSON, "hello", `"hello"`},
		{String, "12", `"12"`},
	}
	for _, test := range tests {
		field := Field{Type: test.fieldType}
		if got := field.FromText(test.text); string(got) != test.want {
			t.Errorf("the %s %q is %s, want %s", test.fieldType, test.text, got, test.want)
		}
	}
}

func TestTextDecodesTheResult(t *testing.T) {
	verb := Of(sample{})
	if got, err := verb.Text(sample{Key: "a"}, json.RawMessage("3")); got != "a=3" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
	if _, err := verb.Text(sample{}, json.RawMessage(`"three"`)); err == nil {
		t.Error("a result of the wrong type is accepted")
	}
}
