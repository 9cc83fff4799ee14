package catalog

import (
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// Decode builds the verb's parameters from members, and checks them. A null counts as
// absent, except in a field of the type JSON. If one field is at fault, the error is a
// *FieldError.
func (v *Verb) Decode(members []Member) (Params, error) {
	params := reflect.New(v.Params).Elem()
	if err := v.setDefaults(params); err != nil {
		return nil, err
	}
	if err := v.setMembers(params, members); err != nil {
		return nil, err
	}
	if err := v.validate(params); err != nil {
		return nil, err
	}
	return asParams(params), nil
}

// copyOf returns an addressable copy of p.
func (v *Verb) copyOf(p Params) reflect.Value {
	params := reflect.New(v.Params).Elem()
	params.Set(reflect.Indirect(reflect.ValueOf(p)))
	return params
}

// Checked returns a copy of p that has been checked, and so is in its canonical form.
func (v *Verb) Checked(p Params) (Params, error) {
	params := v.copyOf(p)
	if err := v.validate(params); err != nil {
		return nil, err
	}
	return asParams(params), nil
}

// Prepared returns a copy of p that has been checked and prepared, as it is to be sent.
func (v *Verb) Prepared(p Params) (Params, error) {
	params := v.copyOf(p)
	if err := v.validate(params); err != nil {
		return nil, err
	}
	if err := v.prepare(params); err != nil {
		return nil, err
	}
	return asParams(params), nil
}

// Encode checks and prepares p, and returns the members to send for it.
func (v *Verb) Encode(p Params) (map[string]json.RawMessage, error) {
	prepared, err := v.Prepared(p)
	if err != nil {
		return nil, err
	}
	return v.Members(prepared)
}

// Members returns the fields of p that are set, as JSON. It checks nothing.
func (v *Verb) Members(p Params) (map[string]json.RawMessage, error) {
	params := reflect.Indirect(reflect.ValueOf(p))
	members := map[string]json.RawMessage{}
	for _, f := range v.Fields {
		value := params.Field(f.index)
		if text := f.expression(params); text != "" {
			value = reflect.ValueOf(text)
		}
		// A zero is sent only where leaving it out would select the default.
		if value.IsZero() && f.Default == "" {
			continue
		}
		raw, err := encodeValue(value)
		if err != nil {
			return nil, InField(f.Name, err)
		}
		members[f.Name] = raw
	}
	return members, nil
}

func (v *Verb) setDefaults(params reflect.Value) error {
	for _, f := range v.Fields {
		if f.Default == "" {
			continue
		}
		if err := f.set(params, f.FromText(f.Default)); err != nil {
			return err
		}
	}
	return nil
}

func (v *Verb) setMembers(params reflect.Value, members []Member) error {
	seen := make([]bool, len(v.Fields))
	for _, m := range members {
		i := slices.IndexFunc(v.Fields, func(f Field) bool { return f.Is(m.Name) })
		if i < 0 {
			return v.unknownField(m.Name)
		}
		field := v.Fields[i]
		if seen[i] {
			return nameErrorf(m.Name, "%s is given twice", field.Name)
		}
		seen[i] = true
		if string(m.Value) == "null" && field.Type != JSON {
			continue
		}
		// What can be read as a value of the field's own type is never an expression.
		err := field.set(params, m.Value)
		if err != nil && !field.setExpression(params, m.Value) {
			return err
		}
	}
	return nil
}

func (v *Verb) unknownField(name string) error {
	var names []string
	for _, f := range v.Fields {
		names = append(names, f.Name)
	}
	hint := words.DidYouMeanOrChoices(name, names)
	if len(names) == 0 {
		hint = "; it takes none"
	}
	return nameErrorf(name, "%s has no field %q%s", v.Name, name, hint)
}

// validate applies the rules in each field's tags, and then the verb's Check.
func (v *Verb) validate(params reflect.Value) error {
	for _, f := range v.Fields {
		if err := f.checkExpression(params); err != nil {
			return err
		}
		if err := f.check(params); err != nil {
			return err
		}
	}
	return v.check(params)
}

// asParams returns the struct in a value of some verb's Params type.
func asParams(params reflect.Value) Params {
	p, _ := params.Interface().(Params) // Declare accepts no other type.
	return p
}

// encodeValue returns a field's value as JSON, with a duration as a string.
func encodeValue(field reflect.Value) (json.RawMessage, error) {
	value := reflect.Indirect(field).Interface()
	if d, ok := value.(time.Duration); ok {
		value = d.String()
	}
	raw, err := json.Marshal(value)
	// Package json wraps an error from MarshalJSON in words about Go types, which mean
	// nothing to a user.
	if cause := errors.Unwrap(err); cause != nil {
		return nil, cause
	}
	return raw, err
}
