package script

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	repeatName = "repeat"
	maxTimes   = 1_000_000_000
)

// parser turns a script's JSON into steps.
type parser struct {
	source
	steps int
}

func nameOf(m hujson.ObjectMember) string {
	name, _ := m.Name.Value.(hujson.Literal) // hujson admits only strings.
	return name.String()
}

func (p *parser) raw(v hujson.Value) json.RawMessage {
	return hujson.Value{Value: v.Value}.Pack()
}

func (p *parser) object(v hujson.Value, what string) ([]hujson.ObjectMember, bool) {
	object, ok := v.Value.(*hujson.Object)
	if !ok {
		p.fault(v.StartOffset, "%s must be an object, not %.40s", what, p.raw(v))
		return nil, false
	}
	return object.Members, true
}

// fields returns the members of an object whose names are known and unique.
// require reports whether one is there, and a fault if not, unless a
// misspelling has already explained that.
func (p *parser) fields(v hujson.Value, what string, known ...string) (found map[string]hujson.Value, require func(string) bool) {
	found = map[string]hujson.Value{}
	members, sound := p.object(v, what)
	seen := map[string]bool{}
	for _, m := range members {
		name := strings.ReplaceAll(strings.ToLower(nameOf(m)), "-", "_")
		switch {
		case !slices.Contains(known, name):
			p.fault(m.Name.StartOffset, "%s has no field %q%s", what, nameOf(m), words.HintOrList(name, known))
			sound = false
		case seen[name]:
			p.fault(m.Name.StartOffset, "%s is given twice", name)
		case m.Value.Value.Kind() != 'n':
			found[name] = m.Value
		}
		seen[name] = true
	}
	return found, func(name string) bool {
		_, ok := found[name]
		if !ok && sound {
			p.fault(v.StartOffset, "%s needs %q", what, name)
		}
		return ok
	}
}

func (p *parser) top(root hujson.Value, s *Script) {
	if !p.checkVersion(root) {
		return // The rest may follow rules that this release does not know.
	}
	fields, require := p.fields(root, "a script", "version", "commands", "launch", "recorded", "$schema")
	if launch, ok := fields["launch"]; ok {
		s.Launch = p.launch(launch)
	}
	if recorded, ok := fields["recorded"]; ok {
		s.recorded = p.recorded(recorded)
	}
	if require("commands") {
		s.steps = p.commands(fields["commands"])
	}
}

func (p *parser) checkVersion(root hujson.Value) bool {
	object, _ := root.Value.(*hujson.Object)
	if object == nil {
		return true
	}
	for _, m := range object.Members {
		if raw := string(p.raw(m.Value)); strings.EqualFold(nameOf(m), "version") && raw != "null" && raw != `""` {
			if n, err := strconv.ParseFloat(strings.Trim(raw, `"`), 64); err != nil || n != 1 {
				p.fault(m.Value.StartOffset, "this ebipilot reads scripts of version %q, not %.40s; a later version needs a later ebipilot", formatVersion, raw)
				return false
			}
		}
	}
	return true
}

func (p *parser) commands(v hujson.Value) []step {
	list, ok := v.Value.(*hujson.Array)
	if !ok {
		p.fault(v.StartOffset, "commands must be a list of steps, not %.40s", p.raw(v))
		return nil
	}
	steps := make([]step, len(list.Elements))
	for i, element := range list.Elements {
		steps[i] = p.step(element)
	}
	return steps
}

func (p *parser) step(v hujson.Value) step {
	p.steps++
	s := step{number: p.steps, line: p.line(v.StartOffset), source: p.text[v.StartOffset:v.EndOffset]}
	members, ok := p.object(v, "a step")
	switch {
	case !ok:
		return s
	case len(members) == 0:
		p.fault(v.StartOffset, `a step needs a verb, as in {"input": {"key": "Space"}}`)
		return s
	case len(members) > 1:
		p.fault(members[1].Name.StartOffset, "a step has one verb, but this has %q and %q; give each its own step", nameOf(members[0]), nameOf(members[1]))
		return s
	}
	m := members[0]
	switch verb := catalog.Find(nameOf(m)); {
	case strings.EqualFold(nameOf(m), repeatName):
		p.repeat(m.Value, &s)
	case verb == nil || verb.Private:
		p.fault(m.Name.StartOffset, "unknown step %q%s", nameOf(m), words.HintOrList(nameOf(m), append(catalog.Names(), repeatName)))
	default:
		s.params = p.params(verb, m.Value)
	}
	return s
}

func (p *parser) repeat(v hujson.Value, s *step) {
	fields, require := p.fields(v, repeatName, "times", "commands")
	if require("times") {
		times, whole := catalog.ParseInteger(p.raw(fields["times"]))
		if s.times = times; !whole || times < 0 || times > maxTimes {
			p.fault(fields["times"].StartOffset, "times must be a whole number from 0 to %d, not %.40s", maxTimes, p.raw(fields["times"]))
		}
	}
	if require("commands") {
		s.body = p.commands(fields["commands"])
	}
}

func (p *parser) params(verb *catalog.Verb, v hujson.Value) catalog.Params {
	var given []hujson.ObjectMember
	if v.Value.Kind() != 'n' {
		var ok bool
		if given, ok = p.object(v, "the value of "+verb.Name); !ok {
			return nil
		}
	}
	members := make([]catalog.Member, len(given))
	for i, m := range given {
		members[i] = catalog.Member{Name: nameOf(m), Value: p.raw(m.Value)}
	}
	params, err := verb.Decode(members)
	if err == nil {
		return params
	}
	offset := v.StartOffset
	var fault *catalog.FieldError
	if errors.As(err, &fault) {
		offset = place(v, append(fault.Outer, fault.Field), fault.InName)
	}
	p.fault(offset, "%v", err)
	return nil
}

// place follows names and indexes into v for as far as they lead, and returns
// the offset of what it reached, or of its name.
func place(v hujson.Value, path []string, inName bool) int {
	offset := v.StartOffset
	if list, ok := v.Value.(*hujson.Array); ok && len(path) > 0 {
		if i, err := strconv.Atoi(path[0]); err == nil && i < len(list.Elements) {
			offset = place(list.Elements[i], path[1:], inName)
		}
	}
	if object, ok := v.Value.(*hujson.Object); ok && len(path) > 0 {
		for _, m := range object.Members {
			if !(catalog.Field{Name: path[0]}).Is(nameOf(m)) {
				continue
			}
			if offset = place(m.Value, path[1:], inName); inName && len(path) == 1 {
				offset = m.Name.StartOffset
			}
		}
	}
	return offset
}
