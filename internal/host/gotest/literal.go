package gotest

import (
	"encoding/json"
	"fmt"
	"go/token"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// This file writes values as Go expressions.

// aliases has the names by which users know some types of internal packages.
var aliases = map[reflect.Type]string{
	reflect.TypeFor[script.Launch](): "Launch",
	reflect.TypeFor[script.Font]():   "Font",
}

// literal takes a verb's parameters, launch options, or the value of one of their fields.
func (w *writer) literal(value any) string { return w.expression(reflect.ValueOf(value)) }

func (w *writer) expression(v reflect.Value) string {
	switch value := v.Interface().(type) {
	case time.Duration:
		return w.duration(value)
	case json.RawMessage:
		return w.qualified("encoding/json", "RawMessage") + "(" + quote(string(value)) + ")"
	case rpc.Action:
		return w.qualified(protocol.Module+"/rpc", exportedName(string(value)))
	}
	switch v.Kind() {
	case reflect.String:
		return quote(v.String())
	case reflect.Pointer:
		return w.pointer(v.Elem())
	case reflect.Interface:
		return w.expression(v.Elem())
	case reflect.Struct, reflect.Slice, reflect.Map:
		return w.typeName(v.Type()) + w.elements(v)
	default:
		// It is a bool or a number.
		return fmt.Sprint(v.Interface())
	}
}

func (w *writer) pointer(to reflect.Value) string {
	text := w.expression(to)
	switch to.Interface().(type) {
	case bool, int, string, time.Duration:
		return "new(" + text + ")"
	case int64, float64:
		// The constant alone might be an int.
		return "new(" + to.Type().Name() + "(" + text + "))"
	}
	return "&" + text
}

// elements returns the braces of a composite literal. A field that is zero is left out.
func (w *writer) elements(v reflect.Value) string {
	var elements []string
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			if token.IsExported(field.Name) && !value.IsZero() {
				elements = append(elements, field.Name+": "+w.expression(value))
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			elements = append(elements, w.expression(key)+": "+w.expression(value))
		}
		slices.Sort(elements)
	default:
		for _, element := range v.Seq2() {
			if element.Kind() == reflect.Struct {
				elements = append(elements, w.elements(element))
			} else {
				elements = append(elements, w.expression(element))
			}
		}
	}
	return "{" + strings.Join(elements, ", ") + "}"
}

func (w *writer) typeName(t reflect.Type) string {
	switch {
	case aliases[t] != "":
		return w.qualified(protocol.Module+"/script", aliases[t])
	case t.PkgPath() != "":
		return w.qualified(t.PkgPath(), t.Name())
	case t.Kind() == reflect.Slice:
		return "[]" + w.typeName(t.Elem())
	default:
		return t.String()
	}
}

// qualified returns a package's name for something, and imports the package.
func (w *writer) qualified(importPath, name string) string {
	w.imports[importPath] = true
	return path.Base(importPath) + "." + name
}

var durationUnits = []struct {
	name   string
	length time.Duration
}{
	{"Hour", time.Hour},
	{"Minute", time.Minute},
	{"Second", time.Second},
	{"Millisecond", time.Millisecond},
}

// duration writes d in the largest unit that fits it exactly.
func (w *writer) duration(d time.Duration) string {
	for _, unit := range durationUnits {
		if d != 0 && d%unit.length == 0 {
			return fmt.Sprintf("%d*%s", d/unit.length, w.qualified("time", unit.name))
		}
	}
	return fmt.Sprintf("%s(%d)", w.qualified("time", "Duration"), d)
}

// quote returns a string literal that has only characters which show as themselves.
func quote(text string) string {
	isHidden := func(r rune) bool { return !strconv.IsPrint(r) }
	if strings.Contains(text, `"`) && strconv.CanBackquote(text) && !strings.ContainsFunc(text, isHidden) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}

// exportedName joins the words of a name such as "double_click" or "boss-2", each with a capital.
func exportedName(name string) string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	var joined []rune
	for _, word := range strings.FieldsFunc(name, separates) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		joined = append(joined, letters...)
	}
	return string(joined)
}
