package state

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// callType gives the name of the type that a value has behind its pointers and interfaces, such
// as "main.Title", or "nil".
func (e *evaluator) callType(n *node) (value, error) {
	arg := n.args[0]
	if arg.kind != expr.PathNode {
		return value{}, fmt.Errorf("type takes a path, not %s", arg.text)
	}
	v, err := e.lookUp(arg.path)
	if err != nil {
		return value{}, err
	}
	return stringValue(concreteTypeName(unwrap(v))), nil
}

func concreteTypeName(v reflect.Value) string {
	if !v.IsValid() {
		return "nil"
	}
	return typeName(v.Type())
}

// sameType compares a and b, the values of n's arguments, if just one of those is a call of type
// and the other is a string. ok is false otherwise.
func sameType(n *node, a, b value) (same, ok bool) {
	left := n.args[0].isCallOf("type")
	right := n.args[1].isCallOf("type")
	switch {
	case left == right || a.kind != stringKind || b.kind != stringKind:
		return false, false
	case left:
		return spellsType(b.text, a.text), true
	}
	return spellsType(a.text, b.text), true
}

// spellsType reports whether a text is a way to write a type's name. It may have a star, and may
// leave out the package and the type arguments.
func spellsType(text, name string) bool {
	text = strings.TrimPrefix(text, "*")
	generic, _, _ := strings.Cut(name, "[")
	_, unqualified, isNamed := strings.Cut(generic, ".")
	return text == name || (isNamed && (text == generic || text == unqualified))
}
