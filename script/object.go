package script

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// object is a JSON object whose members' names are known and unique.
type object struct {
	// what names the object in messages, and offset is where it starts.
	what   string
	offset int
	// values has the members that are not null, by their plain spelling.
	values map[string]hujson.Value
	// faulty is set if it is no object or has an unknown member, which may be a missing one misspelled.
	faulty bool
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal) // hujson admits only strings.
	return name.String()
}

// raw returns a value without the space and the comments around it.
func raw(value hujson.Value) json.RawMessage { return hujson.Value{Value: value.Value}.Pack() }

func isNull(value hujson.Value) bool { return value.Value.Kind() == 'n' }

// members returns those of a value that must be an object.
func (p *parser) members(value hujson.Value, what string) ([]hujson.ObjectMember, bool) {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		p.fault(value.StartOffset, "%s must be an object, not %.40s", what, raw(value))
		return nil, false
	}
	return object.Members, true
}

// fields reads an object that may have the known members. Their case, and - for _, do not matter.
func (p *parser) fields(value hujson.Value, what string, known ...string) object {
	members, isObject := p.members(value, what)
	o := object{what: what, offset: value.StartOffset, values: map[string]hujson.Value{}, faulty: !isObject}
	seen := map[string]bool{}
	for _, member := range members {
		name := strings.ReplaceAll(strings.ToLower(nameOf(member)), "-", "_")
		switch {
		case !slices.Contains(known, name):
			hint := words.DidYouMeanOrChoices(name, known)
			p.fault(member.Name.StartOffset, "%s has no field %q%s", what, nameOf(member), hint)
			o.faulty = true
		case seen[name]:
			p.fault(member.Name.StartOffset, "%s is given twice", name)
		case !isNull(member.Value):
			o.values[name] = member.Value
		}
		seen[name] = true
	}
	return o
}

// require returns a member. Its absence is a fault, unless an earlier fault explains it.
func (p *parser) require(o object, name string) (hujson.Value, bool) {
	value, ok := o.values[name]
	if !ok && !o.faulty {
		p.fault(o.offset, "%s needs %q", o.what, name)
	}
	return value, ok
}

// offsetOf follows names and indexes into a value for as far as they lead. It returns the
// offset of what it reached, or with atName of that member's name.
func offsetOf(value hujson.Value, path []string, atName bool) int {
	offset := value.StartOffset
	if len(path) == 0 {
		return offset
	}
	switch container := value.Value.(type) {
	case *hujson.Array:
		if i, err := strconv.Atoi(path[0]); err == nil && i < len(container.Elements) {
			return offsetOf(container.Elements[i], path[1:], atName)
		}
	case *hujson.Object:
		// Of a member that is given twice, the fault is in the last.
		for _, member := range slices.Backward(container.Members) {
			if !(catalog.Field{Name: path[0]}).Is(nameOf(member)) {
				continue
			}
			if atName && len(path) == 1 {
				return member.Name.StartOffset
			}
			return offsetOf(member.Value, path[1:], atName)
		}
	}
	return offset
}
