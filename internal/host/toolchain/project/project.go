// Package project finds out how a game's Go module gets the engine, and
// arranges for the go command to use the fork instead without changing it.
package project

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// ErrNoModule is the error for a folder that no go.mod or go.work covers.
var ErrNoModule = errors.New("not in a Go module")

// Project is the module, or the workspace, that covers a folder.
type Project struct {
	// Go is the go command in that folder.
	Go gocmd.Go
	// Root is the folder of the module that holds Go.Dir, or else the workspace's.
	Root string
	// Platform is what the go command builds for, as GOOS_GOARCH.
	Platform string
	// Toolchain is the Go that builds the project.
	Toolchain overlay.Toolchain
	// Vendor is the vendor folder, if builds read it.
	Vendor string

	// Engine and Agent are how the project gets Ebitengine and ebipilot.
	Engine, Agent Dependency

	// overridden is set if Engine is from WithEngine, and so not what go.mod says.
	overridden bool
	// uncompiledParts names the optional parts of the patches that have not compiled with an untested engine.
	uncompiledParts []string
	// modules has the one module, or in a workspace all that it uses.
	modules []*mainModule
	// work is the go.work at workPath. It is nil outside a workspace.
	work     *modfile.WorkFile
	workPath string
	// goflags is the value of GOFLAGS.
	goflags string
	// modFile and overlayFile are the files of the flags -modfile and -overlay in GOFLAGS.
	modFile, overlayFile flagFile
}

// mainModule is the project's module, or one of its workspace's.
type mainModule struct {
	dir string
	// goModPath is where file was read from. With -modfile, that need not be in dir.
	goModPath string
	file      *modfile.File
}

func (m *mainModule) goSumPath() string { return strings.TrimSuffix(m.goModPath, ".mod") + ".sum" }

// goEnv is what Inspect asks "go env" for.
type goEnv struct {
	overlay.Toolchain
	GOMOD, GOWORK, GOFLAGS, GOOS, GOARCH, GO111MODULE string
}

func (e goEnv) inModule() bool { return e.GOMOD != "" && e.GOMOD != os.DevNull }

func (e goEnv) inWorkspace() bool { return e.GOWORK != "" && e.GOWORK != "off" }

func readGoEnv(ctx context.Context, g gocmd.Go) (goEnv, error) {
	out, err := g.Run(ctx, "env", "-json",
		"GOROOT", "GOVERSION", "GOMODCACHE", "GOMOD", "GOWORK", "GOFLAGS", "GOOS", "GOARCH", "GO111MODULE")
	if err != nil {
		return goEnv{}, err
	}
	var env goEnv
	if err := json.Unmarshal(out, &env); err != nil {
		return goEnv{}, fmt.Errorf("go env: %w", err)
	}
	return env, nil
}

// Inspect reads the project that covers dir. It changes nothing.
func Inspect(ctx context.Context, dir string) (*Project, error) {
	return InspectWith(ctx, gocmd.Go{Dir: dir})
}

// InspectWith is Inspect for the folder of a go command that has settings of its own.
func InspectWith(ctx context.Context, g gocmd.Go) (*Project, error) {
	env, err := readGoEnv(ctx, g)
	if err != nil {
		return nil, err
	}
	p := &Project{
		Go:        g,
		Platform:  env.GOOS + "_" + env.GOARCH,
		Toolchain: env.Toolchain,
		goflags:   env.GOFLAGS,
	}
	if env.inModule() {
		p.Root = filepath.Dir(env.GOMOD)
	} else {
		p.Root = filepath.Dir(env.GOWORK)
	}
	p.findFlagFiles()
	if err := p.readModules(env); err != nil {
		return nil, err
	}
	p.Vendor = p.vendorDir()
	p.Engine = p.dependency(protocol.EngineModule)
	p.Agent = p.dependency(protocol.Module)
	if p.Engine.Version == "" && p.Vendor == "" {
		// Before go 1.17, go.mod need not list what a library brings in. A failure means that nothing does.
		out, _ := p.Go.Run(ctx, "list", "-m", "-mod=readonly", "-f", "{{.Version}}", protocol.EngineModule)
		p.Engine.Version = strings.TrimSpace(string(out))
	}
	return p, nil
}

// readModules reads the go.work and the go.mod files that the go command would.
func (p *Project) readModules(env goEnv) error {
	switch {
	case env.GO111MODULE == "off":
		return errors.New("GO111MODULE is off, and the engine can be patched only in a module; unset it")
	case env.inWorkspace():
		return p.readWorkspace(env.GOWORK)
	case !env.inModule():
		return fmt.Errorf("%s is %w", p.Go.Dir, ErrNoModule)
	}
	return p.readModule(filepath.Dir(env.GOMOD), cmp.Or(p.modFile.path, env.GOMOD))
}

func (p *Project) readModule(dir, goModPath string) error {
	data, err := os.ReadFile(goModPath)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(goModPath, data, nil)
	if err != nil {
		return err
	}
	p.modules = append(p.modules, &mainModule{dir: dir, goModPath: goModPath, file: file})
	return nil
}

func (p *Project) readWorkspace(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	p.work, err = modfile.ParseWork(path, data, nil)
	if err != nil {
		return err
	}
	p.workPath = path
	for _, use := range p.work.Use {
		dir := gocmd.AbsPath(filepath.Dir(path), use.Path)
		if err := p.readModule(dir, filepath.Join(dir, "go.mod")); err != nil {
			return err
		}
	}
	return nil
}

// mainModule returns the project's own module of that path, or nil.
func (p *Project) mainModule(path string) *mainModule {
	for _, m := range p.modules {
		if m.file.Module != nil && m.file.Module.Mod.Path == path {
			return m
		}
	}
	return nil
}

// Owns reports whether an import path lies in one of the project's own modules.
func (p *Project) Owns(importPath string) bool {
	for _, m := range p.modules {
		if m.file.Module != nil && strings.HasPrefix(importPath+"/", m.file.Module.Mod.Path+"/") {
			return true
		}
	}
	return false
}

// Patterns returns the patterns for the packages of the module at Root, or of
// the whole workspace if that is where Root is.
func (p *Project) Patterns() []string {
	var all []string
	for _, m := range p.modules {
		if m.dir == p.Root {
			return []string{"./..."}
		}
		all = append(all, filepath.Join(m.dir, "..."))
	}
	return all
}

// Workspace returns the path of the go.work in force, or "".
func (p *Project) Workspace() string { return p.workPath }

// WithGoMod returns the project as it would be with another text for its module's go.mod.
func (p *Project) WithGoMod(goMod []byte) (*Project, error) {
	changed := *p
	changed.modules = nil
	for _, m := range p.modules {
		if m.dir == p.Root {
			file, err := modfile.Parse(m.goModPath, goMod, nil)
			if err != nil {
				return nil, err
			}
			m = &mainModule{dir: m.dir, goModPath: m.goModPath, file: file}
		}
		changed.modules = append(changed.modules, m)
	}
	changed.Engine = changed.dependency(protocol.EngineModule)
	changed.Agent = changed.dependency(protocol.Module)
	if changed.Engine.Version == "" {
		// Inspect may have had the version from the go command.
		changed.Engine.Version = p.Engine.Version
	}
	return &changed, nil
}
