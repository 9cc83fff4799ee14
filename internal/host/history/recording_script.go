package history

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Save writes the recording as a script, and returns its text.
func (r *Recording) Save(path string, speed float64) ([]byte, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	text, err := r.Script(filepath.Dir(absolute), speed)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	if err := disk.Recording.Write(path, text); err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return text, nil
}

// Script returns the recording as plain JSON, a step to a line, for a file in
// dir. The waits between inputs are divided by speed.
func (r *Recording) Script(dir string, speed float64) ([]byte, error) {
	return r.ScriptOf(dir, r.steps(speed))
}

// ScriptOf is Script for any steps on the same game.
func (r *Recording) ScriptOf(dir string, steps []rpc.Params) ([]byte, error) {
	var recorded jsonObject
	recorded.add("os", r.platform.OS)
	recorded.add("arch", r.platform.Arch)
	recorded.add("engine", r.platform.Engine)
	recorded.add("go", r.platform.Go)
	block, err := launchBlock(r.launchOptions(dir))
	if err != nil {
		return nil, err
	}

	var text bytes.Buffer
	text.WriteString("{\n  \"version\": \"1.0\",\n")
	fmt.Fprintf(&text, "  \"recorded\": %s,\n  \"launch\": %s,\n  \"commands\": [", recorded, block)
	separator := ""
	for _, step := range steps {
		fields, err := stepFields(step, dir)
		if err != nil {
			return nil, err
		}
		fmt.Fprintf(&text, "%s\n    {%q: %s}", separator, catalog.Of(step).Name, fields)
		separator = ","
	}
	text.WriteString("\n  ]\n}\n")
	return text.Bytes(), nil
}

// launchOptions returns the options that start the same game from a script in dir.
func (r *Recording) launchOptions(dir string) launch.Options {
	options := r.Spec.Options
	program := r.Spec.Program
	source := program.Source
	isPublished := strings.Contains(source.Target, "@")

	options.Target = source.Target
	options.Module = ""
	if filepath.IsAbs(source.Target) {
		options.Target = relative(dir, source.Target)
	} else if !isPublished && !disk.IsWithin(dir, program.Root) {
		options.Module = relative(dir, source.Dir)
	}

	// Left out, dir is the module's root, or the script's folder for a target that has no module.
	options.Dir = ""
	if r.Spec.Dir != program.Root || !program.Built || isPublished {
		options.Dir = relative(dir, r.Spec.Dir)
	}

	options = launch.MoveFiles(options, func(path string) string { return relative(dir, path) })

	// The game may have got less control than was asked for.
	controlled := r.platform.Seeded
	options.Seed = nil
	if controlled.Random {
		options.Seed = &controlled.Seed
	}
	options.NoSeed = !controlled.Random
	options.SeedCrypto = controlled.Crypto
	options.RealClock = !controlled.Clock
	// Played again, a recording is not to overwrite the player's saves.
	options.Sandbox = controlled.Files
	options.Desktop = r.Desktop()
	return options
}

// launchBlock writes the options that are set, and that can change a run.
func launchBlock(options launch.Options) (jsonObject, error) {
	var block jsonObject
	for _, field := range launch.Fields() {
		if !field.Recorded || !field.IsGiven(options) {
			continue
		}
		switch value := field.Pointer(&options).(type) {
		case *rpc.Size:
			block.add(field.Name, value.String())
		case *rpc.Desktop:
			fields, err := stepFields(*value, "")
			if err != nil {
				return nil, err
			}
			block.addText(field.Name, fields.String())
		default:
			block.add(field.Name, value)
		}
	}
	return block, nil
}

// relative names a path from dir, unless the two have only the root in common.
func relative(dir, path string) string {
	const separator = string(filepath.Separator)
	rel, err := filepath.Rel(dir, path)
	if err != nil || strings.Count(rel, ".."+separator) >= strings.Count(dir, separator) {
		return path
	}
	rel = filepath.ToSlash(rel)
	if rel == "." || rel == ".." || strings.HasPrefix(rel, "../") {
		return rel
	}
	// Without the dot, a target would be taken for an import path.
	return "./" + rel
}

// stepFields gives a step's fields in their declared order, less those that say nothing.
func stepFields(params rpc.Params, dir string) (jsonObject, error) {
	verb := catalog.Of(params)
	members, err := verb.Encode(params)
	if err != nil {
		return nil, fmt.Errorf("a recorded %s cannot be written: %w", verb.Name, err)
	}
	if drop, ok := params.(rpc.Drop); ok {
		paths := make([]string, len(drop.Path))
		for i, path := range drop.Path {
			paths[i] = relative(dir, path)
		}
		members["path"] = words.JSONOrNil(paths)
	}
	if golden, ok := params.(rpc.Golden); ok {
		members["dir"] = words.JSONOrNil(relative(dir, golden.Dir))
		// These two belong to one run, and not to the check.
		delete(members, "update")
		delete(members, "results")
	}
	if file := imageOf(params); file != "" {
		members["image"] = words.JSONOrNil(relative(dir, file))
	}
	action := string(members["action"])
	if action != `"hold"` && action != `"tap"` {
		delete(members, "duration_ticks")
	}
	// With a locator, the default is to click.
	if move, ok := params.(rpc.Mouse); ok && action == `"position"` && !hasLocator(move) {
		delete(members, "action")
	}

	var fields jsonObject
	for _, field := range verb.Fields {
		if value, ok := members[field.Name]; ok {
			fields.add(field.Name, unescaped(value))
		}
	}
	return fields, nil
}

// unescaped returns a JSON value with <, > and & as they are, if it is a string.
func unescaped(value json.RawMessage) json.RawMessage {
	var text string
	if value[0] != '"' || json.Unmarshal(value, &text) != nil {
		return value
	}
	return words.JSONOrNil(text)
}

// jsonObject is a JSON object on one line, whose members keep their order.
type jsonObject []string

// add takes any value that is sure to encode.
func (o *jsonObject) add(name string, value any) { o.addText(name, string(words.JSONOrNil(value))) }

func (o *jsonObject) addText(name, value string) { *o = append(*o, fmt.Sprintf("%q: %s", name, value)) }

func (o jsonObject) String() string { return "{" + strings.Join(o, ", ") + "}" }
