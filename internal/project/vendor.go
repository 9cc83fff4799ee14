package project

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/fork"
	"github.com/ebipilot/ebipilot/internal/ingame/version"
)

// arrangeVendor lays the patches and the agent over the vendor folder with the
// go command's -overlay. The build then uses exactly what is vendored, local
// edits included, and needs no network.
func (p *Project) arrangeVendor(ctx context.Context) (Arrangement, error) {
	engine := os.DirFS(filepath.Join(p.Vendor, filepath.FromSlash(version.EngineModule)))
	// A vendor folder has only the packages in use. Those that the patches add
	// are all internal, and harmless if unused.
	unvendored := func(name string) bool {
		_, err := fs.Stat(engine, path.Dir(name))
		return err != nil && !strings.HasPrefix(name, "internal/")
	}
	changes, err := p.fit(fork.Embedded(), engine, unvendored)
	if err != nil {
		return Arrangement{}, err
	}
	agent, err := fork.Agent()
	if err != nil {
		return Arrangement{}, err
	}
	list, err := os.ReadFile(filepath.Join(p.Vendor, "modules.txt"))
	if err != nil {
		return Arrangement{}, err
	}

	files := changes.Under(version.EngineModule)
	text := listPackages(string(list), version.EngineModule, files)
	delete(agent, "go.mod")
	agent = agent.Under(version.Module)
	if !strings.Contains("\n"+text, "\n# "+version.Module+" v") {
		text += fmt.Sprintf("# %s %s\n## go %s\n", version.Module, AgentVersion, fork.AgentGoVersion)
	}
	maps.Copy(files, agent)
	files["modules.txt"] = []byte(listPackages(text, version.Module, agent))
	dir, err := cacheFiles(ctx, "overlay", files)
	if err != nil {
		return Arrangement{}, err
	}

	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name := range files {
		overlay.Replace[filepath.Join(p.Vendor, filepath.FromSlash(name))] = filepath.Join(dir, filepath.FromSlash(name))
	}
	data, err := json.Marshal(overlay)
	if err != nil {
		return Arrangement{}, err
	}
	dir, err = cacheFiles(ctx, "mod", fork.Files{"overlay.json": data})
	return Arrangement{Flags: []string{"-overlay=" + filepath.Join(dir, "overlay.json")}}, err
}

// listPackages adds the packages of files to a module's entry in modules.txt.
func listPackages(list, modulePath string, files fork.Files) string {
	lines := strings.Split(strings.ReplaceAll(list, "\r\n", "\n"), "\n")
	at := 1 + slices.IndexFunc(lines, func(l string) bool { return strings.HasPrefix(l, "# "+modulePath+" v") })
	for at < len(lines) && strings.HasPrefix(lines[at], "##") {
		at++
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if pkg := path.Dir(name); !slices.Contains(lines, pkg) {
			lines = slices.Insert(lines, at, pkg)
		}
	}
	return strings.Join(lines, "\n")
}
