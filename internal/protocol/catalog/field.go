package catalog

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Type is the type of a field as a user writes it.
type Type string

// The types of fields. A duration is written as a string, such as "1.5s".
const (
	String   Type = "string"
	Integer  Type = "integer"
	Number   Type = "number"
	Boolean  Type = "boolean"
	Duration Type = "duration"
	List     Type = "list" // Of strings; one string alone will do. Its flag may be repeated.
	JSON     Type = "json" // Any value. On a command line, text that is not JSON is a string.
)

// MaxList is how many items a field of the type List may have.
const MaxList = 1000

// Field is one parameter of a verb. It comes from a struct field's tags, which
// are named in the comments. A pointer field is one for which being absent
// differs from being zero.
type Field struct {
	Name     string   // json
	Help     string   // help
	Short    string   // short: the flag's letter.
	Default  string   // default: the value, as on a command line, when absent.
	Enum     []string // enum: the values allowed, comma-separated; case is ignored.
	Min, Max *int64   // min, max
	Required bool     // required:"true"
	// Arg (arg) lets a command line give the value without its flag: "word"
	// takes the next argument and "rest" joins all that remain.
	Arg string
	// Complete (complete) names the list that the values come from, for shell completion.
	Complete string
	// NoTool (tool:"-") leaves the field out of the verb's MCP tool.
	NoTool bool
	Type   Type

	index int
}

// FieldError is a fault in one field, which a script can give a position.
type FieldError struct {
	Field  string // As the user spelled it, where InName is set.
	InName bool   // The fault is in the name, not the value.
	// Outer leads to the object that has the field, by names and indexes, if
	// that is nested in the parameters.
	Outer   []string
	Message string
}

func (e *FieldError) Error() string { return e.Message }

// Errorf returns a FieldError for a field's value.
func Errorf(field, format string, args ...any) error {
	return &FieldError{Field: field, Message: fmt.Sprintf(format, args...)}
}

// InField attributes err, which may be nil, to a field's value.
func InField(field string, err error) error {
	var nested *FieldError
	if err == nil || errors.As(err, &nested) {
		return err
	}
	return &FieldError{Field: field, Message: err.Error()}
}

func fieldsOf(t reflect.Type) []Field {
	var fields []Field
	for i := range t.NumField() {
		sf := t.Field(i)
		if sf.Anonymous {
			continue
		}
		f := Field{
			Help: sf.Tag.Get("help"), Short: sf.Tag.Get("short"), Default: sf.Tag.Get("default"),
			Min: bound(sf.Tag.Get("min")), Max: bound(sf.Tag.Get("max")),
			Required: sf.Tag.Get("required") == "true", Arg: sf.Tag.Get("arg"), Complete: sf.Tag.Get("complete"),
			NoTool: sf.Tag.Get("tool") == "-", Type: typeOf(sf.Type), index: i,
		}
		f.Name, _, _ = strings.Cut(sf.Tag.Get("json"), ",")
		if enum := sf.Tag.Get("enum"); enum != "" {
			f.Enum = strings.Split(enum, ",")
		}
		fields = append(fields, f)
	}
	return fields
}

func bound(tag string) *int64 {
	if n, err := strconv.ParseInt(tag, 10, 64); err == nil {
		return &n
	}
	return nil
}

func typeOf(t reflect.Type) Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[time.Duration]():
		return Duration
	case t == reflect.TypeFor[[]string](), t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct && t.Elem().Implements(reflect.TypeFor[fmt.Stringer]()):
		return List
	case reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()):
		if t.Kind() == reflect.Slice {
			return JSON
		}
		return String
	case zero.CanInt():
		return Integer
	case zero.CanFloat():
		return Number
	case t.Kind() == reflect.Bool:
		return Boolean
	case t.Kind() == reflect.String:
		return String
	}
	panic(fmt.Sprintf("catalog: a parameter cannot be a %v", t))
}

// sameName compares names ignoring case and the difference between - and _.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "-", "_"), strings.ReplaceAll(b, "-", "_"))
}

// Is reports whether name is a spelling of the field's name.
func (f Field) Is(name string) bool { return sameName(f.Name, name) }

