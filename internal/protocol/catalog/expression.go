package catalog

import (
	"encoding/json"
	"reflect"

	"github.com/ebipilot/ebipilot/internal/protocol/expr"
)

// A field that is a coordinate or a point may be given as an expression over the game's state. Its
// Go type has no room for one, so a string field with the tag expression:"NAME" holds it. That is no
// parameter of its own: a user writes the expression as the value of the field NAME.

// linkExpression gives the field that a struct field's tag "expression" names that place for its expression.
func linkExpression(fields []Field, holder reflect.StructField) {
	for i := range fields {
		if fields[i].Name == holder.Tag.Get("expression") {
			fields[i].TakesExpression = true
			fields[i].expressionIndex = holder.Index[0]
			return
		}
	}
	panic("catalog: " + holder.Name + " must come after the field whose expression it holds")
}

// expression returns what this field of the struct params has been given as an expression, or "".
func (f Field) expression(params reflect.Value) string {
	if !f.TakesExpression {
		return ""
	}
	return params.Field(f.expressionIndex).String()
}

// setExpression stores a JSON value as this field's expression, and reports whether it is one.
func (f Field) setExpression(params reflect.Value, raw json.RawMessage) bool {
	var text string
	if !f.TakesExpression || json.Unmarshal(raw, &text) != nil || expr.IsPlainJSON(text) {
		return false
	}
	params.Field(f.expressionIndex).SetString(text)
	return true
}

// checkExpression checks the syntax of this field's expression, if it has one. It also points the field at a
// new zero, so that the field counts as given and the game has a place for the result.
func (f Field) checkExpression(params reflect.Value) error {
	text := f.expression(params)
	if text == "" {
		return nil
	}
	field := params.Field(f.index)
	if !field.IsNil() && !field.Elem().IsZero() {
		return Errorf(f.Name, "%s is given both as a number and as an expression", f.Name)
	}
	count := 1
	want := "a whole number or an expression"
	if f.Type != Integer {
		count = 2
		want = "two whole numbers or expressions, as in 40,30"
	}
	if _, err := expr.ParseExpressions(text, count); err != nil {
		return Errorf(f.Name, "%s must be %s: %v", f.Name, want, err)
	}
	field.Set(reflect.New(field.Type().Elem()))
	return nil
}
