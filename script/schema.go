package script

import (
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/invopop/jsonschema"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// Schema returns the JSON Schema (draft 2020-12) of a script, for editors. It
// describes the plain spelling of each field; [Parse] is the judge, and also
// checks key names, paths and conditions.
func Schema() ([]byte, error) {
	reflector := jsonschema.Reflector{DoNotReference: true, Anonymous: true}
	commands := &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Ref: "#/$defs/step"}}

	step := fieldschema.Object("One verb with its parameters")
	step.MinProperties, step.MaxProperties = new(uint64(1)), new(uint64(1))
	event := fieldschema.Object("One input, and when it starts", "at")
	event.MinProperties, event.MaxProperties = new(uint64(2)), new(uint64(2))
	event.Properties.Set("at", &jsonschema.Schema{Type: "integer", Minimum: "0"})
	for _, verb := range catalog.Verbs() {
		params := fieldschema.Object(verb.Summary)
		for _, f := range verb.Fields {
			params.Properties.Set(f.Name, fieldschema.Of(f))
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
	repeat := fieldschema.Object("Run steps several times", "times", "commands")
	repeat.Properties.Set("times", &jsonschema.Schema{Type: "integer", Minimum: "0", Maximum: json.Number(strconv.Itoa(maxTimes))})
	repeat.Properties.Set("commands", commands)
	step.Properties.Set(repeatName, repeat)

	launch := reflector.Reflect(Launch{})
	launch.Version, launch.Description = "", "The game to start. Without this, the script plays one that is running"

	launch.Properties.Set("size", &jsonschema.Schema{Type: "string", Pattern: `^[0-9]+x[0-9]+$`, Description: "The window's size, such as 800x600"})
	desktop := fieldschema.Object("What the game is told of its window and monitor from the start")
	for _, f := range catalog.Of(rpc.Desktop{}).Fields {
		if slices.Contains(desktopFields, f.Name) {
			desktop.Properties.Set(f.Name, fieldschema.Of(f))
		}
	}
	launch.Properties.Set("desktop", desktop)
	recorded := reflector.Reflect(platform{})
	recorded.Version, recorded.Description = "", "What a recording was made with; a run with anything else says so"

	root := fieldschema.Object("Steps to play on an Ebitengine game", "commands")
	root.Version, root.Title = jsonschema.Version, "ebipilot script"
	root.Definitions = jsonschema.Definitions{"step": step}
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	root.Properties.Set("version", &jsonschema.Schema{Description: "The version of the format", Enum: []any{formatVersion, 1}})
	root.Properties.Set("recorded", recorded)
	root.Properties.Set("launch", launch)
	root.Properties.Set("commands", commands)
	return json.MarshalIndent(root, "", "  ")
}
