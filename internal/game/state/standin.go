package state

import (
	"fmt"
	"reflect"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A stand-in is a struct type made at run time, with the layout of a type that the program
// has no descriptor for. reflect cannot give such a type a name, so its fields carry the
// name in a tag.

// standInTag is the key of that tag.
const standInTag = "ebipilot"

// packageStandIn is the tag's value for the struct that presents a package's variables.
const packageStandIn = "package"

// StandInField returns a field for a stand-in. standsFor is the full name of the type that
// the stand-in replaces, such as "example.com/game/world.Enemy".
func StandInField(standsFor, name string, t reflect.Type) reflect.StructField {
	field := reflect.StructField{
		Name: name,
		Type: t,
		Tag:  reflect.StructTag(fmt.Sprintf("%s:%q", standInTag, standsFor)),
	}
	first, _ := utf8.DecodeRuneInString(name)
	if !unicode.IsUpper(first) {
		// reflect.StructOf wants a package for an unexported field, and any one will do.
		field.PkgPath = "main"
	}
	return field
}

// variableTag marks a stand-in's field that is a pointer to a variable, and reads as the variable itself.
const variableTag = "variable"

func asVariable(field reflect.StructField) reflect.StructField {
	field.Tag += " " + variableTag + `:"true"`
	return field
}

func pointsToVariable(field reflect.StructField) bool {
	return field.Tag.Get(standInTag) != "" && field.Tag.Get(variableTag) != ""
}

// standsInFor returns the full name of the type that t replaces, or "" if t is no stand-in.
func standsInFor(t reflect.Type) string {
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return ""
	}
	return t.Field(0).Tag.Get(standInTag)
}

// packageOf returns the import path of the package that declares t, or the type that t replaces.
func packageOf(t reflect.Type) string {
	// Type arguments are cut off first, as they have dots of their own.
	name, _, _ := strings.Cut(standsInFor(t), "[")
	if name == "" {
		return t.PkgPath()
	}
	dot := strings.LastIndex(name, ".")
	if dot < 0 {
		return ""
	}
	return name[:dot]
}

// typeName returns a type's name as a game's author would write it.
func typeName(t reflect.Type) string {
	if name := standsInFor(t); name != "" {
		return name[strings.LastIndex(name, "/")+1:]
	}
	if t.Kind() == reflect.Slice {
		return "[]" + typeName(t.Elem())
	}
	return t.String()
}
