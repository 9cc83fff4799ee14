// Package intree keeps the fork inside a game's own module, where a plain
// go build finds it, and takes it out again.
package intree

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/fork"
	"github.com/ebipilot/ebipilot/internal/ingame/version"
	"github.com/ebipilot/ebipilot/internal/project"
)

// DefaultDir is where the fork goes, from the module's root.
const DefaultDir = "third_party/ebiten"

// noticeName is the file that says what was changed, as the engine's licence asks.
const noticeName = "EBIPILOT.md"

// Result says what Patch or Undo did.
type Result struct {
	Dir     string `json:"dir,omitempty"`
	Engine  string `json:"engine,omitempty"`
	Changed bool   `json:"changed"`
}

// module is a game's module, as it is and as it would be without a fork.
type module struct {
	*project.Project
	current, stock modFiles
	manifest       *fork.Manifest // Nil if it has no fork.
}

func open(ctx context.Context, dir string, force bool) (*module, error) {
	p, err := project.Inspect(ctx, dir)
	if err != nil {
		return nil, err
	}
	m := &module{Project: p}
	if m.current, err = readModFiles(p.Root); err != nil {
		return nil, err
	}
	m.stock = m.current
	if m.manifest, err = p.Patched(); err != nil || m.manifest == nil {
		return m, err
	}
	if !force {
		if err := checkUnedited(p.Engine.Dir, m.manifest); err != nil {
			return nil, err
		}
	}
	m.stock, err = m.current.restored(m.manifest, m.relative(p.Engine.Dir))
	return m, err
}

func (m *module) relative(dir string) string {
	if rel, err := filepath.Rel(m.Root, dir); err == nil {
		dir = rel
	}
	return filepath.ToSlash(dir)
}

// Patch writes the fork into forkDir and points the module that covers dir at
// it. An empty forkDir means where it already is, or DefaultDir. force lets it
// replace a fork that has been edited.
func Patch(ctx context.Context, dir, forkDir string, force bool) (Result, error) {
	m, err := open(ctx, dir, force)
	if err != nil {
		return Result{}, err
	}
	if forkDir, err = m.destination(forkDir, force); err != nil {
		return Result{}, err
	}
	stock, err := m.WithGoMod([]byte(m.stock.goMod))
	if err != nil {
		return Result{}, err
	}
	files, err := forkFiles(ctx, stock)
	if err != nil {
		return Result{}, err
	}
	wanted := modFiles{goSum: m.current.goSum}
	if wanted.goMod, err = redirected(m.stock.goMod, m.relative(forkDir), !stock.Agent.Required()); err != nil {
		return Result{}, err
	}

	result := Result{Dir: forkDir, Engine: stock.Engine.Version}
	manifest := fork.Manifest{
		Version: fork.ManifestVersion, Release: version.Release, Engine: result.Engine,
		Contents: contentsHash(files), GoMod: m.stock.goMod, GoSum: m.stock.goSum,
	}
	if m.manifest != nil && m.Engine.Dir == forkDir && m.Agent.Required() && m.manifest.Engine == manifest.Engine &&
		checkUnedited(forkDir, &manifest) == nil {
		return result, nil
	}
	if err := m.checkVendor(ctx); err != nil {
		return Result{}, err
	}
	if files[fork.ManifestName], err = json.MarshalIndent(manifest, "", "  "); err != nil {
		return Result{}, err
	}
	if err := replaceFolder(forkDir, files); err != nil {
		return Result{}, err
	}
	if err := wanted.write(m.Root, m.current); err != nil {
		return Result{}, err
	}
	if m.manifest != nil && m.Engine.Dir != forkDir {
		if err := m.removeFork(); err != nil {
			return Result{}, err
		}
	}
	result.Changed = true
	return result, m.revendor(ctx)
}

