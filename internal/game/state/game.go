package state

import (
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Game is a root that also has package variables: a path whose first name is
// not a field of Value may name one of its packages.
type Game struct {
	Value any
	// Variables lists the variables of each package, by the package's name.
	Variables func() (map[string][]Variable, error)

	once     sync.Once
	packages map[string]reflect.Value
	err      error
}

// Variable is a package variable.
type Variable struct {
	Name    string
	Pointer any
}

// StandInTag is the key of a tag, on the fields of a struct type made at run
// time, whose value names the type that it stands in for.
const StandInTag = "ebipilot"

const packageStandIn = "package"

var gameType = reflect.TypeFor[*Game]()

// asGame returns root's Game, if it is one, and where paths start.
func asGame(root reflect.Value) (*Game, reflect.Value) {
	if !root.IsValid() || root.Type() != gameType {
		return nil, root
	}
	g, _ := root.Interface().(*Game)
	return g, reflect.ValueOf(g.Value)
}

// load presents each package as a struct of pointers to its variables.
func (g *Game) load() {
	g.once.Do(func() {
		var variables map[string][]Variable
		variables, g.err = g.Variables()
		g.packages = map[string]reflect.Value{}
		for pkg, list := range variables {
			// Two packages of one name may have variables of one name.
			list = slices.CompactFunc(slices.Clone(list), func(a, b Variable) bool { return a.Name == b.Name })
			fields := make([]reflect.StructField, len(list))
			for i, v := range list {
				fields[i] = reflect.StructField{Name: v.Name, Type: reflect.TypeOf(v.Pointer), Tag: reflect.StructTag(fmt.Sprintf("%s:%q", StandInTag, packageStandIn))}
				if first, _ := utf8.DecodeRuneInString(v.Name); !unicode.IsUpper(first) {
					fields[i].PkgPath = pkg
				}
			}
			g.packages[pkg] = reflect.New(reflect.StructOf(fields)).Elem()
			for i, v := range list {
				fieldOf(g.packages[pkg], i).Set(reflect.ValueOf(v.Pointer))
			}
		}
	})
}

// Packages returns the names of the packages that paths can reach, sorted.
func (g *Game) Packages() (names []string) {
	g.load()
	root, _ := unwrap(reflect.ValueOf(g.Value))
	for name := range g.packages {
		if _, hidden := child(root, name); !hidden {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
