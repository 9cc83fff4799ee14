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
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/frontend/mcp"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

const (
	scriptsDir = "playtests"
	schemaFile = "ebipilot.schema.json"
)

const starterScript = `// "ebipilot test" plays this. It passes unless the game crashes.
{
  "$schema": "./` + schemaFile + `",
  "version": "1.0",
  "launch": {"target": %s},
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

const skillHeader = `---
name: ebipilot
description: Play, debug and test this Ebitengine game without a window. Use it to check a change in the running game, to reproduce a bug, or to write a playtest.
---

`

// File is one that Write has seen to.
type File struct {
	Path string `json:"path"`
	// Action is wrote, updated or kept.
	Action string `json:"action"`
}

// Write sets up the current folder for the game at target, or for "" the one that
// it finds. If a file cannot be read, none is written. Every error is an *rpc.Error.
func Write(ctx context.Context, target string, say func(string)) (files []File, err error) {
	if target, err = fromScripts(ctx, target, say); err != nil {
		return nil, rpc.AsError(err, rpc.KindUsage)
	}
	quoted, _ := json.Marshal(target) // A string always encodes.
	schema, err := script.Schema()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	unlessThere := func(text string) func([]byte) ([]byte, error) {
		return func(old []byte) ([]byte, error) {
			if old != nil {
				return old, nil
			}
			return []byte(text), nil
		}
	}
	changes := map[string][]byte{}
	for _, f := range []struct {
		path string
		edit func(old []byte) ([]byte, error) // old is nil if there is no such file.
	}{
		{".mcp.json", addServer},
		{filepath.Join(scriptsDir, "smoke"+disk.ScriptSuffix), unlessThere(fmt.Sprintf(starterScript, quoted))},
		{filepath.Join(scriptsDir, schemaFile), func([]byte) ([]byte, error) { return append(schema, '\n'), nil }},
		{filepath.Join(".claude", "skills", "ebipilot", "SKILL.md"), unlessThere(skillHeader + mcp.Guide)},
	} {
		old, err := os.ReadFile(f.path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, rpc.AsError(err, rpc.KindIO)
		}
		switch text, err := f.edit(old); {
		case err != nil:
			return nil, rpc.Errorf(rpc.KindUsage, "%s %v; nothing has been changed", f.path, err)
		case bytes.Equal(text, old):
			files = append(files, File{f.path, "kept"})
		default:
			files, changes[f.path] = append(files, File{f.path, map[bool]string{true: "wrote", false: "updated"}[old == nil]}), text
		}
	}
	for _, f := range files {
		if changes[f.Path] == nil {
			continue
		}
		if err := disk.WriteAtomic(f.Path, changes[f.Path], 0o644); err != nil {
			return nil, rpc.AsError(err, rpc.KindIO)
		}
	}
	return files, nil
}

// fromScripts returns a target as a script in scriptsDir must name it.
func fromScripts(ctx context.Context, target string, say func(string)) (string, error) {
	if target == "" {
		target = findGame(ctx, say)
	}
	if _, err := os.Stat(target); err != nil && (strings.HasPrefix(target, ".") || filepath.IsAbs(target)) {
		return "", fmt.Errorf("%s does not exist", target)
	} else if err != nil {
		return target, nil // An import path.
	}
	from, errFrom := filepath.Abs(scriptsDir)
	to, errTo := filepath.Abs(target)
	relative, err := filepath.Rel(from, to)
	return filepath.ToSlash(relative), errors.Join(errFrom, errTo, err)
}

// findGame returns the folder of a program here that links the engine.
func findGame(ctx context.Context, say func(string)) string {
	out, _ := gocmd.Go{}.Run(ctx, "list", "-e", "-json=Name,Dir,Deps", "./...") // What is wrong, the first test will say.
	var games []string
	for dec := json.NewDecoder(bytes.NewReader(out)); ; {
		var p struct {
			Name, Dir string
			Deps      []string
		}
		if dec.Decode(&p) != nil {
			break
		}
		if p.Name == "main" && slices.Contains(p.Deps, protocol.EngineModule) {
			games = append(games, p.Dir)
		}
	}
	switch len(games) {
	case 0:
		say("no Ebitengine game was found here, so the script's target is this folder; change that in the script")
		return "."
	case 1:
	default:
		say(fmt.Sprintf("there are %d games here, and the script plays %s", len(games), games[0]))
	}
	return games[0]
}
