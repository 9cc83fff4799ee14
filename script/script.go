// Package script reads and runs ebipilot's JSON scripts.
//
// A script is a list of steps, each one a verb with its parameters. It may have
// comments and trailing commas. All of it is checked when it is read, so a
// script that parses has no misspelled key or field anywhere.
package script

import (
	"cmp"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/wire"
	"github.com/ebipilot/ebipilot/rpc"
)

// formatVersion is the version of the script format.
const formatVersion = "1.0"

var scriptFormat = format{noun: "script", version: formatVersion, least: `{"commands": []}`}

// maxSize is the size in bytes of the largest script.
const maxSize = wire.MaxRequest

// Script is a script that has passed its checks.
type Script struct {
	// Launch is the script's launch block, or nil.
	Launch *Launch
	// Dir is the folder that the launch block's paths start from.
	Dir string
	// Update makes every golden step write its golden where that is missing or differs.
	Update bool
	// Results, if set, is the folder for the pictures of a golden step that names none.
	Results string

	name     string
	steps    []step
	recorded platform
}

// step is a verb, or else a repeat of other steps.
type step struct {
	number, line int
	source       []byte
	params       rpc.Params

	times int64
	body  []step
}

// Load reads a script from a file. Every error is an [*rpc.Error].
func Load(path string) (*Script, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer func() { _ = file.Close() }()
	s, err := Read(path, file)
	if err != nil {
		return nil, err
	}
	s.Dir = filepath.Dir(path)
	return s, nil
}

// Read is [Parse] for a stream.
func Read(name string, r io.Reader) (*Script, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxSize+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return Parse(name, data)
}

func unreadable(name string, err error) error {
	return rpc.Errorf(rpc.KindScript, "cannot read the script %s: %v", name, cmp.Or(errors.Unwrap(err), err))
}

// Parse reads a script in UTF-8 or, with a byte order mark, UTF-16. name is
// what messages call it. The error, an [*rpc.Error], lists the faults, each as
// name:line:column and its cause. With an empty name it lists the causes alone.
func Parse(name string, data []byte) (*Script, error) {
	p := parser{source: source{name: name, format: scriptFormat}}
	s := &Script{name: name, Dir: "."}
	if root, ok := p.read(data); ok {
		p.script(root, s)
	}
	if err := p.err(); err != nil {
		return nil, err
	}
	return s, nil
}
