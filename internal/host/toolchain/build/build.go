// Package build turns a target, which is a Go package or an executable, into a
// program that can be launched.
package build

import (
	"context"
	"errors"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/rpc"
)

// Options say how to find and build a target.
type Options struct {
	// Dir is the folder that the target is relative to. Empty means the current one.
	Dir  string
	Tags []string
	Race bool
	// Browser builds for js/wasm.
	Browser bool
	// Engine, if set, is the version of the engine to build against, in place of go.mod's.
	Engine string
	// Cover counts which of the game's own statements run.
	Cover bool
	// Say, if set, is told of slow work. It may be called on any goroutine.
	Say func(string)
	// SelfTest admits an untested engine. If it is nil, only one that has passed before is admitted.
	SelfTest project.SelfTest
	// Waiter, if set, limits the wait for a package's first build, which then goes on in the background.
	Waiter *Waiter
}

// Source is a target with how it was built.
type Source struct {
	// Target is an absolute path, or an import path that the module at Dir resolves.
	Target  string
	Dir     string
	Tags    []string
	Race    bool
	Cover   bool
	Engine  string `json:",omitempty"`
	Browser bool   `json:",omitempty"`
}

// Options returns what Resolve takes, with Target, to build the program again.
func (s Source) Options() Options {
	return Options{Dir: s.Dir, Tags: s.Tags, Race: s.Race, Cover: s.Cover, Engine: s.Engine, Browser: s.Browser}
}

// Program is a target that is ready to run.
type Program struct {
	// Target is the target as the user named it.
	Target string
	// Executable is the file to run. For a package it is in the cache, where no later build overwrites it.
	Executable string
	// Loader is set for a program that is built for a browser, to the wasm_exec.js that runs it.
	Loader string `json:",omitempty"`
	// Stamp identifies the contents of a target that is a game's executable already. It is empty for other targets.
	Stamp string `json:",omitempty"`
	// Root is the folder of the module that the program was built in, or else Options.Dir.
	Root string
	// Wrapper is set for a command that is not the game but may start one.
	Wrapper bool
	// Built is set if the target was a package.
	Built bool
	// LibraryMode is set for a game on the stock engine, which calls the agent through module library.
	LibraryMode bool `json:",omitempty"`

	// Source is what Resolve takes to build the program again, from any folder.
	Source Source

	// goCommand is the go command that built the package.
	goCommand gocmd.Go
	// goArgs is the flags and the package that goCommand was given, which suit "go list" too.
	goArgs []string
}

// Resolve finds a target, and builds it against the fork if it is a package.
// Every error is an *rpc.Error.
func Resolve(ctx context.Context, name string, opts Options) (Program, error) {
	if opts.Say == nil {
		opts.Say = func(string) {}
	}
	t, err := classify(name, opts.Dir)
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindUsage)
	}
	if err := checkBrowserOptions(t, opts); err != nil {
		return Program{}, err
	}
	if opts.Engine != "" {
		opts.Engine, err = fork.ParseVersion(opts.Engine)
		if err != nil {
			return Program{}, rpc.AsError(err, rpc.KindUsage)
		}
	}
	if opts.Waiter != nil && t.executable == "" {
		return opts.Waiter.resolve(ctx, t, name, opts)
	}
	var program Program
	if t.executable != "" {
		program, err = inspectExecutable(t, opts)
	} else {
		program, err = buildPackage(ctx, t, opts)
	}
	if ctx.Err() != nil || errors.Is(err, context.Canceled) {
		return Program{}, interrupted(name)
	}
	if err != nil {
		return Program{}, rpc.AsError(err, rpc.KindBuild)
	}
	program.Target = name
	program.Source = sourceOf(t, opts)
	return program, nil
}

func sourceOf(t target, opts Options) Source {
	return Source{
		Target:  t.absoluteName(),
		Dir:     t.dir,
		Tags:    opts.Tags,
		Race:    opts.Race,
		Cover:   opts.Cover,
		Engine:  opts.Engine,
		Browser: opts.Browser,
	}
}

func interrupted(name string) error {
	return rpc.Errorf(rpc.KindInterrupted, "interrupted while building %s", name)
}
