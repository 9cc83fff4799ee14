package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// arguments are those of one call.
type arguments struct {
	fields []field
	// params are those of the tool's verb, if it has one.
	params rpc.Params
	// own has the tool's own fields that are given and not null.
	own map[string]json.RawMessage
	// err is about the first of those that take could not read.
	err error
}

// readArguments refuses unknown fields, and decodes those of the tool's verb.
func readArguments(t tool, object json.RawMessage) (arguments, error) {
	args := arguments{fields: t.fields(), own: map[string]json.RawMessage{}}
	members, err := catalog.Members(object)
	if err != nil {
		return args, rpc.AsError(err, rpc.KindUsage)
	}
	var known []string
	for _, f := range args.fields {
		known = append(known, f.name)
	}
	var verbMembers []catalog.Member
	for _, member := range members {
		i := slices.Index(known, member.Name)
		switch {
		case i < 0:
			// launch has more fields than DidYouMeanOrChoices would list.
			hint := cmp.Or(words.DidYouMean(member.Name, known), "; the choices are "+strings.Join(known, ", "))
			return args, rpc.Errorf(rpc.KindUsage, "%s has no field %q%s", t.name, member.Name, hint)
		case args.fields[i].isVerbs:
			verbMembers = append(verbMembers, member)
		case string(member.Value) != "null":
			args.own[member.Name] = member.Value
		}
	}
	if t.verb == nil {
		return args, nil
	}
	if args.params, err = t.verb.Decode(verbMembers); err != nil {
		return args, rpc.AsError(err, rpc.KindUsage)
	}
	return args, nil
}

func (a *arguments) has(name string) bool { return a.own[name] != nil }

// take returns one of the tool's own fields, or fallback if it is not given. One value will
// do for a list. The caller checks a.err once it has taken all that it needs.
func take[T any](a *arguments, name string, fallback T) T {
	raw, given := a.own[name]
	if !given {
		return fallback
	}
	var value T
	if json.Unmarshal(raw, &value) == nil || json.Unmarshal(fmt.Appendf(nil, "[%s]", raw), &value) == nil {
		return value
	}
	a.fail("%s must be of type %s, not %.60s", name, a.typeOf(name), raw)
	return fallback
}

// duration is take for a positive duration, such as "30s".
func (a *arguments) duration(name string, fallback time.Duration) time.Duration {
	text := take(a, name, fallback.String())
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		a.fail(`%s must be a positive duration with its unit, such as "30s", not %.60q`, name, text)
		return fallback
	}
	return duration
}

func (a *arguments) fail(format string, args ...any) {
	if a.err == nil {
		a.err = rpc.Errorf(rpc.KindUsage, format, args...)
	}
}

func (a *arguments) typeOf(name string) string {
	i := slices.IndexFunc(a.fields, func(f field) bool { return f.name == name })
	schema := a.fields[i].schema
	if schema.Items != nil {
		return schema.Type + " of " + schema.Items.Type
	}
	return schema.Type
}

// instance returns the name or the pid that was given, or "". A pid may be a number.
func (a *arguments) instance() string {
	raw := a.own["instance"]
	var name string
	if json.Unmarshal(raw, &name) != nil {
		return string(raw)
	}
	return name
}

// check refuses a verb's parameters before any game is asked.
func check(params rpc.Params) error {
	if _, err := catalog.Of(params).Prepared(params); err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	return nil
}
