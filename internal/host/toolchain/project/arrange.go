package project

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// Arrangement is what makes the go command build a project against the fork.
type Arrangement struct {
	// Env is to be added to the go command's environment, along with the flags from [Project.Flags].
	Env []string
	// Redirects are the modules that the build gets from other folders than the project would.
	Redirects []Redirect
	// Untested is set if the patches were not made for the engine. See [Project.Admit].
	Untested *protocol.Untested

	// trial has made the fork, if Untested is set.
	trial   *fork.Trial
	flags   []string
	overlay gocmd.Overlay
}

// Flags returns an arrangement's flags for go build, go test and the like. The go command
// takes one overlay, so the arrangement's and extra are merged with any that GOFLAGS names.
func (p *Project) Flags(ctx context.Context, a Arrangement, extra gocmd.Overlay) ([]string, error) {
	var flags []string
	if p.modFile.path != "" {
		// The path in GOFLAGS may be relative. A -modfile of the arrangement's comes later, and so wins.
		flags = append(flags, "-modfile="+p.modFile.path)
	}
	flags = append(flags, a.flags...)
	if len(a.overlay) == 0 && len(extra) == 0 && p.overlayFile.path == "" {
		return flags, nil
	}
	merged, err := p.usersOverlay()
	if err != nil {
		return nil, err
	}
	maps.Copy(merged, a.overlay)
	maps.Copy(merged, extra)
	dir, err := cacheFiles(ctx, cache.Mod, fork.Files{"overlay.json": merged.JSON()})
	if err != nil {
		return nil, err
	}
	return append(flags, "-overlay="+filepath.Join(dir, "overlay.json")), nil
}

// usersOverlay returns the overlay that GOFLAGS names, or an empty one.
func (p *Project) usersOverlay() (gocmd.Overlay, error) {
	if p.overlayFile.path == "" {
		return gocmd.Overlay{}, nil
	}
	return gocmd.ReadOverlay(p.overlayFile.base, p.overlayFile.path)
}

// Environ returns an arrangement as environment variables alone, for go
// commands that some other program runs.
func (p *Project) Environ(ctx context.Context, a Arrangement) ([]string, error) {
	flags, err := p.Flags(ctx, a, nil)
	if err != nil {
		return nil, err
	}
	env := []string{gocmd.Outside(), "GOFLAGS=" + appendGoflags(p.goflags, flags)}
	return append(env, a.Env...), nil
}

// Arrange puts the fork in the cache, and returns how to build with it. The
// project's own files are only read.
//
// foreign names the package to build if that is a dependency's, such as one of
// the engine's examples. The project may then lack requirements for what that
// package imports, and the go command is allowed to add them to its copy of
// go.mod. say is told of slow work.
func (p *Project) Arrange(ctx context.Context, foreign string, say func(string)) (Arrangement, error) {
	if err := p.CheckEngine(); err != nil {
		return Arrangement{}, err
	}
	manifest, err := p.Patched()
	if err != nil {
		return Arrangement{}, err
	}
	patched := manifest != nil
	if patched && manifest.Engine != p.Engine.Version {
		say(fmt.Sprintf(`the fork in %s is of Ebitengine %s, but go.mod asks for %s; "ebipilot patch" refreshes it`,
			p.Engine.Dir, manifest.Engine, p.Engine.Version))
	}
	if p.Vendor != "" || p.work != nil {
		foreign = "" // The go command adds no requirement in these modes.
	}
	if patched && foreign == "" {
		return Arrangement{}, nil
	}

	var changes plan
	if !patched {
		changes, err = p.planEngine(ctx, say)
		if err != nil {
			return Arrangement{}, p.suggestOverride(err)
		}
		if err := p.planLibraries(ctx, &changes, say); err != nil {
			return Arrangement{}, err
		}
	}
	if !p.Agent.Required() {
		dir, err := cacheAgent(ctx)
		if err != nil {
			return Arrangement{}, err
		}
		changes.redirects = append(changes.redirects, Redirect{Path: protocol.Module, Dir: dir, Require: AgentVersion})
	}
	arrangement, err := p.carryOut(ctx, changes, foreign)
	if err == nil && changes.forkDir() != "" {
		err = p.noteUntested(ctx, &arrangement, changes.forkDir())
	}
	return arrangement, err
}

// carryOut gives the go command a copy of go.mod or go.work with a plan's changes. foreign is as for Arrange.
func (p *Project) carryOut(ctx context.Context, changes plan, foreign string) (Arrangement, error) {
	switch {
	case p.overridden:
		return p.arrangeOverride(ctx, changes)
	case p.work != nil:
		return p.arrangeWorkspace(ctx, changes)
	}
	return p.arrangeModule(ctx, changes, foreign)
}

// plan is how a build is to differ from the project's own.
type plan struct {
	redirects []Redirect
	flags     []string
	overlay   gocmd.Overlay
}

// forkDir returns the folder of the fork in the cache, or "" if the plan has none.
func (c plan) forkDir() string {
	for _, r := range c.redirects {
		if r.Path == protocol.EngineModule {
			return r.Dir
		}
	}
	return ""
}

// planEngine puts the fork in the cache, and returns the plan that replaces the engine with it.
func (p *Project) planEngine(ctx context.Context, say func(string)) (plan, error) {
	if p.Vendor != "" {
		return p.planVendor(ctx, say)
	}
	patches, err := p.Patches(ctx)
	if err != nil {
		return plan{}, err
	}
	source := forkSource{
		patches:  patches,
		localDir: p.Engine.Dir,
		fit:      func() (fs.FS, fork.Files, error) { return p.fitForCache(ctx, patches) },
	}
	dir, err := p.cacheFork(ctx, source, say)
	if err != nil {
		return plan{}, err
	}
	return plan{redirects: []Redirect{{Path: protocol.EngineModule, Dir: dir}}}, nil
}
