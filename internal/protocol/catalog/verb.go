// Package catalog holds the one declaration of each verb. The command line,
// scripts and their schema, the wire and the reference all read it; package
// rpc fills it.
package catalog

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Params is the parameters of some verb: a struct that embeds Returns.
type Params interface{ isParams() }

// Request is the parameters of a verb whose result is an R.
type Request[R any] interface {
	Params
	result() R
}

// Returns marks the struct that embeds it as parameters, and ties it to its
// result's type.
type Returns[R any] struct{}

func (Returns[R]) isParams() {}

func (Returns[R]) result() (r R) { return r }

// Group is the heading under which help lists a verb.
type Group string

// The groups of verbs.
const (
	GroupGames    Group = "Games"
	GroupInput    Group = "Input"
	GroupTime     Group = "Time"
	GroupHistory  Group = "Recording and going back"
	GroupObserve  Group = "State and sound"
	GroupPictures Group = "Pictures"
	GroupDiagnose Group = "Diagnosis"
	GroupCustom   Group = "The game's own commands"
)

// Doc is what people are told about a verb.
type Doc struct {
	Name    string // As a method and a script step.
	Command string // On the command line, if it differs from Name.
	Group   Group
	Summary string // One line, with no full stop.
	Help    string // Further paragraphs.
	Example string // Shell lines.
}

// Traits say how a verb behaves. The agent and the front ends go by them, and keep no
// lists of verbs of their own.
type Traits struct {
	// ReadOnly is set if the verb changes nothing in the game.
	ReadOnly bool
	// RunsTicks is set if the verb can run ticks.
	RunsTicks bool
	// Recorded is set if the verb changes the game other than through its input devices.
	// The journal then keeps the call itself, and a replay makes it again.
	Recorded bool
	// ForOwner is set if the game's owner answers the verb, as the game may not outlive it.
	ForOwner bool
	// Private is set if only ebipilot's own parts use the verb.
	Private bool
	// Tool is set if MCP offers the verb as a tool. Every tool costs an agent tokens,
	// so the other verbs are steps of the tool "script".
	Tool bool
}

// Spec declares a verb with parameters P and result R. P's fields are
// described by their tags; see Field.
type Spec[P Request[R], R any] struct {
	Doc
	Traits
	// Check validates what the tags cannot, and puts p in its canonical form.
	// Running it twice changes nothing. It may be nil.
	Check func(p *P) error
	// Prepare settles, in the caller's process, what must not be left to the
	// game's, such as a relative path. It may be nil.
	Prepare func(p *P) error
	// Text renders a result for people.
	Text func(p P, r R) string
}

// Verb is a declared verb with its types erased.
type Verb struct {
	Doc
	Traits
	Fields []Field
	Params reflect.Type
	Result reflect.Type

	check, prepare func(reflect.Value) error
	text           func(Params, json.RawMessage) (string, error)
}

var (
	verbs    []*Verb
	byName   = map[string]*Verb{}
	byParams = map[reflect.Type]*Verb{}
)

// Declare adds a verb. Call it while packages initialise.
func Declare[P Request[R], R any](spec Spec[P, R]) {
	if spec.Command == "" {
		spec.Command = spec.Name
	}
	erase := func(f func(*P) error) func(reflect.Value) error {
		return func(v reflect.Value) error {
			if p, ok := v.Addr().Interface().(*P); ok && f != nil {
				return f(p)
			}
			return nil
		}
	}
	v := &Verb{
		Doc:     spec.Doc,
		Traits:  spec.Traits,
		Fields:  fieldsOf(reflect.TypeFor[P]()),
		Params:  reflect.TypeFor[P](),
		Result:  reflect.TypeFor[R](),
		check:   erase(spec.Check),
		prepare: erase(spec.Prepare),
		text: func(params Params, result json.RawMessage) (string, error) {
			var r R
			if err := json.Unmarshal(result, &r); err != nil {
				return "", fmt.Errorf("the game's answer to %s makes no sense: %w", spec.Name, err)
			}
			p, _ := params.(P)
			return spec.Text(p, r), nil
		},
	}
	verbs, byName[v.Name], byParams[v.Params] = append(verbs, v), v, v
}

// Verbs returns every verb that is not private, sorted by its command.
func Verbs() []*Verb {
	sorted := slices.DeleteFunc(slices.Clone(verbs), func(v *Verb) bool { return v.Private })
	slices.SortFunc(sorted, func(a, b *Verb) int { return strings.Compare(a.Command, b.Command) })
	return sorted
}

// Names returns the names of those verbs.
func Names() (names []string) {
	for _, v := range Verbs() {
		names = append(names, v.Name)
	}
	return names
}

// Find returns the verb with this name or command, or nil.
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

// Of returns the verb that p is the parameters of.
func Of(p Params) *Verb {
	t := reflect.Indirect(reflect.ValueOf(p)).Type()
	if v := byParams[t]; v != nil {
		return v
	}
	panic(fmt.Sprintf("catalog: %v belongs to no verb", t))
}

// Text renders the result of the call that had parameters p.
func (v *Verb) Text(p Params, result json.RawMessage) (string, error) { return v.text(p, result) }
