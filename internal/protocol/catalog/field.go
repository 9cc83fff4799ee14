package catalog

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// Type is the type of a field as a user writes it.
type Type string

// The types of fields.
const (
	String  Type = "string"
	Integer Type = "integer"
	Number  Type = "number"
	Boolean Type = "boolean"
	// Duration is written as a string, such as "1.5s".
	Duration Type = "duration"
	// List is a list of strings. One string alone is accepted, and the flag may be repeated.
	List Type = "list"
	// JSON is any JSON value. On a command line, text that is not JSON counts as a string.
	JSON Type = "json"
)

// MaxList is how many items a field of the type List may have.
const MaxList = 1000

// Field is one parameter of a verb. It is read from a struct field and its tags. The
// struct field is a pointer where being absent differs from being zero.
type Field struct {
	// Name comes from the tag "json".
	Name string
	// Help comes from the tag "help".
	Help string
	// Short is the flag's letter, from the tag "short".
	Short string
	// Default is the value of an absent field, written as on a command line. It comes
	// from the tag "default".
	Default string
	// Enum lists the values allowed, which the tag "enum" separates with commas. A
	// user's value may differ from them in case.
	Enum []string
	// Min and Max are the limits of an integer, from the tags "min" and "max".
	Min, Max *int64
	// Required is set by the tag required:"true".
	Required bool
	// Arg, from the tag "arg", lets a command line give the value without its flag:
	// "word" takes the next argument and "rest" joins all that remain.
	Arg string
	// Complete, from the tag "complete", names the list that shell completion takes the
	// values from.
	Complete string
	// NoTool leaves the field out of the verb's MCP tool. It is set by the tag tool:"-".
	NoTool bool
	// Type follows from the struct field's Go type.
	Type Type
	// TakesExpression is set for a coordinate or a point that may be given as an expression.
	TakesExpression bool

	// index is the struct field's position in its struct.
	index int
	// expressionIndex is the position of the struct field that holds the expression.
	expressionIndex int
}

// Is reports whether name is a spelling of the field's name.
func (f Field) Is(name string) bool { return sameName(f.Name, name) }

// sameName compares names ignoring case and the difference between - and _.
func sameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "-", "_"), strings.ReplaceAll(b, "-", "_"))
}

// FieldsOf reads the fields of a struct type from their tags, skipping embedded ones.
// It panics on a field whose Go type has no Type.
func FieldsOf(t reflect.Type) []Field {
	var fields []Field
	for i := range t.NumField() {
		switch {
		case t.Field(i).Tag.Get("expression") != "":
			linkExpression(fields, t.Field(i))
		case !t.Field(i).Anonymous:
			fields = append(fields, readField(t.Field(i), i))
		}
	}
	return fields
}

func readField(structField reflect.StructField, index int) Field {
	tag := structField.Tag
	name, _, _ := strings.Cut(tag.Get("json"), ",")
	f := Field{
		Name:     name,
		Help:     tag.Get("help"),
		Short:    tag.Get("short"),
		Default:  tag.Get("default"),
		Min:      parseLimit(tag.Get("min")),
		Max:      parseLimit(tag.Get("max")),
		Required: tag.Get("required") == "true",
		Arg:      tag.Get("arg"),
		Complete: tag.Get("complete"),
		NoTool:   tag.Get("tool") == "-",
		Type:     typeOf(structField.Type),
		index:    index,
	}
	if enum := tag.Get("enum"); enum != "" {
		f.Enum = strings.Split(enum, ",")
	}
	return f
}

// parseLimit returns the number in a "min" or "max" tag, or nil if there is none.
func parseLimit(tag string) *int64 {
	n, err := strconv.ParseInt(tag, 10, 64)
	if err != nil {
		return nil
	}
	return &n
}

// typeOf returns how a user writes a value of the Go type t.
func typeOf(t reflect.Type) Type {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	decodesItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	switch {
	case t == reflect.TypeFor[time.Duration]():
		return Duration
	case isList(t):
		return List
	case decodesItself && t.Kind() == reflect.Slice:
		return JSON
	case decodesItself, t.Kind() == reflect.String:
		return String
	case reflect.Zero(t).CanInt():
		return Integer
	case reflect.Zero(t).CanFloat():
		return Number
	case t.Kind() == reflect.Bool:
		return Boolean
	}
	panic(fmt.Sprintf("catalog: a parameter cannot be a %v", t))
}

// isList reports whether t is a slice of strings, or of structs that are written as strings.
func isList(t reflect.Type) bool {
	if t == reflect.TypeFor[[]string]() {
		return true
	}
	if t.Kind() != reflect.Slice || t.Elem().Kind() != reflect.Struct {
		return false
	}
	return t.Elem().Implements(reflect.TypeFor[fmt.Stringer]())
}
