package mcp

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/invopop/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// gameUse says whether a tool works on a game that is there already.
type gameUse int

const (
	// needsGame has the game found before the tool runs.
	needsGame gameUse = iota
	// findsOwnGame gives the tool the field instance, to use as it needs.
	findsOwnGame
	noGame
)

// tool is one of the server's tools.
type tool struct {
	name, description string
	// verb, if set, gives the tool its fields.
	verb *catalog.Verb
	// own are further fields, which the server reads.
	own []field
	// result is the struct whose fields the tool's answer has.
	result reflect.Type
	// more says how to get what was cut from a long answer.
	more string

	// readOnly is set if the tool changes no game and no file.
	readOnly bool
	game     gameUse
	// looks gives the tool the fields look and read, and waits gives it until.
	looks, waits bool
	// isJob is set if the tool plays many runs, and so needs most of the time that a client allows.
	isJob bool

	run func(*call) error
}

// field is one of a tool's parameters.
type field struct {
	name     string
	schema   *jsonschema.Schema
	required bool
	// isVerbs is set for a field that the tool's verb decodes.
	isVerbs bool
}

func newField(name, jsonType, description string) field {
	return field{name: name, schema: &jsonschema.Schema{Type: jsonType, Description: description}}
}

func newListField(name, itemType, description string) field {
	f := newField(name, "array", description)
	f.schema.Items = &jsonschema.Schema{Type: itemType}
	return f
}

// givesPictures reports whether an answer of the tool can have a picture.
func (t tool) givesPictures() bool { return t.looks || t.verb == catalog.Of(rpc.Screenshot{}) }

// buildWait returns how much of a call's time limit may go on a first build. The rest is for the tool's work.
func (t tool) buildWait(limit time.Duration) time.Duration {
	if t.isJob {
		return limit / 3
	}
	return limit / 4 * 3
}

// fields returns all that the tool takes. The server's instructions describe those that many tools have.
func (t tool) fields() []field {
	fields := slices.Concat(t.verbFields(), t.own)
	if t.waits {
		fields = append(fields, newField("until", "string", ""))
	}
	if t.looks {
		look := newListField("look", "string", "")
		look.schema.Items.Enum = []any{lookText, lookScreenshot}
		fields = append(fields, look, newListField("read", "string", ""))
	}
	if t.game != noGame {
		fields = append(fields, newField("instance", "string", ""))
	}
	return fields
}

func (t tool) verbFields() []field {
	if t.verb == nil {
		return nil
	}
	var fields []field
	for _, f := range t.verb.Fields {
		if !f.NoTool {
			schema := compact(fieldschema.Of(f))
			fields = append(fields, field{name: f.Name, schema: schema, required: f.Required, isVerbs: true})
		}
	}
	return fields
}

// needlessHelp removes the phrases of a field's help that an agent can do without.
var needlessHelp = strings.NewReplacer(
	"; 0 means the default", "",
	", in the game's logical pixels", "",
	"; may be repeated", "",
	", comma-separated", "",
	" in reading order", "",
	"the game time to wait for the target; 10s by default", "game time; 10s by default",
	"; by default the first connected, or for connect the lowest free", "; by default the first",
	"measure and write only what was played at this tick or later", "the first tick to measure",
	"show only what was printed at this tick or later", "the first tick to show",
	"show only the events of this tick or later", "the first tick to show",
	"screen, the default, is what Draw drew; ", "",
	"a standard name, such as", "such as",
	"; by default KIND.pprof, or trace.json", "",
	"only those that reach into this part", "only this part",
	"only those that touch this part", "only this part",
	", as the game's GamepadID", "",
	", as the game's TouchID", "",
	"; 0 if only x is given", "",
	"; 0 if only y is given", "",
	"; an exact match wins over a part", "",
	", for a game that seeds from it", "",
	", in place of the game's choice", "",
	", by its state path or file", "",
	" to put the cursor", "",
	", in place of the value given to RunGame", "",
	"; a headless game on Linux otherwise renders in software", "",
	"; 0 shows all of up to 1,000 and 100 of more, or 20 in a tree", "",
	", as a real mouse does", "",
	", as an input method does", "",
	", by nearest neighbour", "",
	"the name for rewind to go back to; ", "",
	"'s name, or", " or",
	"a condition; go to the latest tick at which it held", "when this last held",
)

// compact leaves out of a schema the limits and the other spellings, which an error will explain.
func compact(s *jsonschema.Schema) *jsonschema.Schema {
	s.Minimum = ""
	s.Maximum = ""
	s.Pattern = ""
	s.AdditionalProperties = nil
	s.Description = needlessHelp.Replace(s.Description)
	if s.AnyOf == nil {
		return s
	}
	// The first choice is the usual one, except that a list is preferred to its one string.
	other := s.AnyOf[1]
	s.Type = s.AnyOf[0].Type
	s.AnyOf = nil
	if other.Type == "array" {
		s.Type = other.Type
		s.Items = other.Items
	}
	return s
}

func (t tool) describe() *sdk.Tool {
	input := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for _, f := range t.fields() {
		input.Properties.Set(f.name, f.schema)
		if f.required {
			input.Required = append(input.Required, f.name)
		}
	}
	return &sdk.Tool{
		Name:         t.name,
		Description:  t.description,
		InputSchema:  input,
		OutputSchema: t.outputSchema(),
		Annotations:  &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, IdempotentHint: t.readOnly},
	}
}

// outputSchema has the types of an answer's own fields. It requires none, as an error has others.
// It leaves out notices, which any answer can have, since the guide describes that once.
func (t tool) outputSchema() *jsonschema.Schema {
	s := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties()}
	for _, f := range reflect.VisibleFields(t.result) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" && !slices.Contains(omittedResults, name) {
			s.Properties.Set(name, schemaOf(f.Type))
		}
	}
	if t.looks {
		s.Properties.Set("values", &jsonschema.Schema{Type: "object"})
		s.Properties.Set("texts", &jsonschema.Schema{Type: "array"})
	}
	return s
}

// omittedResults are the fields of results that tell an agent nothing, or nothing that the text does not.
var omittedResults = []string{
	"success", "data", "socket", "owner_socket", "warning", "types", "constants", "hash_tick", "snapshots", "account",
	"patches", "library_mode",
}

func schemaOf(t reflect.Type) *jsonschema.Schema {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t == reflect.TypeFor[json.RawMessage]() {
		// An empty schema would be written as true, which not every client takes.
		return &jsonschema.Schema{Description: "any JSON"}
	}
	return &jsonschema.Schema{Type: jsonTypeOf(t)}
}

func jsonTypeOf(t reflect.Type) string {
	zero := reflect.Zero(t)
	switch {
	case zero.CanInt() || zero.CanUint():
		return "integer"
	case zero.CanFloat():
		return "number"
	case t.Kind() == reflect.Bool:
		return "boolean"
	case t.Kind() == reflect.String:
		return "string"
	case t.Kind() == reflect.Slice:
		return "array"
	default:
		return "object"
	}
}
