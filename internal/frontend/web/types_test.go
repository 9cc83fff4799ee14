package web

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

var update = flag.Bool("update", false, "rewrite "+typesPath)

const typesPath = "page/src/methods.ts"

func TestThePagesTypesAreCurrent(t *testing.T) {
	want := typeScript(methods)
	if *update {
		if err := os.WriteFile(typesPath, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(typesPath); err != nil || string(got) != want {
		t.Errorf(`%s is stale (%v); run "make page"`, typesPath, err)
	}
}

// typeScript declares the methods, and every struct that they take or return.
func typeScript(methods map[string]method) string {
	d := declarations{texts: map[string]string{}, types: map[string]reflect.Type{}}
	var text strings.Builder
	text.WriteString("// Code generated from the Go types by \"make page\". DO NOT EDIT.\n\nexport interface Methods {\n")
	for _, name := range slices.Sorted(maps.Keys(methods)) {
		m := methods[name]
		fmt.Fprintf(&text, "  %s: { params: %s; result: %s };\n", name, d.typeOf(m.params), d.typeOf(m.result))
	}
	text.WriteString("}\n")
	d.typeOf(reflect.TypeFor[response]())
	for _, name := range slices.Sorted(maps.Keys(d.texts)) {
		fmt.Fprintf(&text, "\nexport interface %s {\n%s}\n", name, d.texts[name])
	}
	return text.String()
}

// declarations has the structs that have been met, and their members, by their names in TypeScript.
type declarations struct {
	texts map[string]string
	types map[string]reflect.Type
}

// specialTypes are those whose JSON does not follow from their kind.
var specialTypes = map[reflect.Type]string{
	reflect.TypeFor[none]():            "Record<string, never>",
	reflect.TypeFor[any]():             "unknown",
	reflect.TypeFor[json.RawMessage](): "unknown",
	reflect.TypeFor[[]byte]():          "string",
	reflect.TypeFor[time.Duration]():   "string",
	reflect.TypeFor[rpc.Point]():       "string",
}

func (d declarations) typeOf(t reflect.Type) string {
	if special, found := specialTypes[t]; found {
		return special
	}
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Int, reflect.Int64, reflect.Float64:
		return "number"
	case reflect.Pointer:
		return d.typeOf(t.Elem())
	case reflect.Slice:
		return d.typeOf(t.Elem()) + "[]"
	case reflect.Struct:
		return d.declare(t)
	default:
		panic(fmt.Sprint("there is no TypeScript for ", t))
	}
}

func (d declarations) declare(t reflect.Type) string {
	name := strings.ToUpper(t.Name()[:1]) + t.Name()[1:]
	other, isKnown := d.types[name]
	if isKnown && other != t {
		panic(fmt.Sprint(t, " and ", other, " have the same name"))
	}
	d.types[name] = t
	isVerb := t.Implements(reflect.TypeFor[rpc.Params]())
	var members strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		key, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if key == "" || key == "-" {
			continue
		}
		isOptional := options == "omitempty" || isVerb && field.Tag.Get("required") == ""
		if isOptional {
			key += "?"
		}
		fmt.Fprintf(&members, "  %s: %s;\n", key, d.typeOf(field.Type))
	}
	if members.Len() == 0 {
		return specialTypes[reflect.TypeFor[none]()]
	}
	d.texts[name] = members.String()
	return name
}
