package catalog

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// This file parses, stores and checks the value of one field.

// maxExactInteger is the largest whole number up to which a float64, and so a JSON
// number, is exact.
const maxExactInteger = 1 << 53

// typeDescriptions say what a value must be, in the message about one that is not.
var typeDescriptions = map[Type]string{
	String:   "a string",
	Integer:  "a whole number",
	Number:   "a number",
	Boolean:  "true or false",
	Duration: `a duration with its unit, such as "10s" or "500ms"`,
	List:     "a list of strings",
}

// withoutSeparators removes the characters that do not matter in the value of an enum.
var withoutSeparators = strings.NewReplacer("_", "", "-", "", " ", "").Replace

// FromText turns a value as typed on a command line into JSON. Text that does not suit
// the field's type becomes a string, so that Decode reports it like any other bad value.
func (f Field) FromText(text string) json.RawMessage {
	switch f.Type {
	case Integer, Number:
		if n, err := strconv.ParseFloat(text, 64); err == nil && isFinite(n) {
			return strconv.AppendFloat(nil, n, 'f', -1, 64)
		}
	case Boolean:
		if b, err := strconv.ParseBool(text); err == nil {
			return strconv.AppendBool(nil, b)
		}
	case JSON:
		if json.Valid([]byte(text)) {
			return json.RawMessage(text)
		}
	case String, Duration, List:
		// These are written as strings.
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}

func isFinite(n float64) bool { return !math.IsInf(n, 0) && !math.IsNaN(n) }

// ParseInteger reads a JSON number that is whole, however it is spelled: 100, 100.0 or 1e2.
func ParseInteger(raw json.RawMessage) (int64, bool) {
	n, err := strconv.ParseFloat(string(raw), 64)
	whole := err == nil && n == math.Trunc(n) && math.Abs(n) <= maxExactInteger
	return int64(n), whole
}

// set stores a JSON value in this field of the struct params.
func (f Field) set(params reflect.Value, raw json.RawMessage) error {
	dst := params.Field(f.index)
	if dst.Kind() == reflect.Pointer {
		dst.Set(reflect.New(dst.Type().Elem()))
		dst = dst.Elem()
	}
	if unmarshaler, ok := dst.Addr().Interface().(json.Unmarshaler); ok {
		return InField(f.Name, unmarshaler.UnmarshalJSON(raw))
	}
	switch f.Type {
	case Integer:
		return f.setInteger(dst, raw)
	case Duration:
		return f.setDuration(dst, raw)
	default:
		return f.setOther(dst, raw)
	}
}

func (f Field) setInteger(dst reflect.Value, raw json.RawMessage) error {
	if n, ok := ParseInteger(raw); ok && !dst.OverflowInt(n) {
		dst.SetInt(n)
		return nil
	}
	want := typeDescriptions[Integer]
	if n, _ := strconv.ParseFloat(string(raw), 64); math.Abs(n) > maxExactInteger {
		want += " of at most 15 digits"
	}
	return f.wrongType(want, raw)
}

func (f Field) setDuration(dst reflect.Value, raw json.RawMessage) error {
	var text string
	_ = json.Unmarshal(raw, &text) // Anything but a string leaves text empty, which is no duration.
	d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", "")))
	if err != nil {
		return f.wrongType(typeDescriptions[Duration], raw)
	}
	dst.SetInt(int64(d))
	return nil
}

// setOther stores a value of a type that package json can decode.
func (f Field) setOther(dst reflect.Value, raw json.RawMessage) error {
	_, isInteger := ParseInteger(raw)
	switch {
	case f.Type == List && raw[0] == '"':
		// One string stands for a list of one.
		raw = slices.Concat([]byte("["), raw, []byte("]"))
	case f.Complete != "" && isInteger:
		// The field takes a name, and a name such as that of the key 1 may be a number.
		raw = strconv.AppendQuote(nil, string(raw))
	}
	if err := json.Unmarshal(raw, dst.Addr().Interface()); err != nil {
		return f.wrongType(typeDescriptions[f.Type], raw)
	}
	return nil
}

func (f Field) wrongType(want string, raw json.RawMessage) error {
	return Errorf(f.Name, "%s must be %s, not %.60s", f.Name, want, raw)
}

// check applies the rules in the field's tags to this field of the struct params.
func (f Field) check(params reflect.Value) error {
	field := params.Field(f.index)
	if f.Required && field.IsZero() {
		return Errorf(f.Name, "%s is required: %s", f.Name, f.Help)
	}
	value := reflect.Indirect(field)
	if !value.IsValid() {
		return nil // The field is a nil pointer, which means that it is absent.
	}
	switch {
	case f.Type == Duration && value.Int() < 0:
		return Errorf(f.Name, "%s must not be negative, but is %v", f.Name, time.Duration(value.Int()))
	case f.Type == Number && !isFinite(value.Float()):
		return Errorf(f.Name, "%s must be a number, not %v", f.Name, value.Float())
	case f.Type == List && value.Len() > MaxList:
		return Errorf(f.Name, "%s has %d items, which is over the limit of %d", f.Name, value.Len(), MaxList)
	case f.Min != nil && value.Int() < *f.Min:
		return Errorf(f.Name, "%s must be at least %d, but is %d", f.Name, *f.Min, value.Int())
	case f.Max != nil && value.Int() > *f.Max:
		return Errorf(f.Name, "%s must be at most %d, but is %d", f.Name, *f.Max, value.Int())
	case f.Enum != nil:
		return f.checkEnum(value)
	}
	return nil
}

// checkEnum checks that value is empty or one of f.Enum, and gives it the spelling that
// f.Enum has.
func (f Field) checkEnum(value reflect.Value) error {
	given := value.String()
	if given == "" || slices.Contains(f.Enum, given) {
		return nil
	}
	for _, allowed := range f.Enum {
		if strings.EqualFold(withoutSeparators(allowed), withoutSeparators(given)) {
			value.SetString(allowed)
			return nil
		}
	}
	return Errorf(f.Name, "%s cannot be %q%s", f.Name, given, words.DidYouMeanOrChoices(given, f.Enum))
}
