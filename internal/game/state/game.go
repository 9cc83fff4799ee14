package state

import (
	"reflect"
	"slices"
	"sync"
)

// Game is a root that also has package variables: a path whose first name is
// not a field of Value may name one of its packages.
type Game struct {
	// Value is what the game gave to RunGame.
	Value any
	// Variables lists the variables of each package, by the package's name, each list
	// sorted by name. It is slow, so it is called once, when a package is first needed.
	Variables func() (map[string][]Variable, error)

	loadOnce sync.Once
	// packages has a struct for each package, as packageStruct makes it.
	packages map[string]reflect.Value
	// loadErr is the error that Variables returned.
	loadErr error
}

// Variable is a package variable.
type Variable struct {
	Name    string
	Pointer any
}

// Packages returns the names of the packages that paths can reach, sorted.
func (g *Game) Packages() []string {
	g.load()
	var names []string
	for name := range g.packages {
		if !g.hasField(name) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// hasField reports whether Value has a child of this name, which hides a package of that name.
func (g *Game) hasField(name string) bool {
	return hasChild(unwrap(reflect.ValueOf(g.Value)), name)
}

// packageNamed returns the package that the first segment of a path names, if it names one.
func (g *Game) packageNamed(name string) (reflect.Value, bool) {
	if g.hasField(name) {
		return reflect.Value{}, false
	}
	g.load()
	pkg, ok := g.packages[name]
	return pkg, ok
}

func (g *Game) load() {
	g.loadOnce.Do(func() {
		variables, err := g.Variables()
		g.loadErr = err
		g.packages = map[string]reflect.Value{}
		for name, list := range variables {
			g.packages[name] = packageStruct(list)
		}
	})
}

// packageStruct presents a package as a struct of pointers to its variables.
func packageStruct(variables []Variable) reflect.Value {
	// Two packages of one name may have variables of one name, but a struct's fields may not.
	sameName := func(a, b Variable) bool { return a.Name == b.Name }
	variables = slices.CompactFunc(slices.Clone(variables), sameName)

	fields := make([]reflect.StructField, len(variables))
	for i, v := range variables {
		fields[i] = asVariable(StandInField(packageStandIn, v.Name, reflect.TypeOf(v.Pointer)))
	}
	pkg := newValue(reflect.StructOf(fields))
	for i, v := range variables {
		fieldOf(pkg, i).Set(reflect.ValueOf(v.Pointer))
	}
	return pkg
}
