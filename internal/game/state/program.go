package state

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Program has what only the running program's debug information can tell.
type Program struct {
	// Variables is as in Game.
	Variables func() (map[string][]Variable, error)
	// Captures returns the variables that the function at an address has captured, by offset.
	Captures func(entry uintptr) []Capture
}

// program is nil until UseProgram is called. Values are read in many places that know of no Game.
var program atomic.Pointer[knownProgram]

type knownProgram struct {
	Program
	// closureTypes maps the entry address of a function to its closureType.
	closureTypes sync.Map
}

// UseProgram lets every later read see into closures, and name components by their variables.
func UseProgram(p Program) { program.Store(&knownProgram{Program: p}) }

// pointerVariables returns the package variables that hold pointers.
func pointerVariables() namedPointers {
	known := program.Load()
	if known == nil {
		return nil
	}
	// Without the variables, things go by their other names.
	packages, _ := known.Variables()
	pointers := namedPointers{}
	for _, variables := range packages {
		for _, variable := range variables {
			v := reflect.ValueOf(variable.Pointer).Elem()
			if v.Kind() != reflect.Pointer || v.IsNil() {
				continue
			}
			// Of two variables with one pointer, the same one must win in every run.
			if other, taken := pointers[v.UnsafePointer()]; !taken || variable.Name < other.name {
				pointers[v.UnsafePointer()] = namedPointer{name: variable.Name, pointer: v}
			}
		}
	}
	return pointers
}

// namedPointers has package variables by what they point to.
type namedPointers map[unsafe.Pointer]namedPointer

// namedPointer is a package variable that holds a pointer.
type namedPointer struct {
	name    string
	pointer reflect.Value
}
