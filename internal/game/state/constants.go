package state

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Constant is an integer constant that one of the game's packages declares.
type Constant struct {
	// Package is the name in the package clause.
	Package string
	Name    string
	// Type is the import path and the name of the constant's type, such as "example.com/game/world.Mode".
	Type string
	// Value is an int64, or a uint64 if the type is unsigned.
	Value any
}

func (c Constant) qualifiedName() string { return c.Package + "." + c.Name }

// bitsOf returns an integer of any type as 64 bits.
func bitsOf(v reflect.Value) uint64 {
	if v.CanInt() {
		return uint64(v.Int())
	}
	return v.Uint()
}

// constantTable has a game's constants, each list in the order of declaration.
type constantTable struct {
	all    []Constant
	byName map[string][]Constant
	byType map[string][]Constant
}

// constantTable loads the constants when they are first needed. g may be nil, and then has none.
func (g *Game) constantTable() constantTable {
	if g == nil || g.Constants == nil {
		return constantTable{}
	}
	g.constantsOnce.Do(func() {
		table := constantTable{
			all:    g.Constants(),
			byName: map[string][]Constant{},
			byType: map[string][]Constant{},
		}
		for _, c := range table.all {
			table.byName[c.Name] = append(table.byName[c.Name], c)
			table.byType[c.Type] = append(table.byType[c.Type], c)
		}
		g.constants = table
	})
	return g.constants
}

// constant returns the constant that p names, as Playing or as world.Playing. It returns the zero
// Value if p names none.
func (p Path) constant(root any) (reflect.Value, error) {
	if p.Exporter != "" || len(p.Selectors) > 0 || len(p.Segments) == 0 || len(p.Segments) > 2 {
		return reflect.Value{}, nil
	}
	name := p.Segments[len(p.Segments)-1]
	var found []Constant
	for _, c := range gameOf(root).constantTable().byName[name] {
		if len(p.Segments) == 1 || c.Package == p.Segments[0] {
			found = append(found, c)
		}
	}
	if len(found) == 0 {
		return reflect.Value{}, nil
	}
	first := reflect.ValueOf(found[0].Value)
	differs := func(c Constant) bool { return bitsOf(reflect.ValueOf(c.Value)) != bitsOf(first) }
	if !slices.ContainsFunc(found, differs) {
		return first, nil
	}
	var choices []string
	for _, c := range found {
		choices = append(choices, fmt.Sprintf("%s (%d)", c.qualifiedName(), c.Value))
	}
	return reflect.Value{}, fmt.Errorf("%s is ambiguous; the constants of that name are %s", p, words.JoinNames(choices))
}

// orConstant is for a place that wants a number, where n has given v. If v is not one and n also names
// a constant, it returns that. So "mode == Paused" works in a game that has a field "paused".
func (e *evaluator) orConstant(n *node, v value) value {
	if v.kind == numberKind || n.kind != expr.PathNode {
		return v
	}
	constant, _ := n.path.constant(e.source.Root)
	if !constant.IsValid() {
		return v
	}
	e.observed = slices.DeleteFunc(e.observed, func(o observation) bool { return o.text == n.text })
	return valueOf(constant)
}

// constantName returns the name of the constant that has v's type and value, or of the flags that make it
// up. It returns "" if there is none. v must be unwrapped, and g may be nil.
func (g *Game) constantName(v reflect.Value) string {
	if g == nil || (!v.CanInt() && !v.CanUint()) {
		return ""
	}
	declared := g.declaredType(v)
	if declared == "" {
		return ""
	}
	constants := g.constantTable().byType[declared]
	for _, c := range constants {
		if bitsOf(reflect.ValueOf(c.Value)) == bitsOf(v) {
			return c.Name
		}
	}
	return flagNames(constants, bitsOf(v))
}

// declaredType returns the type of the integer v as Constant.Type has it, or "" for a predeclared type.
func (g *Game) declaredType(v reflect.Value) string {
	t := v.Type()
	if t.PkgPath() != "" {
		return t.PkgPath() + "." + t.Name()
	}
	if !v.CanAddr() {
		return ""
	}
	// Only a path that has loaded the variables can lead to one, so they need not be loaded here.
	return g.variableTypes[v.UnsafeAddr()]
}

// flagNames returns "A|B" for bits that are made up of constants, if no constant has more than one bit.
func flagNames(constants []Constant, bits uint64) string {
	var names []string
	for _, c := range constants {
		flag := bitsOf(reflect.ValueOf(c.Value))
		if flag&(flag-1) != 0 {
			return ""
		}
		if bits&flag != 0 {
			names = append(names, c.Name)
			bits &^= flag
		}
	}
	if bits != 0 {
		return ""
	}
	return strings.Join(names, "|")
}
