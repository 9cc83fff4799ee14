// Package intree keeps the fork inside a game's own module, where a plain
// go build finds it, and takes it out again.
package intree

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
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
		Version: fork.ManifestVersion, Release: protocol.Release, Engine: result.Engine,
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
	// From here on, a Ctrl-C waits for the rest.
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err = replaceFolder(forkDir, files); err == nil {
		err = wanted.write(m.Root, m.current)
	}
	if err != nil {
		if m.Engine.Dir != forkDir {
			_ = m.removeFork(forkDir) // Nothing points at it.
		}
		return Result{}, err
	}
	if m.manifest != nil && m.Engine.Dir != forkDir {
		if err := m.removeFork(m.Engine.Dir); err != nil {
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
	if err := m.removeFork(m.Engine.Dir); err != nil {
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
