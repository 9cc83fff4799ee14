package catalog

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// The declared verbs: in the order of their declaration, by name, and by the type of
// their parameters.
var (
	verbs    []*Verb
	byName   = map[string]*Verb{}
	byParams = map[reflect.Type]*Verb{}
)

// Declare adds a verb. Call it only while packages initialise. It panics if the verb's
// traits contradict each other.
func Declare[P Request[R], R any](spec Spec[P, R]) {
	if why := spec.contradiction(); why != "" {
		panic(fmt.Sprintf("catalog: the verb %s is declared %s", spec.Name, why))
	}
	v := newVerb(spec)
	verbs = append(verbs, v)
	byName[v.Name] = v
	byParams[v.Params] = v
}

// Verbs returns every verb that is not private, sorted by its command.
func Verbs() []*Verb {
	public := slices.DeleteFunc(slices.Clone(verbs), func(v *Verb) bool { return v.Private })
	slices.SortFunc(public, func(a, b *Verb) int { return strings.Compare(a.Command, b.Command) })
	return public
}

// Names returns the names of the verbs that Verbs returns.
func Names() []string {
	var names []string
	for _, v := range Verbs() {
		names = append(names, v.Name)
	}
	return names
}

// Find returns the verb with this name or command, or nil. It ignores case and the
// difference between - and _.
func Find(name string) *Verb {
	if v := byName[name]; v != nil {
		return v
	}
	for _, v := range verbs {
		if sameName(v.Name, name) || sameName(v.Command, name) {
			return v
		}
	}
	return nil
}

// Of returns the verb that p is the parameters of. It panics if none was declared for p.
func Of(p Params) *Verb {
	t := reflect.Indirect(reflect.ValueOf(p)).Type()
	v := byParams[t]
	if v == nil {
		panic(fmt.Sprintf("catalog: %v belongs to no verb", t))
	}
	return v
}
