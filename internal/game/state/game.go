package state

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
)

// Game is a root that also has package variables: a path whose first name is
// not a field of Value may name one of its packages.
type Game struct {
	// Value is what the game gave to RunGame.
	Value any
	// Variables lists the variables of each package, by the package's name, each list
	// sorted by name. It is slow, so it is called once, when a package is first needed.
	Variables func() (map[string][]Variable, error)
	// Constants lists the constants of all the packages. It is called once too, and may be nil.
	Constants func() []Constant
	// ShowsSprite reports whether the last frame drew a sprite of this name on the screen.
	ShowsSprite func(name string) bool
	// Listen, which may be nil, returns a function that reports whether a sound of some name is playing
	// or has started since.
	Listen func() (hears func(name string) bool)
	// CannotObserve, if set, is the error of a condition that asks for text, sprites or sounds.
	CannotObserve error

	loadOnce sync.Once
	// packages has a struct for each package, as packageStruct makes it.
	packages map[string]reflect.Value
	// packageSought is set once a path has started with a name that is no field of Value.
	packageSought atomic.Bool
	// loadErr is the error that Variables returned.
	loadErr error
	// variableTypes has each Variable.LostType by the variable's address.
	variableTypes map[uintptr]string

	constantsOnce sync.Once
	constants     constantTable

	// hasher is made by the first call of Hash.
	hasher *hasher
}

// gameOf returns root as a Game, or nil if it is a plain value.
func gameOf(root any) *Game {
	game, _ := root.(*Game)
	return game
}

// Variable is a package variable.
type Variable struct {
	Name    string
	Pointer any
	// LostType names the variable's type as Constant.Type does, if the linker has dropped that and
	// Pointer is to a plain integer.
	LostType string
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
	g.packageSought.Store(true)
	g.load()
	pkg, ok := g.packages[name]
	return pkg, ok
}

func (g *Game) load() {
	g.loadOnce.Do(func() {
		variables, err := g.Variables()
		g.loadErr = err
		g.packages = map[string]reflect.Value{}
		g.variableTypes = map[uintptr]string{}
		for name, list := range variables {
			g.packages[name] = packageStruct(list)
			for _, v := range list {
				if v.LostType != "" {
					g.variableTypes[reflect.ValueOf(v.Pointer).Pointer()] = v.LostType
				}
			}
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
