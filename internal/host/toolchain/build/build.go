// Package build turns a target, which is a Go package or an executable, into a
// program that can be launched.
package build

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/doctor"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/rpc"
)

// slowAfter is how long a build may take before the user is told of it.
const slowAfter = 2 * time.Second

// Options say how to find and build a target.
type Options struct {
	// Dir is the folder that the target is relative to; empty for the current one.
	Dir  string
	Tags []string
	Race bool
	// Cover counts which of the game's own statements run.
	Cover bool
	// Say, if set, is told of slow work, from any goroutine.
	Say func(string)
}

// Source is a target with how it was built.
type Source struct {
	// Target is an absolute path, or an import path that the module at Dir resolves.
	Target, Dir string
	Tags        []string
	Race, Cover bool
}

// Program is a target that is ready to run.
type Program struct {
	// Target is the target as the user named it.
	Target string
	// Executable is the file to run. For a package it is in the cache, where no later build overwrites it.
	Executable string
	// Stamp identifies the contents of a target that is a game's executable already. It is empty for other targets.
	Stamp string `json:",omitempty"`
	// Root is the folder of the module that it was built in, or else Options.Dir.
	Root string
	// Wrapper is set for a command that is not the game but may start one.
	Wrapper bool
	// Built is set if the target was a package.
	Built bool

	// Source is what Resolve takes to build it again, from any folder.
	Source Source

	// These are how the go command was told of the package.
	goCommand gocmd.Go
	goArgs    []string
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
	var program Program
	if t.executable != "" {
		program, err = existing(t, opts)
	} else {
		program, err = compile(ctx, t, opts)
	}
	switch {
	case ctx.Err() != nil, errors.Is(err, context.Canceled):
		return Program{}, rpc.Errorf(rpc.KindInterrupted, "interrupted while building %s", name)
	case err != nil:
		return Program{}, rpc.AsError(err, rpc.KindBuild)
	}
	program.Target, program.Source = name, Source{Target: name, Dir: t.dir, Tags: opts.Tags, Race: opts.Race, Cover: opts.Cover}
	if t.executable != "" {
		program.Source.Target = t.executable
	} else if !t.byImportPath() {
		program.Source.Target = filepath.Join(t.dir, t.pkg)
	}
	return program, nil
}

var errRelease = rpc.Errorf(rpc.KindUsage, `the "release" tag leaves the agent out, so the game could not be controlled; ship with a plain go build`)

func compile(ctx context.Context, t target, opts Options) (Program, error) {
	if slices.Contains(opts.Tags, "release") {
		return Program{}, errRelease
	}
	done, err := cache.Use(ctx)
	if err != nil {
		return Program{}, err
	}
	defer done()
	root := ""
	if t.version != "" {
		scratch, err := t.fetch(ctx, opts.Say)
		if err != nil {
			return Program{}, err
		}
		root, t.dir = t.dir, scratch
	}
	p, err := project.Inspect(ctx, t.dir)
	if errors.Is(err, project.ErrNoModule) && t.byImportPath() {
		err = fmt.Errorf("%s is not a file or a folder, and %w to look it up in; for a published package add its version, as in %[1]s@v1.2.3", t.pkg, err)
	}
	if err != nil {
		return Program{}, err
	}
	if root == "" {
		root = p.Root
	}
	foreign := ""
	if t.byImportPath() && !p.Owns(t.pkg) {
		foreign = t.pkg
	}
	arranged, err := p.Arrange(ctx, foreign, opts.Say)
	if err != nil {
		return Program{}, err
	}

	var args []string
	if len(opts.Tags) > 0 {
		args = append(args, "-tags="+strings.Join(opts.Tags, ","))
	}
	if opts.Race {
		args = append(args, "-race")
	}
	key := fork.Files{"build": fmt.Append(nil, p.Platform, t.dir, t.pkg, args, opts.Cover)}.Hash()
	name := t.programName()
	if strings.HasPrefix(p.Platform, "windows_") {
		name += ".exe"
	}

	slow := time.AfterFunc(slowAfter, func() {
		opts.Say(fmt.Sprintf("building %s; a first build can take a minute", t.name))
	})
	defer slow.Stop()
	g := gocmd.Go{Dir: t.dir, Env: arranged.Env}
	pkg := t.pkg
	if !t.byImportPath() {
		// From the caller's folder, if the project covers it, so that the paths
		// in a compile error are relative to it as they are for go build.
		g.Dir, pkg = t.view(p.Root)
	}
	program := Program{Root: root, Built: true}
	program.Executable, err = cache.Program(ctx, key, name, func(executable, temporary string) error {
		run := func(g gocmd.Go, overlay gocmd.Overlay) error {
			flags, err := p.Flags(ctx, arranged, overlay)
			if err != nil {
				return err
			}
			program.goCommand, program.goArgs = g, slices.Concat(args, flags, []string{pkg})
			var cover []string
			if opts.Cover {
				if cover, err = coverFlags(ctx, g, program.goArgs); err != nil {
					return err
				}
			}
			g.Env = append(slices.Clone(g.Env), "TMPDIR="+temporary, "TMP="+temporary)
			_, err = g.Run(ctx, slices.Concat([]string{"build", "-o", executable}, cover, program.goArgs)...)
			return err
		}
		patch, err := overlay.For(ctx, g, p.Toolchain)
		if err == nil {
			if err = run(patch.Go, patch.Overlay); err != nil && overlay.Blames(err.Error()) {
				err = &overlay.UnfitError{Version: p.Toolchain.GOVERSION, Cause: "they do not compile"}
			}
		}
		if unfit := new(overlay.UnfitError); errors.As(err, &unfit) {
			opts.Say(unfit.Error() + ", so math/rand, map order and time will not repeat")
			err = run(g, nil)
		}
		if err != nil {
			if cure := doctor.CureForBuild(err.Error()); cure != "" {
				err = fmt.Errorf("%w\n\n%s", err, cure)
			}
			return fmt.Errorf("cannot build %s:\n%w", t.name, err)
		}
		return checkBuilt(executable, t.name)
	})
	return program, err
}

func checkBuilt(executable, name string) error {
	info, err := buildinfo.ReadFile(executable)
	switch {
	case err != nil:
		return rpc.Errorf(rpc.KindUsage, "%s is not a program; name the package that has func main", name)
	case !links(info, protocol.EngineModule):
		return rpc.Errorf(rpc.KindUsage, "%s is not a game: it does not import Ebitengine", name)
	case slices.ContainsFunc(info.Settings, func(s debug.BuildSetting) bool {
		return s.Key == "-tags" && slices.Contains(strings.Split(s.Value, ","), "release")
	}):
		return rpc.Errorf(rpc.KindUsage, "GOFLAGS has -tags=release, and %v", errRelease)
	}
	return nil
}

func links(info *debug.BuildInfo, module string) bool {
	return info.Main.Path == module || slices.ContainsFunc(info.Deps, func(m *debug.Module) bool { return m.Path == module })
}
