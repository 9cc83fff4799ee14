// Package fieldschema describes the fields of verbs in JSON Schema.
package fieldschema

import (
	"encoding/json"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// Object returns the schema of an object that has no other properties than those to be added.
func Object(description string, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Description: description, Required: required,
		Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema,
	}
}

// Of returns the schema of a field.
func Of(f catalog.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Description: f.Help}
	switch text := (&jsonschema.Schema{Type: "string"}); f.Type {
	case catalog.Duration:
		s.Type, s.Pattern = "string", `^(0|([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+)$`
	case catalog.List:
		s.AnyOf = []*jsonschema.Schema{text, {Type: "array", Items: text}}
	case catalog.JSON:
	default:
		s.Type = string(f.Type)
	}
	if f.Complete == "checkpoints" {
		s.Type, s.AnyOf = "", []*jsonschema.Schema{{Type: "string"}, {Type: "integer"}}
	}
	if f.Default != "" {
		s.Default = f.FromText(f.Default)
	}
	if f.Min != nil {
		s.Minimum = json.Number(strconv.FormatInt(*f.Min, 10))
	}
	if f.Max != nil {
		s.Maximum = json.Number(strconv.FormatInt(*f.Max, 10))
	}
	for _, value := range f.Enum {
		s.Enum = append(s.Enum, value)
	}
	return s
}
