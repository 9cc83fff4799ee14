package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	goversion "go/version"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// A build against another engine than go.mod's is made in a workspace, even if the project has none.
// A copy of go.mod would not do: the go command makes its go line as high as the engine's, and that
// changes what the game's loop variables mean. In a workspace only go.work's line must be that high,
// and the go command itself raises the dependencies that the engine needs newer.

// The go command takes these for the go lines of files that have none.
const (
	defaultModuleGoLine    = "1.16"
	defaultWorkspaceGoLine = "1.18"
)

// WithEngine returns the project as it would be with another release of the engine, whatever its
// go.mod requires or replaces. version is as for [fork.ParseVersion]. If it is empty, the result is p.
func (p *Project) WithEngine(version string) (*Project, error) {
	if version == "" {
		return p, nil
	}
	version, err := fork.ParseVersion(version)
	if err != nil {
		return nil, err
	}
	engine := Dependency{Version: version}
	if engine == p.Engine {
		return p, nil
	}
	if err := p.checkOverridable(version); err != nil {
		return nil, err
	}
	manifest, err := p.Patched()
	if err != nil {
		return nil, err
	}
	changed := *p
	changed.Engine = engine
	changed.overridden = true
	if manifest != nil && p.Agent.Dir == filepath.Join(p.Engine.Dir, fork.AgentDir) {
		// That agent goes with the patches in the module's own fork, which may be of another release.
		changed.Agent = Dependency{}
	}
	return &changed, nil
}

func (p *Project) checkOverridable(version string) error {
	if err := p.CheckEngine(); err != nil {
		return err
	}
	switch {
	case p.Vendor != "":
		return fmt.Errorf("cannot build against Ebitengine %s, as %s has another; "+
			"set GOFLAGS=-mod=readonly to build without that folder and any edits in it", version, p.Vendor)
	case p.modFile.path != "":
		return fmt.Errorf("cannot build against Ebitengine %s while GOFLAGS has -modfile; "+
			"require that version in %s instead", version, p.modFile.path)
	}
	return nil
}

// suggestOverride adds to the refusal of an engine the way to build all the same.
func (p *Project) suggestOverride(err error) error {
	var unsupported *fork.UnsupportedError
	if p.overridden || !errors.As(err, &unsupported) || unsupported.Nearest == "" {
		return err
	}
	return fmt.Errorf("%w\nTo build against one of those without changing go.mod, give --engine %s, "+
		`or the launch option "engine"`, err, unsupported.Nearest)
}

// arrangeOverride arranges a build for a project from WithEngine.
func (p *Project) arrangeOverride(ctx context.Context, changes plan) (Arrangement, error) {
	needed, err := goLineOf(changes.forkDir())
	if err != nil {
		return Arrangement{}, err
	}
	installed := p.Toolchain.GOVERSION
	if goversion.IsValid(installed) && goversion.Compare(installed, "go"+needed) < 0 {
		return Arrangement{}, fmt.Errorf("building against Ebitengine %s needs Go %s, and this project is built with %s; "+
			"install a newer Go, or choose an older engine", p.Engine.Version, needed, installed)
	}
	inWorkspace := *p
	inWorkspace.work = p.workspaceWithGoLine(needed)
	inWorkspace.workPath = cmp.Or(p.workPath, filepath.Join(p.Root, "go.work"))
	// A workspace allows no -mod=mod, which GOFLAGS may have.
	changes.flags = append(changes.flags, "-mod=readonly")
	return inWorkspace.arrangeWorkspace(ctx, changes)
}

// workspaceWithGoLine returns the project's go.work, or one that means the same as its go.mod, with
// a go line of at least needed. The GODEBUG defaults remain those of the project's own line.
func (p *Project) workspaceWithGoLine(needed string) *modfile.WorkFile {
	var work modfile.WorkFile
	own := defaultWorkspaceGoLine
	if p.work != nil {
		work = *p.work
	} else {
		file := p.modules[0].file
		work = modfile.WorkFile{Go: file.Go, Toolchain: file.Toolchain, Godebug: file.Godebug}
		own = defaultModuleGoLine
	}
	if work.Go != nil {
		own = work.Go.Version
	}
	if goversion.Compare("go"+own, "go"+needed) >= 0 {
		return &work
	}
	work.Go = &modfile.Go{Version: needed}
	isDefault := func(setting *modfile.Godebug) bool { return setting.Key == "default" }
	if !slices.ContainsFunc(work.Godebug, isDefault) {
		work.Godebug = append(slices.Clip(work.Godebug), &modfile.Godebug{Key: "default", Value: "go" + own})
	}
	return &work
}

// goLineOf returns the version in the go line of the module in dir.
func goLineOf(dir string) (string, error) {
	path := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	file, err := modfile.ParseLax(path, data, nil)
	if err != nil {
		return "", err
	}
	if file.Go == nil {
		return defaultModuleGoLine, nil
	}
	return file.Go.Version, nil
}
