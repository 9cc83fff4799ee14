package script

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Schema returns the JSON Schema (draft 2020-12) of a script, for editors. It
// describes the plain spelling of each field; [Parse] is the judge, and also
// checks key names, paths and conditions.
func Schema() ([]byte, error) {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	commands := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Ref: "#/$defs/step"}}

	step := object("One verb with its parameters")
	step.MinProperties, step.MaxProperties = new(uint64(1)), new(uint64(1))
	event := object("One input, and when it starts", "at")
	event.MinProperties, event.MaxProperties = new(uint64(2)), new(uint64(2))
	event.Properties.Set("at", &jsonschema.Schema{Type: "integer", Minimum: "0"})
	for _, verb := range catalog.Verbs() {
		params := object(verb.Summary)
		for _, f := range verb.Fields {
			params.Properties.Set(f.Name, describe(f))
			if f.Required {
				params.Required = append(params.Required, f.Name)
			}
		}
		step.Properties.Set(verb.Name, params)
		if _, isInput := reflect.Zero(verb.Params).Interface().(rpc.Gesture); isInput {
			event.Properties.Set(verb.Name, &jsonschema.Schema{Ref: "#/$defs/step/properties/" + verb.Name})
		}
	}
	timeline, _ := step.Properties.Get("timeline")
	events, _ := timeline.Properties.Get("events")
	events.Type, events.Items = "array", event
	repeat := object("Run steps several times", "times", "commands")
	repeat.Properties.Set("times", &jsonschema.Schema{Type: "integer", Minimum: "0", Maximum: json.Number(strconv.Itoa(maxTimes))})
	repeat.Properties.Set("commands", commands)
	step.Properties.Set(repeatName, repeat)

	launch := reflector.Reflect(Launch{})
	launch.Version, launch.Description = "", "The game to start. Without this, the script plays one that is running"

	launch.Properties.Set("size", &jsonschema.Schema{Type: "string", Pattern: `^[0-9]+x[0-9]+$`, Description: "The window's size, such as 800x600"})
	desktop := object("What the game is told of its window and monitor from the start")
	for _, f := range catalog.Of(rpc.Desktop{}).Fields {
		if slices.Contains(desktopFields, f.Name) {
			desktop.Properties.Set(f.Name, describe(f))
		}
	}
	launch.Properties.Set("desktop", desktop)
	recorded := reflector.Reflect(platform{})
	recorded.Version, recorded.Description = "", "What a recording was made with; a run with anything else says so"

	root := object("Steps to play on an Ebitengine game", "commands")
	root.Version, root.Title = jsonschema.Version, "ebipilot script"
	root.Definitions = jsonschema.Definitions{"step": step}
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	root.Properties.Set("version", &jsonschema.Schema{Description: "The version of the format", Enum: []any{formatVersion, 1}})
	root.Properties.Set("recorded", recorded)
	root.Properties.Set("launch", launch)
	root.Properties.Set("commands", commands)
	return json.MarshalIndent(root, "", "  ")
}

func object(description string, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{
		Type: "object", Description: description, Required: required,
		Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema,
	}
}

func describe(f catalog.Field) *jsonschema.Schema {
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
