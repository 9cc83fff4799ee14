package state

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// position is where a loop has got to: at an index of a list, or at a key of a map.
type position struct {
	index int
	// key is the zero Value in a list.
	key reflect.Value
}

func (p position) String() string {
	key := p.key
	if key.Kind() == reflect.Interface {
		key = key.Elem()
	}
	switch key.Kind() {
	case reflect.Invalid:
		return strconv.Itoa(p.index)
	case reflect.Pointer:
		// A pointer is the same key whatever becomes of what it points to.
		return fmt.Sprintf("%#x", key.Pointer())
	default:
		return fmt.Sprintf("%s %#v", key.Type(), key)
	}
}

// baselineKey tells apart the values that one call of changed is given in a check. Within
// a loop, each element is compared with what the element at its own position was.
func (e *evaluator) baselineKey(call *node) string {
	if len(e.positions) == 0 || !usesElement(call) {
		return ""
	}
	var parts []string
	for _, p := range e.positions {
		parts = append(parts, p.String())
	}
	return strings.Join(parts, "\n")
}

// usesElement reports whether there is a path that starts with "it" in n. In a filter, "it" is another element.
func usesElement(n *node) bool {
	if n.kind != expr.PathNode {
		return slices.ContainsFunc(n.args, usesElement)
	}
	for i, selector := range n.path.Selectors {
		if n.path.hasSelector(i, expr.IndexSelector) && usesElement(compile(selector.Node)) {
			return true
		}
	}
	return n.path.Exporter == "" && n.path.Segments[0] == "it"
}
