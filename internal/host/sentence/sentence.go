// Package sentence words a step for people, as in "Hold D for 10 ticks".
package sentence

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxRunes is how much of a sentence is kept.
const maxRunes = 300

// Of returns a call as one line, with no full stop. The first of its verb's patterns that fits gives
// the words, or else the verb's summary does. Fields that those leave unsaid follow in parentheses.
func Of(params rpc.Params) string {
	c := newCall(params)
	text, said := c.mainClause()
	if rest := c.describeRest(said); rest != "" {
		text += " (" + rest + ")"
	}
	return words.PrintableLine(words.Clip(text, maxRunes))
}

// call is a verb with its parameters in their canonical form.
type call struct {
	verb   *catalog.Verb
	params rpc.Params
	// members has the fields that are set, as JSON.
	members map[string]json.RawMessage
}

// newCall keeps parameters that the verb refuses as they are, since the step that failed for that is shown too.
func newCall(params rpc.Params) call {
	verb := catalog.Of(params)
	if checked, err := verb.Checked(params); err == nil {
		params = checked
	}
	members, _ := verb.Members(params) // Without them, the sentence is the verb's summary.
	return call{verb: verb, params: params, members: members}
}

// mainClause also returns the names of the fields that it has said.
func (c call) mainClause() (text string, said []string) {
	for _, p := range patterns[c.verb.Name] {
		if text, said, fits := p.fill(c); fits {
			return text, said
		}
	}
	return cmp.Or(c.verb.Summary, c.verb.Name), nil
}

// describeRest lists the fields that are not among those said, and that make a difference.
func (c call) describeRest(said []string) string {
	rest := maps.Clone(c.members)
	for _, name := range said {
		delete(rest, name)
	}
	var parts []string
	for _, field := range c.verb.Fields {
		value, isSet := rest[field.Name]
		if !isSet || c.isImplied(field) {
			continue
		}
		part := strings.ReplaceAll(field.Name, "_", " ")
		if string(value) != "true" || field.Type != catalog.Boolean {
			part += ": " + c.show(field)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

// isImplied reports whether the call would be the same without a field.
func (c call) isImplied(field catalog.Field) bool {
	var others []catalog.Member
	for name, value := range c.members {
		if name != field.Name {
			others = append(others, catalog.Member{Name: name, Value: value})
		}
	}
	without, err := c.verb.Decode(others)
	return err == nil && reflect.DeepEqual(without, c.params)
}
