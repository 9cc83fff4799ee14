package project

import (
	"context"
	"fmt"
	goversion "go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// A vendored project is built from exactly what is vendored, local edits
// included, and with no network. The go command cannot be shown another
// modules.txt, so it is taken out of vendor mode and every module is replaced
// by its own folder in vendor, to which an overlay adds the missing go.mod.

// vendorDir returns the vendor folder if the go command would read it, or else "".
func (p *Project) vendorDir() string {
	if !p.allowsVendor() {
		return ""
	}
	inWorkspace := p.work != nil
	dir := filepath.Join(p.Root, "vendor")
	if inWorkspace {
		dir = filepath.Join(filepath.Dir(p.workPath), "vendor")
	}
	list, err := os.ReadFile(filepath.Join(dir, "modules.txt"))
	if err != nil {
		return ""
	}
	// The go command ignores a workspace's vendor folder outside the workspace, and a module's inside one.
	ofWorkspace := strings.HasPrefix(string(list), "## workspace")
	if ofWorkspace != inWorkspace {
		return ""
	}
	return dir
}

// allowsVendor reports whether the go command would read a vendor folder if there were one.
func (p *Project) allowsVendor() bool {
	if mode := goflagValue(p.goflags, "mod"); mode != "" {
		return mode == "vendor"
	}
	if p.work != nil {
		return true
	}
	// Without a -mod flag, the go command reads the folder only for a module of go 1.14 or later.
	goLine := p.modules[0].file.Go
	return goLine != nil && goversion.Compare("go"+goLine.Version, "go1.14") >= 0
}

// vendoredModule is a module in modules.txt.
type vendoredModule struct {
	path    string
	version string
	// goVersion is the go line of the module's go.mod, if it has one.
	goVersion string
}

// goMod returns a stand-in for the module's go.mod, which vendoring leaves out.
func (m vendoredModule) goMod() []byte {
	text := fmt.Appendf(nil, "module %q\n", m.path)
	if m.goVersion != "" {
		text = fmt.Appendf(text, "\ngo %s\n", m.goVersion)
	}
	return text
}

// parseModulesTxt reads the modules of a modules.txt. Each has a line "# PATH VERSION", which
// a line such as "## explicit; go 1.22" may follow. A line "# PATH => DIR" is only a replacement.
func parseModulesTxt(text string) []vendoredModule {
	var modules []vendoredModule
	for line := range strings.Lines(text) {
		words := strings.Fields(strings.ReplaceAll(line, ";", " "))
		if len(words) < 3 {
			continue
		}
		last := len(words) - 1
		switch {
		case words[0] == "#" && words[2] != "=>":
			modules = append(modules, vendoredModule{path: words[1], version: words[2]})
		case words[0] == "##" && words[last-1] == "go" && len(modules) > 0:
			modules[len(modules)-1].goVersion = words[last]
		}
	}
	return modules
}

// planVendor returns the plan that replaces every vendored module with a folder.
func (p *Project) planVendor(ctx context.Context, say func(string)) (plan, error) {
	list, err := os.ReadFile(filepath.Join(p.Vendor, "modules.txt"))
	if err != nil {
		return plan{}, err
	}
	agent, err := p.readVendoredAgent()
	if err != nil {
		return plan{}, err
	}
	changes := plan{flags: []string{"-mod=readonly"}, overlay: gocmd.Overlay{}}
	for _, m := range parseModulesTxt(string(list)) {
		if p.mainModule(m.path) != nil {
			continue
		}
		dir, goMod, err := p.standIn(ctx, m, agent, say)
		if err != nil {
			return plan{}, err
		}
		if goMod != "" {
			changes.overlay[filepath.Join(dir, "go.mod")] = goMod
		}
		changes.redirects = append(changes.redirects, Redirect{Path: m.path, Dir: dir, Require: m.version})
	}
	return changes, nil
}

// standIn returns the folder that is to replace a vendored module.
// If that folder lacks a go.mod, goMod is the file that the overlay must put there.
func (p *Project) standIn(
	ctx context.Context, m vendoredModule, agent vendoredAgent, say func(string),
) (dir, goMod string, err error) {
	vendored := filepath.Join(p.Vendor, filepath.FromSlash(m.path))
	switch m.path {
	case protocol.EngineModule:
		patches := agent.patches()
		source := forkSource{
			patches:  patches,
			localDir: vendored,
			fit:      func() (fs.FS, fork.Files, error) { return p.fitVendored(m, patches, os.DirFS(vendored)) },
		}
		dir, err = p.cacheFork(ctx, source, say)
		return dir, "", err
	case protocol.Module:
		dir, err = cacheVendoredAgent(ctx, m, agent, say)
		return dir, "", err
	}
	stub, err := cacheFiles(ctx, cache.Mod, fork.Files{"go.mod": m.goMod()})
	if err != nil {
		return "", "", err
	}
	if _, err := os.Stat(vendored); err != nil {
		// The module is required but none of its packages is used, so a go.mod is all that it needs.
		return stub, "", nil
	}
	return vendored, filepath.Join(stub, "go.mod"), nil
}

// fitVendored is like fitForCache, for a vendored engine.
func (p *Project) fitVendored(m vendoredModule, patches, engine fs.FS) (fs.FS, fork.Files, error) {
	// A vendor folder has only the packages in use, so the others are not patched.
	// The packages that the patches add are all internal, and harmless if unused.
	notVendored := func(name string) bool {
		return !hasPackage(engine, path.Dir(name)) && !strings.HasPrefix(name, "internal/")
	}
	changes, err := p.forkChanges(patches, engine, notVendored)
	if err != nil {
		return nil, nil, err
	}
	changes["go.mod"] = m.goMod()
	return engine, changes, nil
}

// HasEnginePackage reports whether a build can import the engine's package in a folder. A vendor
// folder has only the packages in use.
func (p *Project) HasEnginePackage(dir string) bool {
	return p.Vendor == "" || hasPackage(os.DirFS(p.Vendor), path.Join(protocol.EngineModule, dir))
}

// hasPackage reports whether a folder has Go files. The folder of a package that is not vendored
// still exists if one below it is, as text does for text/v2.
func hasPackage(engine fs.FS, dir string) bool {
	entries, _ := fs.ReadDir(engine, dir) // A missing folder has no package.
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return path.Ext(entry.Name()) == ".go" })
}

// cacheVendoredAgent puts the ebipilot that the game is to be built with in the cache, and returns its folder.
func cacheVendoredAgent(ctx context.Context, m vendoredModule, agent vendoredAgent, say func(string)) (string, error) {
	own, err := fork.Agent()
	if err != nil {
		return "", err
	}
	files := agent.toBuild(own, say)
	files["go.mod"] = m.goMod()
	return cacheFiles(ctx, cache.Agent, files)
}