// FromText turns a value as typed on a command line into JSON.
func (f Field) FromText(text string) json.RawMessage {
	if f.Type == Integer || f.Type == Number {
		if n, err := strconv.ParseFloat(text, 64); err == nil && !math.IsInf(n, 0) && !math.IsNaN(n) {
			return strconv.AppendFloat(nil, n, 'f', -1, 64)
		}
	}
	if f.Type == JSON && json.Valid([]byte(text)) {
		return json.RawMessage(text)
	}
	if f.Type == Boolean {
		if b, err := strconv.ParseBool(text); err == nil {
			return strconv.AppendBool(nil, b)
		}
	}
	quoted, _ := json.Marshal(text) // A string always encodes.
	return quoted
}

// ParseInteger reads a JSON number that is whole, however it is spelled.
func ParseInteger(raw json.RawMessage) (int64, bool) {
	n, err := strconv.ParseFloat(string(raw), 64)
	return int64(n), err == nil && n == math.Trunc(n) && math.Abs(n) <= 1<<53
}

// set stores a JSON value in the field of params.
func (f Field) set(params reflect.Value, raw json.RawMessage) error {
	dst := params.Field(f.index)
	if dst.Kind() == reflect.Pointer {
		dst.Set(reflect.New(dst.Type().Elem()))
		dst = dst.Elem()
	}
	if own, ok := dst.Addr().Interface().(json.Unmarshaler); ok {
		return InField(f.Name, own.UnmarshalJSON(raw))
	}
	want := ""
	switch f.Type {
	case Integer:
		n, ok := ParseInteger(raw)
		if ok && !dst.OverflowInt(n) {
			dst.SetInt(n)
			return nil
		}
		want = "a whole number"
		if huge, _ := strconv.ParseFloat(string(raw), 64); math.Abs(huge) > 1<<53 {
			want += " of at most 15 digits"
		}
	case Duration:
		var text string
		_ = json.Unmarshal(raw, &text) // Anything but a string fails below.
		if d, err := time.ParseDuration(strings.ToLower(strings.ReplaceAll(text, " ", ""))); err == nil {
			dst.SetInt(int64(d))
			return nil
		}
		want = `a duration with its unit, such as "10s" or "500ms"`
	default:
		if f.Type == List && raw[0] == '"' {
			raw = slices.Concat([]byte("["), raw, []byte("]"))
		} else if _, whole := ParseInteger(raw); f.Complete != "" && whole {
			raw = strconv.AppendQuote(nil, string(raw)) // A name may be a number.
		}
		if json.Unmarshal(raw, dst.Addr().Interface()) == nil {
			return nil
		}
		want = map[Type]string{String: "a string", Number: "a number", Boolean: "true or false", List: "a list of strings"}[f.Type]
	}
	return Errorf(f.Name, "%s must be %s, not %.60s", f.Name, want, raw)
}

// check applies the rules in the field's tags.
func (f Field) check(params reflect.Value) error {
	v := reflect.Indirect(params.Field(f.index))
	switch {
	case f.Required && params.Field(f.index).IsZero():
		return Errorf(f.Name, "%s is required: %s", f.Name, f.Help)
	case !v.IsValid():
		return nil
	case f.Type == Duration && v.Int() < 0:
		return Errorf(f.Name, "%s must not be negative, but is %v", f.Name, time.Duration(v.Int()))
	case f.Type == Number && (math.IsNaN(v.Float()) || math.IsInf(v.Float(), 0)):
		return Errorf(f.Name, "%s must be a number, not %v", f.Name, v.Float())
	case f.Type == List && v.Len() > MaxList:
		return Errorf(f.Name, "%s has %d items, which is over the limit of %d", f.Name, v.Len(), MaxList)
	case f.Min != nil && v.Int() < *f.Min:
		return Errorf(f.Name, "%s must be at least %d, but is %d", f.Name, *f.Min, v.Int())
	case f.Max != nil && v.Int() > *f.Max:
		return Errorf(f.Name, "%s must be at most %d, but is %d", f.Name, *f.Max, v.Int())
	case f.Enum != nil && v.String() != "" && !slices.Contains(f.Enum, v.String()):
		bare := strings.NewReplacer("_", "", "-", "", " ", "").Replace
		i := slices.IndexFunc(f.Enum, func(e string) bool { return strings.EqualFold(bare(e), bare(v.String())) })
		if i < 0 {
			return Errorf(f.Name, "%s cannot be %q%s", f.Name, v.String(), words.HintOrList(v.String(), f.Enum))
		}
		v.SetString(f.Enum[i])
	}
	return nil
}
