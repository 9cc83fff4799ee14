package session

import (
	"context"
	"io"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/script"
)

// LoadScript is script.Load, except that it gives up when ctx ends.
func LoadScript(ctx context.Context, path string) (*script.Script, error) {
	ctx, end := progress.Begin(ctx, progress.Text("reading "+path))
	defer end()
	return loadUntilDone(ctx, func() (*script.Script, error) { return script.Load(path) })
}

// ReadScript is script.Read, except that it gives up when ctx ends.
func ReadScript(ctx context.Context, name string, r io.Reader) (*script.Script, error) {
	return loadUntilDone(ctx, func() (*script.Script, error) { return script.Read(name, r) })
}

// loadUntilDone leaves load running if ctx ends first. A read of a terminal or a pipe cannot
// be interrupted, and a large script takes seconds to check.
func loadUntilDone(ctx context.Context, load func() (*script.Script, error)) (*script.Script, error) {
	type loaded struct {
		script *script.Script
		err    error
	}
	done := make(chan loaded, 1)
	go func() {
		s, err := load()
		done <- loaded{script: s, err: err}
	}()
	select {
	case result := <-done:
		return result.script, result.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