// Undo takes the fork out of the module that covers dir.
func Undo(ctx context.Context, dir string, force bool) (Result, error) {
	m, err := open(ctx, dir, force)
	if err != nil || m.manifest == nil {
		return Result{}, err
	}
	if err := m.checkVendor(ctx); err != nil {
		return Result{}, err
	}
	if err := m.stock.write(m.Root, m.current); err != nil {
		return Result{}, err
	}
	if err := m.removeFork(); err != nil {
		return Result{}, err
	}
	return Result{Dir: m.Engine.Dir, Engine: m.manifest.Engine, Changed: true}, m.revendor(ctx)
}

// destination settles where the fork goes, and makes sure that nothing of the
// user's is there.
func (m *module) destination(dir string, force bool) (string, error) {
	switch {
	case dir == "" && m.manifest != nil:
		return m.Engine.Dir, nil
	case dir == "":
		dir = filepath.Join(m.Root, filepath.FromSlash(DefaultDir))
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if m.manifest != nil && strings.HasPrefix(dir, m.Engine.Dir+string(filepath.Separator)) {
		return "", fmt.Errorf("%s is inside the fork itself; choose another folder", dir)
	}
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(entries) == 0 {
		return dir, nil
	}
	switch manifest, err := fork.ReadManifest(dir); {
	case err != nil:
		return "", err
	case manifest == nil:
		return "", fmt.Errorf("%s holds files that ebipilot did not write; choose another folder with --dir", dir)
	case !force:
		return dir, checkUnedited(dir, manifest)
	}
	return dir, nil
}

// forkFiles returns the whole fork for a project that has none.
func forkFiles(ctx context.Context, p *project.Project) (fork.Files, error) {
	if err := p.CheckEngine(); err != nil {
		return nil, err
	}
	patches, err := p.Patches(ctx)
	if err != nil {
		return nil, err
	}
	engine, changes, err := p.Fit(ctx, patches)
	if err != nil {
		return nil, err
	}
	files, err := fork.Read(engine)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, changes)
	files[noticeName] = fmt.Appendf(nil, "# Ebitengine %s, patched by ebipilot\n\n"+
		"`ebipilot patch` wrote this folder, and `ebipilot patch --undo` removes it. Commit it; do not edit it.\n"+
		"The licence and notices are the engine's own. Its tests are left out, and these files are changed or added:\n\n- %s\n",
		p.Engine.Version, strings.Join(slices.Sorted(maps.Keys(changes)), "\n- "))
	// A pattern of the game's, such as "debug" or "*.png", must not keep part of the fork out of git.
	files[".gitignore"] = []byte("!*\n")
	if !p.Agent.Required() {
		agent, err := fork.Agent()
		if err != nil {
			return nil, err
		}
		maps.Copy(files, agent.Under(fork.AgentDir))
	}
	return files, nil
}

// contentsHash covers the Go files alone and ignores line ends, which git may convert.
func contentsHash(files fork.Files) string {
	code := fork.Files{}
	for name, data := range files {
		if strings.HasSuffix(name, ".go") {
			code[name] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
	}
	return code.Hash()
}

func checkUnedited(dir string, m *fork.Manifest) error {
	files, err := fork.Read(os.DirFS(dir))
	if err == nil && contentsHash(files) != m.Contents {
		err = fmt.Errorf("the fork in %s has been edited since ebipilot wrote it; save the edits elsewhere, then add --force", dir)
	}
	return err
}

// replaceFolder writes files beside dir and then swaps them in.
func replaceFolder(dir string, files fork.Files) error {
	draft := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".ebipilot-draft")
	old := draft + "-old"
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(old)); err != nil {
		return err
	}
	err := files.Write(draft)
	if err == nil {
		if err = os.Rename(dir, old); err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(draft, dir)
		}
	}
	if err != nil {
		_ = os.Rename(old, dir) // If it was moved at all.
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.RemoveAll(old)
}

// removeFork deletes the fork, and the folders of the module that it leaves empty.
func (m *module) removeFork() error {
	if err := os.RemoveAll(m.Engine.Dir); err != nil {
		return err
	}
	dir := filepath.Dir(m.Engine.Dir)
	for strings.HasPrefix(dir, m.Root+string(filepath.Separator)) && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
	return nil
}
