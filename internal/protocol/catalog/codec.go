package catalog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Member is a name with its JSON value: a flag, or a member of an object.
type Member struct {
	Name  string
	Value json.RawMessage
}

// Members splits a JSON object, keeping repeated names. Null and nothing at
// all have no members.
func Members(object json.RawMessage) ([]Member, error) {
	rest := bytes.TrimSpace(object)
	if len(rest) == 0 || string(rest) == "null" || string(rest) == "[]" {
		return nil, nil
	}
	if rest[0] != '{' || !json.Valid(rest) {
		return nil, errors.New("params must be an object")
	}
	// json.Decoder could do this, at three times the cost, and a timeline has thousands.
	var members []Member
	for rest = bytes.TrimSpace(rest[1:]); len(rest) > 0 && rest[0] != '}'; {
		var name, value json.RawMessage
		name, rest = cutValue(rest)
		value, rest = cutValue(rest)
		m := Member{string(name[1 : len(name)-1]), value}
		if bytes.ContainsRune(name, '\\') || !utf8.Valid(name) {
			_ = json.Unmarshal(name, &m.Name) // It is a valid string.
		}
		members = append(members, m)
	}
	return members, nil
}

// cutValue splits what is left of a valid object after its next name or value,
// and the mark that follows that.
func cutValue(text []byte) (value, rest []byte) {
	depth, quoted := 0, false
	for i := 0; ; i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case depth == 0 && (c == ':' || c == ',' || c == '}'):
			return slices.Clip(bytes.TrimSpace(text[:i])), text[i+1:]
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
		}
	}
}

// Decode builds checked parameters from members. A null counts as absent,
// except in a JSON field. The error is a *FieldError wherever one field is at fault.
func (v *Verb) Decode(members []Member) (Params, error) {
	params := reflect.New(v.Params).Elem()
	for _, f := range v.Fields {
		if f.Default != "" {
			if err := f.set(params, f.FromText(f.Default)); err != nil {
				return nil, err
			}
		}
	}
	seen := make([]bool, len(v.Fields))
	for _, m := range members {
		i := slices.IndexFunc(v.Fields, func(f Field) bool { return f.Is(m.Name) })
		switch {
		case i < 0:
			return nil, v.unknownField(m.Name)
		case seen[i]:
			return nil, &FieldError{Field: m.Name, InName: true, Message: fmt.Sprintf("%s is given twice", v.Fields[i].Name)}
		case string(m.Value) != "null" || v.Fields[i].Type == JSON:
			if err := v.Fields[i].set(params, m.Value); err != nil {
				return nil, err
			}
		}
		seen[i] = true
	}
	if err := v.validate(params); err != nil {
		return nil, err
	}
	p, _ := params.Interface().(Params) // Declare admits nothing else.
	return p, nil
}

func (v *Verb) unknownField(name string) error {
	var names []string
	for _, f := range v.Fields {
		names = append(names, f.Name)
	}
	hint := words.HintOrList(name, names)
	if len(names) == 0 {
		hint = "; it takes none"
	}
	return &FieldError{Field: name, InName: true, Message: fmt.Sprintf("%s has no field %q%s", v.Name, name, hint)}
}

func (v *Verb) validate(params reflect.Value) error {
	for _, f := range v.Fields {
		if err := f.check(params); err != nil {
			return err
		}
	}
	return v.check(params)
}

// Prepared returns p checked and prepared, as it is to be sent.
func (v *Verb) Prepared(p Params) (Params, error) {
	params := reflect.New(v.Params).Elem()
	params.Set(reflect.Indirect(reflect.ValueOf(p)))
	err := v.validate(params)
	if err == nil {
		err = v.prepare(params)
	}
	p, _ = params.Interface().(Params) // Declare admits nothing else.
	return p, err
}

// Encode checks and prepares p, and returns the members to send for it.
func (v *Verb) Encode(p Params) (map[string]json.RawMessage, error) {
	p, err := v.Prepared(p)
	if err != nil {
		return nil, err
	}
	params := reflect.ValueOf(p)
	members := map[string]json.RawMessage{}
	for _, f := range v.Fields {
		field := params.Field(f.index)
		if field.IsZero() && f.Default == "" {
			continue
		}
		value := reflect.Indirect(field).Interface()
		if d, ok := value.(time.Duration); ok {
			value = d.String()
		}
		raw, err := json.Marshal(value)
		if err != nil {
			return nil, InField(f.Name, cmp.Or(errors.Unwrap(err), err))
		}
		members[f.Name] = raw
	}
	return members, nil
}
