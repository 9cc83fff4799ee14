// Package fieldschema describes the fields of verbs, and the launch options, in JSON
// Schema. The schema of scripts and MCP's tools are both made of these.
package fieldschema

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	durationPattern = `^(0|([0-9]*\.?[0-9]+(ns|us|µs|ms|s|m|h))+)$`
	sizePattern     = `^[0-9]+x[0-9]+$`
)

// Object returns the schema of an object that has no other properties than those to be added.
func Object(description string, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type:                 "object",
		Description:          description,
		Required:             required,
		Properties:           jsonschema.NewProperties(),
		AdditionalProperties: jsonschema.FalseSchema,
	}
}

func text() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

// Of returns the schema of a verb's field.
func Of(field catalog.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Description: field.Help, Enum: enum(field.Enum)}
	switch {
	case field.Complete == "checkpoints":
		// A tick may stand in for a checkpoint's name.
		s.AnyOf = []*jsonschema.Schema{text(), {Type: "integer"}}
	case field.Type == catalog.Duration:
		s.Type = "string"
		s.Pattern = durationPattern
	case field.Type == catalog.List:
		s.AnyOf = []*jsonschema.Schema{text(), {Type: "array", Items: text()}}
	case field.TakesExpression && field.Type == catalog.Integer:
		s.AnyOf = []*jsonschema.Schema{{Type: "integer"}, text()}
	case field.Type != catalog.JSON:
		s.Type = string(field.Type)
	}
	if field.Default != "" {
		s.Default = field.FromText(field.Default)
	}
	if field.Min != nil {
		s.Minimum = json.Number(strconv.FormatInt(*field.Min, 10))
	}
	if field.Max != nil {
		s.Maximum = json.Number(strconv.FormatInt(*field.Max, 10))
	}
	return s
}

// OfOption returns the schema of a launch option.
func OfOption(option launch.Field) *jsonschema.Schema {
	s := &jsonschema.Schema{Description: option.Help, Enum: enum(option.Enum)}
	switch value := option.Pointer(&launch.Options{}).(type) {
	case *string:
		s.Type = "string"
	case *bool:
		s.Type = "boolean"
	case **int64:
		s.Type = "integer"
	case *[]string:
		s.Type = "array"
		s.Items = text()
	case *map[string]string:
		s.Type = "object"
		s.AdditionalProperties = text()
	case *rpc.Size:
		s.Type = "string"
		s.Pattern = sizePattern
	case *[]launch.Font:
		s.Type = "array"
		s.Items = font()
	case *rpc.Desktop:
		s = desktop(option.Help)
	default:
		panic(fmt.Sprintf("fieldschema: the launch option %s is a %T, which has no schema", option.Name, value))
	}
	return s
}

func font() *jsonschema.Schema {
	s := Object("An image that is a grid of letters", "image", "letters", "cell")
	s.Properties.Set("image", &jsonschema.Schema{Type: "string", Description: "its state path, or its file"})
	s.Properties.Set("letters", &jsonschema.Schema{Type: "string", Description: "the character of each cell, row by row"})
	s.Properties.Set("cell", &jsonschema.Schema{Type: "string", Pattern: sizePattern, Description: "such as 8x16"})
	return s
}

func desktop(description string) *jsonschema.Schema {
	s := Object(description)
	for _, field := range catalog.Of(rpc.Desktop{}).Fields {
		if slices.Contains(launch.DesktopFields, field.Name) {
			s.Properties.Set(field.Name, Of(field))
		}
	}
	return s
}

func enum(values []string) []any {
	var list []any
	for _, value := range values {
		list = append(list, value)
	}
	return list
}
