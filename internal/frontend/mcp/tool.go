package mcp

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// tool is one of the server's.
type tool struct {
	name, about string
	// verb, if set, is what it runs. It offers that verb's fields but for those in omit.
	verb *catalog.Verb
	omit []string
	// own are the fields that the server reads.
	own []field
	// result is the struct whose fields its answer has.
	result reflect.Type
	// more says how to get what was cut from a long answer.
	more string

	// readOnly is set if it changes no game and no file.
	readOnly bool
	// gameless is set if it does not work on a game that is there already.
	gameless bool
	// findsGame is set if it may, and finds that itself.
	findsGame bool
	// acts gives it the fields look and read, and waits until too.
	acts, waits bool

	// run is nil if it only calls the verb.
	run func(*call) error
}

// field is a parameter that is no verb's.
type field struct {
	name     string
	schema   *jsonschema.Schema
	required bool
}

func typed(name, kind, description string) field {
	return field{name: name, schema: &jsonschema.Schema{Type: kind, Description: description}}
}

func listOf(name, kind, description string) field {
	f := typed(name, "array", description)
	f.schema.Items = &jsonschema.Schema{Type: kind}
	return f
}

// fields returns all that the tool takes.
func (t tool) fields() (fields []field) {
	if t.verb != nil {
		for _, f := range t.verb.Fields {
			if !slices.Contains(t.omit, f.Name) {
				fields = append(fields, field{f.Name, compact(fieldschema.Of(f)), f.Required})
			}
		}
	}
	fields = append(fields, t.own...)
	if t.waits {
		fields = append(fields, typed("until", "string", "then wait for this condition"))
	}
	if t.acts {
		look := listOf("look", "string", "")
		look.schema.Items.Enum = []any{"text", "screenshot"}
		fields = append(fields, look, listOf("read", "string", "state paths to return"))
	}
	if !t.gameless {
		fields = append(fields, typed("instance", "string", "a game's name or pid"))
	}
	return fields
}

// compact leaves out the limits and the other spellings, which an error will explain.
func compact(s *jsonschema.Schema) *jsonschema.Schema {
	s.Minimum, s.Maximum, s.Pattern = "", "", ""
	s.Description = strings.NewReplacer("; 0 means the default", "", ", in the game's logical pixels", "", "; may be repeated", "").Replace(s.Description)
	if s.AnyOf != nil {
		if s.Type = "string"; s.AnyOf[1].Type == "array" {
			s.Type, s.Items = "array", s.AnyOf[1].Items
		}
		s.AnyOf = nil
	}
	return s
}

func (t tool) describe() *sdk.Tool {
	input := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for _, f := range t.fields() {
		if input.Properties.Set(f.name, f.schema); f.required {
			input.Required = append(input.Required, f.name)
		}
	}
	return &sdk.Tool{
		Name: t.name, Description: t.about, InputSchema: input, OutputSchema: t.outputSchema(),
		Annotations: &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, IdempotentHint: t.readOnly},
	}
}

// outputSchema has the types of an answer's own fields. It requires none, as an error has others.
func (t tool) outputSchema() *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for _, f := range reflect.VisibleFields(t.result) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && !slices.Contains(unsaid, name) {
			s.Properties.Set(name, schemaOf(f.Type))
		}
	}
	if t.acts {
		s.Properties.Set("values", &jsonschema.Schema{Type: "object"})
		s.Properties.Set("texts", &jsonschema.Schema{Type: "array"})
	}
	s.Properties.Set("notices", &jsonschema.Schema{Type: "array"})
	return s
}

// unsaid are the fields of results that tell an agent nothing.
var unsaid = []string{"success", "data", "socket", "owner_socket"}

func schemaOf(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	switch zero := reflect.Zero(t); {
	case t == reflect.TypeFor[json.RawMessage]():
		// An empty schema would be written as true, which not every client takes.
		return &jsonschema.Schema{Description: "any JSON"}
	case zero.CanInt(), zero.CanUint():
		return &jsonschema.Schema{Type: "integer"}
	case zero.CanFloat():
		return &jsonschema.Schema{Type: "number"}
	}
	return &jsonschema.Schema{Type: map[reflect.Kind]string{
		reflect.Bool: "boolean", reflect.String: "string", reflect.Slice: "array", reflect.Struct: "object", reflect.Map: "object",
	}[t.Kind()]}
}
