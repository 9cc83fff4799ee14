package script

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/invopop/jsonschema"
	"github.com/tailscale/hujson"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/rpc"
)

// ConfigFile is the name of a project's config file, which lies beside its go.mod.
const ConfigFile = "ebipilot.config.json"

// Config is a project's config file that has passed its checks.
type Config struct {
	// Launch has the default target and launch options, and the fonts. Its paths start from the file's folder.
	Launch Launch
	// Ignore has the state paths that verify, rewind and reload do not compare.
	Ignore []string
	// Conditions has each named condition, with any names in it written out.
	Conditions map[string]string
}

// LoadConfig reads the config file in a folder, as [Parse] reads a script. If there is none, it
// returns the zero Config. Every error is an [*rpc.Error].
func LoadConfig(dir string) (Config, error) {
	path := filepath.Join(dir, ConfigFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, nil
	}
	if err != nil {
		return Config{}, rpc.Errorf(rpc.KindUsage, "cannot read the config file: %v", err)
	}
	p := parser{source: source{name: path, format: configFormat}}
	var config Config
	if root, ok := p.read(data); ok && p.checkVersion(root) {
		config = p.config(root)
	}
	if err := p.err(); err != nil {
		// The error's line would be taken for one of a script's.
		return Config{}, rpc.Errorf(rpc.KindUsage, "%v", err)
	}
	return config, nil
}

var configFormat = format{noun: "config file", version: "1", least: `{"version": 1}`}

func (p *parser) config(root hujson.Value) Config {
	var config Config
	fields := p.fields(root, "the config file", "version", "launch", "fonts", "ignore", "conditions", "$schema")
	if block, ok := fields.values["launch"]; ok {
		config.Launch, _ = p.launchOptions(block)
	}
	if list, ok := fields.values["fonts"]; ok {
		config.Launch.Fonts = append(config.Launch.Fonts, p.fonts(list)...)
	}
	if list, ok := fields.values["ignore"]; ok {
		config.Ignore = p.ignoredPaths(list)
	}
	if object, ok := fields.values["conditions"]; ok {
		config.Conditions = p.namedConditions(object)
	}
	return config
}

func (p *parser) ignoredPaths(value hujson.Value) []string {
	list, ok := value.Value.(*hujson.Array)
	if !ok {
		p.fault(value.StartOffset, "ignore must be a list of paths, not %.40s", raw(value))
		return nil
	}
	var paths []string
	for _, element := range list.Elements {
		path, ok := p.stringOf(element, "a path")
		if !ok {
			continue
		}
		if _, err := expr.ParsePatterns([]string{path}); err != nil {
			p.fault(element.StartOffset, "%v", err)
		}
		paths = append(paths, path)
	}
	return paths
}

func (p *parser) namedConditions(value hujson.Value) expr.Names {
	names := expr.Names{}
	members, _ := p.members(value, "conditions")
	for _, member := range members {
		name := nameOf(member)
		if err := names.CheckNew(name); err != nil {
			p.fault(member.Name.StartOffset, "%v", err)
			continue
		}
		condition, ok := p.stringOf(member.Value, "a condition")
		if !ok {
			continue
		}
		if err := names.Define(name, condition); err != nil {
			p.fault(member.Value.StartOffset, "%v", err)
		}
	}
	return names
}

// stringOf returns a value that must be a string.
func (p *parser) stringOf(value hujson.Value, what string) (text string, ok bool) {
	if value.Value.Kind() != '"' {
		p.fault(value.StartOffset, "%s must be a string, not %.40s", what, raw(value))
		return "", false
	}
	p.decode(value, what, "a string", &text)
	return text, true
}

// ConfigSchema is [Schema] for the config file.
func ConfigSchema() ([]byte, error) {
	root := fieldschema.Object("The settings of one Go module")
	root.Version = jsonschema.Version
	root.Title = "ebipilot config file"
	root.Properties.Set("$schema", &jsonschema.Schema{Type: "string"})
	root.Properties.Set("version", &jsonschema.Schema{Description: "The version of the format", Enum: []any{1}})
	options := optionsSchema(
		"The default target and launch options, under any flag or launch block. Paths are relative to this file")
	root.Properties.Set("launch", options)
	root.Properties.Set("fonts", options.Properties.Value("fonts"))
	root.Properties.Set("ignore", &jsonschema.Schema{
		Description: "State paths that verify, rewind and reload do not compare, such as enemies[*].sprite",
		Type:        "array",
		Items:       &jsonschema.Schema{Type: "string"},
	})
	root.Properties.Set("conditions", &jsonschema.Schema{
		Description:          "Conditions by name. A name can stand in any condition, and in those below it here",
		Type:                 "object",
		AdditionalProperties: &jsonschema.Schema{Type: "string"},
	})
	return json.MarshalIndent(root, "", "  ")
}
