package script

import (
	"encoding/json"
	"reflect"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// Schema returns the JSON Schema (draft 2020-12) of a script, for editors. It
// describes the plain spelling of each field; [Parse] is the judge, and also
// checks key names, paths and conditions.
func Schema() ([]byte, error) {
	root := fieldschema.Object("Steps to play on an Ebitengine game", "commands")
	root.Version = jsonschema.Version
	root.Title = "ebipilot script"
	root.Definitions = jsonschema.Definitions{"step": stepSchema()}
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	root.Properties.Set("version", &jsonschema.Schema{
		Description: "The version of the format",
		Enum:        []any{formatVersion, 1},
	})
	root.Properties.Set("recorded", recordedSchema())
	root.Properties.Set("launch", launchSchema())
	root.Properties.Set("commands", commandsSchema())
	return json.MarshalIndent(root, "", "  ")
}

func commandsSchema() *jsonschema.Schema {
	return &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Ref: "#/$defs/step"}}
}

// withMembers returns an object's schema that wants exactly so many members.
func withMembers(count uint64, s *jsonschema.Schema) *jsonschema.Schema {
	s.MinProperties = &count
	s.MaxProperties = &count
	return s
}

func stepSchema() *jsonschema.Schema {
	step := withMembers(1, fieldschema.Object("One verb with its parameters"))
	for _, verb := range catalog.Verbs() {
		step.Properties.Set(verb.Name, verbSchema(verb))
	}
	timeline, _ := step.Properties.Get("timeline")
	events, _ := timeline.Properties.Get("events")
	events.Type = "array"
	events.Items = eventSchema()

	repeat := fieldschema.Object("Run steps several times", "times", "commands")
	repeat.Properties.Set("times", &jsonschema.Schema{
		Type:    "integer",
		Minimum: "0",
		Maximum: json.Number(strconv.Itoa(maxTimes)),
	})
	repeat.Properties.Set("commands", commandsSchema())
	step.Properties.Set(repeatName, repeat)
	return step
}

func verbSchema(verb *catalog.Verb) *jsonschema.Schema {
	params := fieldschema.Object(verb.Summary)
	for _, field := range verb.Fields {
		params.Properties.Set(field.Name, fieldschema.Of(field))
		if field.Required {
			params.Required = append(params.Required, field.Name)
		}
	}
	return params
}

// eventSchema describes one of a timeline's events.
func eventSchema() *jsonschema.Schema {
	event := withMembers(2, fieldschema.Object("One input, and when it starts", "at"))
	event.Properties.Set("at", &jsonschema.Schema{Type: "integer", Minimum: "0"})
	for _, verb := range catalog.Verbs() {
		if verb.Params.Implements(reflect.TypeFor[rpc.Gesture]()) {
			event.Properties.Set(verb.Name, &jsonschema.Schema{Ref: "#/$defs/step/properties/" + verb.Name})
		}
	}
	return event
}

func launchSchema() *jsonschema.Schema {
	return optionsSchema("The game to start. Without this, the script plays one that is running. "+
		"Paths are relative to the script, and by default the game runs in its module's root", "target")
}

func optionsSchema(description string, required ...string) *jsonschema.Schema {
	block := fieldschema.Object(description, required...)
	for _, option := range launch.Fields() {
		block.Properties.Set(option.Name, fieldschema.OfOption(option))
	}
	return block
}

func recordedSchema() *jsonschema.Schema {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	recorded := reflector.Reflect(platform{})
	recorded.Version = ""
	recorded.Description = "What a recording was made with; a run with anything else says so"
	return recorded
}
