package catalog

import (
	"errors"
	"fmt"
)

// FieldError is an error in one field. A script uses it to point at the line and column.
type FieldError struct {
	// Field is the field's name. If InName is set, it is spelled as the user spelled it.
	Field string
	// InName is set if the error is in the field's name rather than in its value.
	InName bool
	// Outer is the path, by names and indexes, to the object that has the field. It is
	// empty unless that object is nested in the parameters.
	Outer   []string
	Message string
}

func (e *FieldError) Error() string { return e.Message }

// Errorf returns a FieldError for a field's value.
func Errorf(field, format string, args ...any) error {
	return &FieldError{Field: field, Message: fmt.Sprintf(format, args...)}
}

// nameErrorf returns a FieldError for a field's name.
func nameErrorf(name, format string, args ...any) error {
	return &FieldError{Field: name, InName: true, Message: fmt.Sprintf(format, args...)}
}

// InField attributes err to a field's value. It returns err unchanged if that is nil or
// already names a field.
func InField(field string, err error) error {
	var nested *FieldError
	if err == nil || errors.As(err, &nested) {
		return err
	}
	return &FieldError{Field: field, Message: err.Error()}
}
