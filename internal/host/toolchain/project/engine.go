package project

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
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
	if !p.Engine.Required() {
		return fmt.Errorf("the module in %s does not require Ebitengine; add it with: go get %s",
			p.Root, protocol.EngineModule)
	}
	if p.work == nil && p.mainModule(protocol.EngineModule) != nil {
		return fmt.Errorf("%s is the engine itself, which cannot be replaced; "+
			"name its examples by import path from another module", p.Root)
	}
	return nil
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

// Patches returns the patches folder to use. A project that requires ebipilot
// gets that version's, since patches and agent must match.
func (p *Project) Patches(ctx context.Context) (fs.FS, error) {
	if !p.Agent.Required() {
		return fork.Embedded(), nil
	}
	agentDir, err := p.sourceDir(ctx, protocol.Module, p.Agent)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(agentDir, "patches")
	if _, err := os.Stat(dir); err != nil {
		return fork.Embedded(), nil
	}
	return os.DirFS(dir), nil
}

// Fit returns the project's engine with the changes that patch it. It refuses an untested engine.
func (p *Project) Fit(ctx context.Context, patches fs.FS) (engine fs.FS, changes fork.Files, err error) {
	engine, err = p.openEngine(ctx, patches)
	if err != nil {
		return nil, nil, err
	}
	changes, err = p.engineChanges(patches, engine, nil)
	return engine, changes, err
}

// fitForCache is like Fit, but takes an untested engine too.
func (p *Project) fitForCache(ctx context.Context, patches fs.FS) (engine fs.FS, changes fork.Files, err error) {
	engine, err = p.openEngine(ctx, patches)
	if err != nil {
		return nil, nil, err
	}
	changes, err = p.forkChanges(patches, engine, nil)
	return engine, changes, err
}

// openEngine returns the files of the project's engine.
func (p *Project) openEngine(ctx context.Context, patches fs.FS) (fs.FS, error) {
	if !p.Engine.replaced() && !fork.IsNewer(patches, p.Engine.Version) {
		// A version that is too old is refused before it is downloaded.
		if _, err := fork.For(patches, p.Engine.Version); err != nil {
			return nil, err
		}
	}
	dir, err := p.sourceDir(ctx, protocol.EngineModule, p.Engine)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil {
		return nil, fmt.Errorf("the engine is replaced by %s, which has no go.mod", dir)
	}
	return os.DirFS(dir), nil
}

// engineVersion returns the version that the engine's code is said to be of.
func (p *Project) engineVersion() string {
	return cmp.Or(p.Engine.Replacement.Version, p.Engine.Version)
}

// engineChanges applies the patch set for the required version. A game's own fork may be of any
// version, whatever go.mod says, so for a replaced engine the other sets are tried too, newest first.
// skip is as for [fork.Set.Changes].
func (p *Project) engineChanges(patches, engine fs.FS, skip func(name string) bool) (fork.Files, error) {
	changes, requiredErr := p.changesForRequiredVersion(patches, engine, skip)
	if requiredErr == nil || !p.Engine.replaced() {
		return changes, requiredErr
	}
	sets, _ := fork.Sets(patches) // If the sets cannot be read, requiredErr says so.
	for _, set := range slices.Backward(sets) {
		if changes, err := set.Changes(engine, skip); err == nil {
			return changes, nil
		}
	}
	return nil, requiredErr
}

func (p *Project) changesForRequiredVersion(patches, engine fs.FS, skip func(name string) bool) (fork.Files, error) {
	set, err := fork.For(patches, p.engineVersion())
	if err != nil {
		return nil, err
	}
	changes, err := set.Changes(engine, skip)
	if err != nil {
		return nil, p.misfitError(patches, err)
	}
	return changes, nil
}

// misfitError is the refusal of an engine that its patches do not fit.
func (p *Project) misfitError(patches fs.FS, cause error) error {
	return &fork.UnsupportedError{
		Version:   p.DescribeEngine(),
		Misfit:    cause,
		Supported: fork.Supported(patches),
		Nearest:   fork.NearestMinor(patches, p.engineVersion()),
	}
}
