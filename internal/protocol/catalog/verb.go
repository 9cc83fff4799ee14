// Package catalog holds the one declaration of each verb. Package rpc fills it, and the
// command line, scripts and their schema, the wire and the reference all read it.
//
// Verbs are declared while packages initialise. After that the catalogue does not
// change, so any goroutine may read it.
package catalog

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// Params is the parameters of some verb: a struct that embeds Returns.
type Params interface{ isParams() }

// Request is the parameters of a verb whose result is an R.
type Request[R any] interface {
	Params
	result() R
}

// Returns marks the struct that embeds it as a verb's parameters, and R as the type of
// that verb's result.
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
	// Name is the verb's name as an RPC method and as a script step.
	Name string
	// Command is the verb's name on the command line. It defaults to Name.
	Command string
	Group   Group
	// Summary is one line, with no full stop.
	Summary string
	// Help holds the paragraphs that follow the summary.
	Help string
	// Example holds lines for a shell.
	Example string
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
	// Unpatched is set if a game in library mode answers the verb. Such a game refuses the others.
	Unpatched bool
}

// contradiction says why these traits cannot all be true, or returns "" if they can.
func (t Traits) contradiction() string {
	switch {
	case t.ReadOnly && t.Recorded:
		return "ReadOnly and Recorded, but only a change to the game is recorded"
	case t.ReadOnly && t.RunsTicks:
		return "ReadOnly and RunsTicks, but a tick changes the game"
	}
	return ""
}

// Spec declares a verb with parameters P and result R. P's fields are
// described by their tags; see Field.
type Spec[P Request[R], R any] struct {
	Doc
	Traits
	// Check validates what the tags cannot, and puts p in its canonical form.
	// Running it twice changes nothing. It may be nil.
	Check func(p *P) error
	// Prepare runs in the caller's process, and resolves what the game's process
	// could not, such as a relative path. It may be nil.
	Prepare func(p *P) error
	// Text renders a result for people.
	Text func(p P, r R) string
	// ForOwnerIf picks the calls that the owner answers, of a verb that is otherwise the game's. It may be nil.
	ForOwnerIf func(p P) bool
}

// Verb is a declared verb. It has no type parameters, so that all verbs fit in one list.
type Verb struct {
	Doc
	Traits
	Fields []Field
	// Params and Result are the types P and R of the verb's Spec.
	Params reflect.Type
	Result reflect.Type

	// check, prepare and text call the Spec's functions of the same names.
	check   func(params reflect.Value) error
	prepare func(params reflect.Value) error
	text    func(params Params, result json.RawMessage) (string, error)
	// forOwnerIf is never nil.
	forOwnerIf func(params Params) bool
}

// IsForOwner reports whether the game's owner answers a call.
func IsForOwner(p Params) bool {
	verb := Of(p)
	return verb.ForOwner || verb.forOwnerIf(p)
}

// Text renders, for people, the result of the call that had parameters p.
func (v *Verb) Text(p Params, result json.RawMessage) (string, error) { return v.text(p, result) }

func newVerb[P Request[R], R any](spec Spec[P, R]) *Verb {
	if spec.Command == "" {
		spec.Command = spec.Name
	}
	return &Verb{
		Doc:     spec.Doc,
		Traits:  spec.Traits,
		Fields:  FieldsOf(reflect.TypeFor[P]()),
		Params:  reflect.TypeFor[P](),
		Result:  reflect.TypeFor[R](),
		check:   untypedHook(spec.Check),
		prepare: untypedHook(spec.Prepare),
		text:    untypedText(spec),
		forOwnerIf: func(params Params) bool {
			p, ok := params.(P)
			return ok && spec.ForOwnerIf != nil && spec.ForOwnerIf(p)
		},
	}
}

// untypedHook wraps a Spec's Check or Prepare, which may be nil, to take an addressable
// reflect.Value that holds a P.
func untypedHook[P Params](hook func(*P) error) func(reflect.Value) error {
	return func(params reflect.Value) error {
		p, ok := params.Addr().Interface().(*P)
		if !ok || hook == nil {
			return nil
		}
		return hook(p)
	}
}

// untypedText wraps a Spec's Text to take the result as JSON.
func untypedText[P Request[R], R any](spec Spec[P, R]) func(Params, json.RawMessage) (string, error) {
	return func(params Params, encoded json.RawMessage) (string, error) {
		var result R
		if err := json.Unmarshal(encoded, &result); err != nil {
			return "", fmt.Errorf("the game's answer to %s makes no sense: %w", spec.Name, err)
		}
		p, _ := params.(P)
		return spec.Text(p, result), nil
	}
}
