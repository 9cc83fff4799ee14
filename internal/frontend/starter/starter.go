// Package starter writes the files with which a project starts to use ebipilot.
package starter

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/frontend/mcp"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	scriptsDir = "playtests"
	schemaFile = "ebipilot.schema.json"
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
	target, err := targetForScripts(target)
	if err != nil {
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
	quoted, _ := json.Marshal(target) // A string always encodes.
	smokeTest := fmt.Sprintf(starterScript, quoted)
	return []edit{
		{path: ".mcp.json", apply: addServer},
		{path: filepath.Join(scriptsDir, "smoke"+disk.ScriptSuffix), apply: createWith(smokeTest)},
		{path: filepath.Join(scriptsDir, schemaFile), apply: replaceWith(string(schema) + "\n")},
		{path: filepath.Join(".claude", "skills", "ebipilot", "SKILL.md"), apply: createWith(skillHeader + mcp.Guide)},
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
