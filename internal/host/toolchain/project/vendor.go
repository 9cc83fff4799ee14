package project

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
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

// vendored is a module in modules.txt.
type vendored struct {
	path, version, goLine string
}

func (v vendored) goMod() []byte {
	text := fmt.Appendf(nil, "module %q\n", v.path)
	if v.goLine != "" {
		text = fmt.Appendf(text, "\ngo %s\n", v.goLine)
	}
	return text
}

func (p *Project) vendoredModules() ([]vendored, error) {
	list, err := os.ReadFile(filepath.Join(p.Vendor, "modules.txt"))
	var modules []vendored
	for line := range strings.Lines(string(list)) {
		switch words := strings.Fields(strings.ReplaceAll(line, ";", " ")); {
		case len(words) >= 3 && words[0] == "#" && words[2] != "=>":
			modules = append(modules, vendored{path: words[1], version: words[2]})
		case len(words) >= 3 && words[0] == "##" && words[len(words)-2] == "go" && len(modules) > 0:
			modules[len(modules)-1].goLine = words[len(words)-1]
		}
	}
	return modules, err
}

func (p *Project) planVendor(ctx context.Context, say func(string)) (plan, error) {
	modules, err := p.vendoredModules()
	if err != nil {
		return plan{}, err
	}
	pl := plan{flags: []string{"-mod=readonly"}, overlay: gocmd.Overlay{}}
	for _, m := range modules {
		dir := filepath.Join(p.Vendor, filepath.FromSlash(m.path))
		switch _, missing := os.Stat(dir); {
		case p.mainModule(m.path) != nil:
			continue
		case m.path == protocol.EngineModule:
			dir, err = p.cachedFork(ctx, fork.Embedded(), dir, say, func() (fs.FS, fork.Files, error) { return p.fitVendored(m, os.DirFS(dir)) })
		case m.path == protocol.Module:
			dir, err = completeAgent(ctx, m, dir)
		case missing != nil: // It is required, but none of its packages is used.
			dir, err = cacheFiles(ctx, cache.Mod, fork.Files{"go.mod": m.goMod()})
		default:
			var stub string
			stub, err = cacheFiles(ctx, cache.Mod, fork.Files{"go.mod": m.goMod()})
			pl.overlay[filepath.Join(dir, "go.mod")] = filepath.Join(stub, "go.mod")
		}
		if err != nil {
			return plan{}, err
		}
		pl.redirects = append(pl.redirects, Redirect{Path: m.path, Require: m.version, Dir: dir})
	}
	return pl, nil
}

func (p *Project) fitVendored(m vendored, engine fs.FS) (fs.FS, fork.Files, error) {
	// A vendor folder has only the packages in use. Those that the patches add
	// are all internal, and harmless if unused.
	changes, err := p.fit(fork.Embedded(), engine, func(name string) bool {
		_, err := fs.Stat(engine, path.Dir(name))
		return err != nil && !strings.HasPrefix(name, "internal/")
	})
	if err != nil {
		return nil, nil, err
	}
	changes["go.mod"] = m.goMod()
	return engine, changes, nil
}

// completeAgent copies a vendored ebipilot and adds the agent, which only the
// fork imports and so is never vendored.
func completeAgent(ctx context.Context, m vendored, dir string) (string, error) {
	agent, err := fork.Agent()
	if err != nil {
		return "", err
	}
	files, _ := fork.Read(os.DirFS(dir)) // With no package in use, there is no folder.
	maps.Copy(files, agent)
	files["go.mod"] = m.goMod()
	return cacheFiles(ctx, cache.Agent, files)
}
