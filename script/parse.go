package script

import (
	"errors"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	repeatName = "repeat"
	maxTimes   = 1_000_000_000
)

// parser turns a script's JSON into steps. It goes on after a fault, to report as many as it can.
type parser struct {
	source
	// stepCount counts the steps read so far, which numbers them.
	stepCount int
}

func (p *parser) script(root hujson.Value, s *Script) {
	if !p.checkVersion(root) {
		// The rest may follow rules that this release does not know.
		return
	}
	fields := p.fields(root, "a script", "version", "commands", "launch", "recorded", "$schema")
	if block, ok := fields.values["launch"]; ok {
		s.Launch = p.launchBlock(block)
	}
	if block, ok := fields.values["recorded"]; ok {
		s.recorded = p.recordedBlock(block)
		if s.Launch != nil {
			pinRecorded(s.Launch)
		}
	}
	if commands, ok := p.require(fields, "commands"); ok {
		s.steps = p.commands(commands)
	}
}

// checkVersion accepts no version, and 1 in any spelling.
func (p *parser) checkVersion(root hujson.Value) bool {
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return true
	}
	for _, member := range object.Members {
		if !strings.EqualFold(nameOf(member), "version") {
			continue
		}
		text := string(raw(member.Value))
		if text == "null" || text == `""` {
			continue
		}
		if n, err := strconv.ParseFloat(strings.Trim(text, `"`), 64); err != nil || n != 1 {
			p.fault(member.Value.StartOffset,
				"this ebipilot reads %ss of version %q, not %.40s; a later version needs a later ebipilot",
				p.format.noun, p.format.version, text)
			return false
		}
	}
	return true
}

func (p *parser) commands(value hujson.Value) []step {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		p.fault(value.StartOffset, "commands must be a list of steps, not %.40s", raw(value))
		return nil
	}
	steps := make([]step, len(list.Elements))
	for i, element := range list.Elements {
		steps[i] = p.step(element)
	}
	return steps
}

func (p *parser) step(value hujson.Value) step {
	p.stepCount++
	s := step{number: p.stepCount, line: p.line(value.StartOffset), source: p.text[value.StartOffset:value.EndOffset]}
	members, ok := p.members(value, "a step")
	switch {
	case !ok:
		return s
	case len(members) == 0:
		p.fault(value.StartOffset, `a step needs a verb, as in {"input": {"key": "Space"}}`)
		return s
	case len(members) > 1:
		p.fault(members[1].Name.StartOffset, "a step has one verb, but this has %q and %q; give each its own step",
			nameOf(members[0]), nameOf(members[1]))
		return s
	}
	member := members[0]
	name := nameOf(member)
	verb := catalog.Find(name)
	switch {
	case strings.EqualFold(name, repeatName):
		p.repeat(member.Value, &s)
	case verb == nil || verb.Private:
		known := append(catalog.Names(), repeatName)
		p.fault(member.Name.StartOffset, "unknown step %q%s", name, words.DidYouMeanOrChoices(name, known))
	default:
		s.params = p.params(verb, member.Value)
	}
	return s
}

func (p *parser) repeat(value hujson.Value, s *step) {
	fields := p.fields(value, repeatName, "times", "commands")
	if given, ok := p.require(fields, "times"); ok {
		times, whole := catalog.ParseInteger(raw(given))
		if !whole || times < 0 || times > maxTimes {
			p.fault(given.StartOffset, "times must be a whole number from 0 to %d, not %.40s", maxTimes, raw(given))
		}
		s.times = times
	}
	if commands, ok := p.require(fields, "commands"); ok {
		s.body = p.commands(commands)
	}
}

// params reads a verb's parameters. It returns nil after a fault.
func (p *parser) params(verb *catalog.Verb, value hujson.Value) rpc.Params {
	var members []catalog.Member
	if !isNull(value) {
		given, ok := p.members(value, "the value of "+verb.Name)
		if !ok {
			return nil
		}
		for _, member := range given {
			members = append(members, catalog.Member{Name: nameOf(member), Value: raw(member.Value)})
		}
	}
	params, err := verb.Decode(members)
	if err == nil {
		return params
	}
	offset := value.StartOffset
	var fieldErr *catalog.FieldError
	if errors.As(err, &fieldErr) {
		offset = offsetOf(value, append(fieldErr.Outer, fieldErr.Field), fieldErr.InName)
	}
	p.fault(offset, "%v", err)
	return nil
}
