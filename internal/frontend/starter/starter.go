// Package starter writes the files with which a project starts to use ebipilot.
package starter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/frontend/mcp"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// ScriptsDir is the folder for a project's scripts.
const ScriptsDir = "playtests"

const (
	schemaFile       = "ebipilot.schema.json"
	configSchemaFile = "ebipilot.config.schema.json"
)

// starterScript is the format of the first playtest. It takes the target, as a JSON string.
const starterScript = `// "ebipilot test" plays this. It passes unless the game crashes.
{
  "$schema": "./` + schemaFile + `",
  "version": "1.0",
  "launch": {"target": %s, "sandbox": true},
  "commands": [
    {"step": {"ticks": 60}},
    {"input": {"key": "Space"}},
    {"step": {"ticks": 600}}
    // Steps to try. "ebipilot state" shows the paths, and "ebipilot test --update" writes goldens.
    // {"mouse": {"text": "Start"}},
    // {"wait": {"condition": "score >= 1"}},
    // {"golden": {"name": "level1"}}
  ]
}
`

// starterConfig is the format of the config file. It takes its schema's path and the target, as JSON strings.
const starterConfig = `// These settings apply to every game that ebipilot launches from this module.
{
  "$schema": %s,
  "version": 1,
  // A flag or a script's launch block wins over these, as in "--sandbox=false".
  "launch": {"target": %s, "sandbox": true},
  // State paths that verify, rewind and reload do not compare, such as "stats.loadTime".
  "ignore": [],
  // Names for conditions, such as "dead": "player.hp <= 0".
  "conditions": {}
}
`

// skillHeader goes before the guide for AI agents, to make a skill of it.
const skillHeader = "---\n" +
	"name: ebipilot\n" +
	"description: Play, debug and test this Ebitengine game without a window. " +
	"Use it to check a change in the running game, to reproduce a bug, or to write a playtest.\n" +
	"---\n\n"

// File says what Write did with one file.
type File struct {
	Path string `json:"path"`
	// Action is "wrote", "updated" or "kept".
	Action string `json:"action"`
}

// These are the values of File.Action.
const (
	actionWrote   = "wrote"
	actionUpdated = "updated"
	actionKept    = "kept"
)

// Write sets up the current folder for the game at target, or for "" the one that
// it finds. If a file cannot be read, none is written. Every error is an *rpc.Error.
func Write(ctx context.Context, target string, say func(string)) ([]File, error) {
	if target == "" {
		target = findGame(ctx, say)
	}
	if err := checkTarget(target); err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	edits, err := editsFor(target)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	var changes []change
	for _, e := range edits {
		c, err := e.prepare()
		if err != nil {
			return nil, err
		}
		changes = append(changes, c)
	}

	var files []File
	for _, c := range changes {
		files = append(files, c.File)
		if c.Action == actionKept {
			continue
		}
		if err := disk.WriteAtomic(c.Path, c.contents, 0o644); err != nil {
			return nil, rpc.AsError(err, rpc.KindIO)
		}
	}
	return files, nil
}

// edit says what one file is to hold.
type edit struct {
	path  string
	apply editFunc
}

// editFunc returns a file's new contents. old is nil if there is no such file.
type editFunc func(old []byte) ([]byte, error)

func editsFor(target string) ([]edit, error) {
	schema, err := script.Schema()
	if err != nil {
		return nil, err
	}
	fromScripts, err := targetFrom(ScriptsDir, target)
	if err != nil {
		return nil, err
	}
	smokeTest := fmt.Sprintf(starterScript, words.JSONOrNil(fromScripts))
	config, err := configEdits(target)
	if err != nil {
		return nil, err
	}
	return append([]edit{
		{path: ".mcp.json", apply: addServer},
		{path: filepath.Join(ScriptsDir, "smoke"+disk.ScriptSuffix), apply: createWith(smokeTest)},
		{path: filepath.Join(ScriptsDir, schemaFile), apply: replaceWith(string(schema) + "\n")},
		{path: filepath.Join(".claude", "skills", "ebipilot", "SKILL.md"), apply: createWith(skillHeader + mcp.Guide)},
	}, config...), nil
}

// configEdits returns the edits for the config file, which goes in the module's root, and for its schema.
func configEdits(target string) ([]edit, error) {
	root := build.ModuleOf("", "")
	schemaPath := filepath.Join(ScriptsDir, configSchemaFile)
	schema, schemaErr := script.ConfigSchema()
	configPath, configErr := pathFrom(".", filepath.Join(root, script.ConfigFile))
	schemaFromRoot, pathErr := pathFrom(root, schemaPath)
	targetFromRoot, targetErr := targetFrom(root, target)
	if err := cmp.Or(schemaErr, configErr, pathErr, targetErr); err != nil {
		return nil, err
	}
	config := fmt.Sprintf(starterConfig, words.JSONOrNil(schemaFromRoot), words.JSONOrNil(targetFromRoot))
	return []edit{
		{path: filepath.Clean(configPath), apply: createWith(config)},
		{path: schemaPath, apply: replaceWith(string(schema) + "\n")},
	}, nil
}

// createWith is the edit for a file that is the user's once it exists.
func createWith(text string) editFunc {
	return func(old []byte) ([]byte, error) {
		if old != nil {
			return old, nil
		}
		return []byte(text), nil
	}
}

// replaceWith is the edit for a file that must match this release of ebipilot.
func replaceWith(text string) editFunc {
	return func([]byte) ([]byte, error) { return []byte(text), nil }
}

// change is an edit that has been worked out, and not yet written.
type change struct {
	File
	contents []byte
}

// prepare reads the file and works out the change to it. Every error is an *rpc.Error.
func (e edit) prepare() (change, error) {
	old, err := os.ReadFile(e.path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return change{}, rpc.AsError(err, rpc.KindIO)
	}
	contents, err := e.apply(old)
	if err != nil {
		return change{}, rpc.Errorf(rpc.KindUsage, "%s %v; nothing has been changed", e.path, err)
	}
	action := actionUpdated
	switch {
	case bytes.Equal(contents, old):
		action = actionKept
	case old == nil:
		action = actionWrote
	}
	return change{File: File{Path: e.path, Action: action}, contents: contents}, nil
}
