package gotest

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Suffix ends the name of a Go test's file.
const Suffix = "_test.go"

// Saved is a test that has been written.
type Saved struct {
	Path string `json:"path"`
	// Test is the name of its function.
	Test string `json:"test"`
	// Advice says what has to be done before "go test" can run it. It is empty if nothing has.
	Advice []string `json:"advice,omitempty"`
	// Text is what the file holds.
	Text []byte `json:"-"`
}

// Save writes a recording as a test, with the waits between its inputs divided by speed. It replaces a file
// only if that holds exactly replaceable, which may be nil. Every error is an *rpc.Error.
func Save(ctx context.Context, r *session.Recording, path string, speed float64, replaceable []byte) (Saved, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return Saved{}, rpc.AsError(err, rpc.KindIO)
	}
	if err := checkFileName(path); err != nil {
		return Saved{}, err
	}
	if err := checkReplaceable(path, replaceable); err != nil {
		return Saved{}, err
	}
	dir := filepath.Dir(absolute)
	steps, err := scriptOf(r, dir, speed)
	if err != nil {
		return Saved{}, err
	}
	config, err := script.LoadConfig(r.Spec.Project)
	if err != nil {
		return Saved{}, err
	}
	others := readPackage(dir, filepath.Base(path))
	saved := Saved{Path: path, Test: others.freeTestName(filepath.Base(path))}
	if saved.Text, err = source(steps, config.Launch, others.testPackage(), saved.Test); err != nil {
		return Saved{}, rpc.AsError(err, rpc.KindIO)
	}
	if err := disk.WriteAtomic(path, saved.Text, 0o644); err != nil {
		return Saved{}, rpc.AsError(err, rpc.KindIO)
	}
	saved.Advice = advise(ctx, dir)
	return saved, nil
}

// scriptOf returns the recording's script for a folder.
func scriptOf(r *session.Recording, dir string, speed float64) (*script.Script, error) {
	text, err := r.Script(dir, speed)
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	s, err := script.Parse("", text)
	if err != nil {
		return nil, rpc.Errorf(rpc.KindScript, "the recording cannot be played, so save it as a script and fix that: %v", err)
	}
	if s.Launch.Dir == "" {
		// A script's game runs in its module's root, but a Go test's in the test's folder.
		s.Launch.Dir = r.Spec.Dir
		if relative, err := filepath.Rel(dir, r.Spec.Dir); err == nil {
			s.Launch.Dir = filepath.ToSlash(relative)
		}
	}
	return s, nil
}

// checkFileName refuses a file that "go test" would not take for a test.
func checkFileName(path string) error {
	if !strings.HasSuffix(path, Suffix) {
		return rpc.Errorf(rpc.KindUsage, "a Go test's file must end in %s, which %s does not", Suffix, path)
	}
	if !isBuiltEverywhere(filepath.Base(path)) {
		return rpc.Errorf(rpc.KindUsage, "go test would pass over %s, as its name starts with _ or a dot, or "+
			"ends with a system or an architecture; choose another name", path)
	}
	return nil
}

func checkReplaceable(path string, replaceable []byte) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if text, err := os.ReadFile(path); err == nil && replaceable != nil && bytes.Equal(text, replaceable) {
		return nil
	}
	return rpc.Errorf(rpc.KindRefused, "%s exists already; choose another name, or remove it", path)
}
