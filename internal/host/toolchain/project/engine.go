package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// AgentVersion is the version under which a project that does not require
// ebipilot is given the embedded copy.
const AgentVersion = "v0.0.0"

// Patched returns the manifest of the fork that the project already uses, or nil.
func (p *Project) Patched() (*fork.Manifest, error) {
	if p.Engine.Dir == "" {
		return nil, nil
	}
	return fork.ReadManifest(p.Engine.Dir)
}

// CheckEngine says what is wrong if the project has no engine to patch.
func (p *Project) CheckEngine() error {
	switch {
	case !p.Engine.Required():
		return fmt.Errorf("the module in %s does not require Ebitengine; add it with: go get %s", p.Root, protocol.EngineModule)
	case p.work == nil && p.mainModule(protocol.EngineModule) != nil:
		return fmt.Errorf("%s is the engine itself, which cannot be replaced; name its examples by import path from another module", p.Root)
	}
	return nil
}

// source returns the folder with a dependency's code, downloading it if need be.
func (d Dependency) source(ctx context.Context, path string) (string, error) {
	if d.Dir != "" {
		return d.Dir, nil
	}
	from := cmp.Or(d.Replacement, module.Version{Path: path, Version: d.Version})
	m, err := gocmd.Download(ctx, from.Path, from.Version)
	return m.Dir, err
}

// Patches returns the patches folder to use. A project that requires ebipilot
// gets that version's, since patches and agent must match.
func (p *Project) Patches(ctx context.Context) (fs.FS, error) {
	if !p.Agent.Required() {
		return fork.Embedded(), nil
	}
	dir, err := p.Agent.source(ctx, protocol.Module)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, "patches")); err != nil {
		return fork.Embedded(), nil
	}
	return os.DirFS(filepath.Join(dir, "patches")), nil
}

// Fit returns the project's engine with the changes that patch it.
func (p *Project) Fit(ctx context.Context, patches fs.FS) (engine fs.FS, changes fork.Files, err error) {
	if !p.hasOwnEngine() {
		// An unsupported version is refused before it is downloaded.
		if _, err := fork.For(patches, p.Engine.Version); err != nil {
			return nil, nil, err
		}
	}
	dir, err := p.Engine.source(ctx, protocol.EngineModule)
	if err != nil {
		return nil, nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil {
		return nil, nil, fmt.Errorf("the engine is replaced by %s, which has no go.mod", dir)
	}
	engine = os.DirFS(dir)
	changes, err = p.fit(patches, engine, nil)
	return engine, changes, err
}

func (p *Project) hasOwnEngine() bool { return p.Engine.Dir != "" || p.Engine.Replacement.Path != "" }

// fit applies the set for the required version. A game's own fork may be of
// any version, whatever go.mod says, so for one the other sets are tried too.
func (p *Project) fit(patches, engine fs.FS, skip func(string) bool) (fork.Files, error) {
	set, err := fork.For(patches, cmp.Or(p.Engine.Replacement.Version, p.Engine.Version))
	if err == nil {
		changes, misfit := set.Changes(engine, skip)
		if misfit == nil {
			return changes, nil
		}
		err = fmt.Errorf("ebipilot's patches do not fit Ebitengine %s (%w); %s", p.DescribeEngine(), misfit, fork.Supported(patches))
	}
	if p.hasOwnEngine() {
		sets, _ := fork.Sets(patches) // For has reported what is wrong with them.
		for _, set := range slices.Backward(sets) {
			if changes, misfit := set.Changes(engine, skip); misfit == nil {
				return changes, nil
			}
		}
	}
	return nil, err
}

// DescribeEngine returns the engine's version, and what replaces it if anything.
func (p *Project) DescribeEngine() string {
	switch {
	case p.Engine.Dir != "":
		return fmt.Sprintf("%s from %s", p.Engine.Version, p.Engine.Dir)
	case p.Engine.Replacement.Path != "":
		return fmt.Sprintf("%s from %s", p.Engine.Version, p.Engine.Replacement)
	}
	return p.Engine.Version
}

// Redirect makes a module come from a folder.
type Redirect struct {
	Path, Dir string
	// Require, if set, is the version to require if the module is not required yet.
	Require string
}

// Apply makes the edit in a go.mod.
func (r Redirect) Apply(file *modfile.File) error {
	if r.Require != "" && !slices.ContainsFunc(file.Require, func(have *modfile.Require) bool { return have.Mod.Path == r.Path }) {
		file.AddNewRequire(r.Path, r.Require, true)
		file.SortBlocks()
	}
	// With no version given, this also takes the place of versioned lines.
	err := file.AddReplace(r.Path, "", r.Dir, "")
	file.Cleanup()
	return err
}
