// Package project finds out how a game's Go module gets the engine, and
// arranges for the go command to use the fork instead without changing it.
package project

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	goversion "go/version"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// ErrNoModule is the error for a folder that no go.mod or go.work covers.
var ErrNoModule = errors.New("not in a Go module")

// Project is the module, or the workspace, that covers a folder.
type Project struct {
	Go gocmd.Go
	// Root is the folder of the module that holds Go.Dir, or else the workspace's.
	Root string
	// Platform is what the go command builds for, as GOOS_GOARCH.
	Platform string
	// Toolchain is the Go that builds it.
	Toolchain overlay.Toolchain
	// Vendor is the vendor folder, if builds read it.
	Vendor string

	// Engine and Agent are how the project gets Ebitengine and ebipilot.
	Engine, Agent Dependency

	modules  []*mainModule
	work     *modfile.WorkFile
	workPath string
	goflags  string
}

// mainModule is the module, or one of the workspace's.
type mainModule struct {
	dir, goMod string
	file       *modfile.File
}

// Dependency is where a module comes from. The zero value means nowhere.
type Dependency struct {
	Version string // As required.
	// Dir is the folder that stands in for it, and Replacement the module
	// version that does; at most one is set.
	Dir         string
	Replacement module.Version
}

// Required reports whether the project has the module at all.
func (d Dependency) Required() bool { return d.Version != "" || d.Dir != "" }

// Inspect reads the project that covers dir. It changes nothing.
func Inspect(ctx context.Context, dir string) (*Project, error) {
	p := &Project{Go: gocmd.Go{Dir: dir}}
	out, err := p.Go.Run(ctx, "env", "-json", "GOMOD", "GOWORK", "GOFLAGS", "GOOS", "GOARCH", "GOROOT", "GOVERSION", "GOMODCACHE", "GO111MODULE")
	if err != nil {
		return nil, err
	}
	var env struct {
		overlay.Toolchain
		GOMOD, GOWORK, GOFLAGS, GOOS, GOARCH, GO111MODULE string
	}
	if err := json.Unmarshal(out, &env); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	p.Platform, p.Toolchain, p.goflags = env.GOOS+"_"+env.GOARCH, env.Toolchain, env.GOFLAGS
	inModule := env.GOMOD != "" && env.GOMOD != os.DevNull
	switch {
	case env.GO111MODULE == "off":
		err = errors.New("GO111MODULE is off, and the engine can be patched only in a module; unset it")
	case env.GOWORK != "" && env.GOWORK != "off":
		p.Root, err = filepath.Dir(env.GOWORK), p.readWorkspace(env.GOWORK)
	case inModule:
		goMod := env.GOMOD
		if other := p.goflag("modfile"); other != "" {
			goMod = gocmd.From(dir, other)
		}
		err = p.readModule(filepath.Dir(env.GOMOD), goMod)
	default:
		err = fmt.Errorf("%s is %w", dir, ErrNoModule)
	}
	if err != nil {
		return nil, err
	}
	if inModule {
		p.Root = filepath.Dir(env.GOMOD)
	}
	p.findVendor()
	p.Engine, p.Agent = p.dependency(protocol.EngineModule), p.dependency(protocol.Module)
	if p.Engine.Version == "" && p.Vendor == "" {
		// Before go 1.17, go.mod need not list what a library brings in.
		out, _ := p.Go.Run(ctx, "list", "-m", "-mod=readonly", "-f", "{{.Version}}", protocol.EngineModule)
		p.Engine.Version = strings.TrimSpace(string(out))
	}
	return p, nil
}

func (p *Project) readModule(dir, goMod string) error {
	data, err := os.ReadFile(goMod)
	if err != nil {
		return err
	}
	file, err := modfile.Parse(goMod, data, nil)
	if err != nil {
		return err
	}
	p.modules = append(p.modules, &mainModule{dir, goMod, file})
	return nil
}

func (p *Project) readWorkspace(path string) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if p.work, err = modfile.ParseWork(path, data, nil); err != nil {
		return err
	}
	p.workPath = path
	for _, use := range p.work.Use {
		dir := gocmd.From(filepath.Dir(path), use.Path)
		if err := p.readModule(dir, filepath.Join(dir, "go.mod")); err != nil {
			return err
		}
	}
	return nil
}

// goflagWord is a word of GOFLAGS, which may be in quotes as a whole.
var goflagWord = regexp.MustCompile(`'([^']*)'|"([^"]*)"|(\S+)`)

// goflag returns the value of a flag in GOFLAGS.
func (p *Project) goflag(name string) (value string) {
	for _, m := range goflagWord.FindAllStringSubmatch(p.goflags, -1) {
		if v, ok := strings.CutPrefix(strings.TrimLeft(m[1]+m[2]+m[3], "-"), name+"="); ok {
			value = v
		}
	}
	return value
}

func (p *Project) findVendor() {
	// Unasked, the go command reads the folder only for a module of go 1.14 or later.
	switch mode := p.goflag("mod"); {
	case mode == "vendor":
	case mode != "", p.work == nil && (p.modules[0].file.Go == nil || goversion.Compare("go"+p.modules[0].file.Go.Version, "go1.14") < 0):
		return
	}
	dir := filepath.Join(p.Root, "vendor")
	if p.work != nil {
		dir = filepath.Join(filepath.Dir(p.workPath), "vendor")
	}
	list, err := os.ReadFile(filepath.Join(dir, "modules.txt"))
	if err == nil && strings.HasPrefix(string(list), "## workspace") == (p.work != nil) {
		p.Vendor = dir
	}
}

func (p *Project) dependency(path string) Dependency {
	var d Dependency
	for _, m := range p.modules {
		for _, r := range m.file.Require {
			if r.Mod.Path == path && semver.Compare(r.Mod.Version, d.Version) > 0 {
				d.Version = r.Mod.Version
			}
		}
	}
	// Each source overrides the one before: go.mod, go.work, a main module.
	for _, m := range p.modules {
		d = d.replaced(path, m.dir, m.file.Replace)
	}
	if p.work != nil {
		d = d.replaced(path, filepath.Dir(p.workPath), p.work.Replace)
	}
	if m := p.mainModule(path); m != nil {
		d.Dir, d.Replacement = m.dir, module.Version{}
	}
	return d
}

// replaced applies the replace lines of a file in dir. One that names the
// version wins over one that does not.
func (d Dependency) replaced(path, dir string, replaces []*modfile.Replace) Dependency {
	for _, exact := range []string{"", d.Version} {
		for _, r := range replaces {
			switch {
			case r.Old.Path != path || r.Old.Version != exact:
			case r.New.Version == "":
				d.Dir, d.Replacement = gocmd.From(dir, r.New.Path), module.Version{}
			default:
				d.Dir, d.Replacement = "", r.New
			}
		}
	}
	return d
}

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

// WithGoMod returns the project as it would be with another text for its
// module's go.mod.
func (p *Project) WithGoMod(goMod []byte) (*Project, error) {
	q := *p
	q.modules = nil
	for _, m := range p.modules {
		if m.dir == p.Root {
			file, err := modfile.Parse(m.goMod, goMod, nil)
			if err != nil {
				return nil, err
			}
			m = &mainModule{m.dir, m.goMod, file}
		}
		q.modules = append(q.modules, m)
	}
	q.Engine, q.Agent = q.dependency(protocol.EngineModule), q.dependency(protocol.Module)
	if q.Engine.Version == "" {
		q.Engine.Version = p.Engine.Version
	}
	return &q, nil
}
