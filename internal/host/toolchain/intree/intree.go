// Package intree keeps the fork inside a game's own module, where a plain
// go build finds it, and takes it out again.
package intree

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// DefaultDir is where the fork goes, from the module's root.
const DefaultDir = "third_party/ebiten"

// Result says what Patch or Undo did.
type Result struct {
	Dir     string `json:"dir,omitempty"`
	Engine  string `json:"engine,omitempty"`
	Changed bool   `json:"changed"`
}

// module is a game's module, as it is and as it would be without a fork.
type module struct {
	*project.Project
	// current is go.mod and go.sum as they are.
	current modFiles
	// unpatched is go.mod and go.sum as they would be without the fork.
	unpatched modFiles
	// manifest describes the fork in Engine.Dir. It is nil if the module has no fork.
	manifest *fork.Manifest
}

// open reads the module that covers dir. Unless force is set, it refuses one whose fork has been edited.
func open(ctx context.Context, dir string, force bool) (*module, error) {
	p, err := project.Inspect(ctx, dir)
	if err != nil {
		return nil, err
	}
	current, err := readModFiles(p.Root)
	if err != nil {
		return nil, err
	}
	manifest, err := p.Patched()
	if err != nil {
		return nil, err
	}
	m := &module{Project: p, current: current, unpatched: current, manifest: manifest}
	if manifest == nil {
		return m, nil
	}
	if !force {
		if err := checkUnedited(p.Engine.Dir, manifest); err != nil {
			return nil, err
		}
	}
	m.unpatched, err = current.withoutFork(manifest, m.relative(p.Engine.Dir))
	if err != nil {
		return nil, err
	}
	return m, nil
}

// relative returns dir as go.mod names it.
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
	forkDir, err = m.destination(forkDir, force)
	if err != nil {
		return Result{}, err
	}
	change, err := m.prepare(ctx, forkDir)
	if err != nil {
		return Result{}, err
	}
	result := Result{Dir: forkDir, Engine: change.manifest.Engine}
	if m.alreadyHas(change) {
		return result, nil
	}
	if err := m.checkNothingIsLost(ctx, force, forkDir); err != nil {
		return Result{}, err
	}
	// This is the last point at which a Ctrl-C stops the work. A later one waits for the rest.
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if err := m.apply(change); err != nil {
		return Result{}, err
	}
	result.Changed = true
	return result, m.revendor(ctx)
}

// checkNothingIsLost returns an error if the user has files in a folder that is about to be replaced
// or removed: the vendor folder, the module's fork, or dir. force gives up those in a fork.
func (m *module) checkNothingIsLost(ctx context.Context, force bool, dir string) error {
	if force {
		return m.checkVendor(ctx)
	}
	forks := []string{dir}
	if m.manifest != nil && m.Engine.Dir != dir {
		forks = append(forks, m.Engine.Dir)
	}
	for _, forkDir := range forks {
		if err := m.checkNoUserFiles(ctx, forkDir); err != nil {
			return err
		}
	}
	return m.checkVendor(ctx)
}

// forkChange is all that Patch writes.
type forkChange struct {
	dir string
	// files is the fork's files, with its manifest among them.
	files    fork.Files
	manifest fork.Manifest
	// goMod is the module's go.mod, pointing at dir.
	goMod string
}

// prepare works out how to give the module a fork in dir. It changes nothing.
func (m *module) prepare(ctx context.Context, dir string) (forkChange, error) {
	unpatched, err := m.WithGoMod([]byte(m.unpatched.goMod))
	if err != nil {
		return forkChange{}, err
	}
	files, err := forkFiles(ctx, unpatched)
	if err != nil {
		return forkChange{}, err
	}
	withAgent := !unpatched.Agent.Required()
	goMod, err := addFork(m.unpatched.goMod, m.relative(dir), withAgent)
	if err != nil {
		return forkChange{}, err
	}
	manifest := fork.Manifest{
		Version:    fork.ManifestVersion,
		Release:    protocol.Release,
		Engine:     unpatched.Engine.Version,
		Contents:   contentsHash(files),
		OtherFiles: otherHashes(files),
		GoMod:      m.unpatched.goMod,
		GoSum:      m.unpatched.goSum,
	}
	files[fork.ManifestName], err = json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return forkChange{}, err
	}
	return forkChange{dir: dir, files: files, manifest: manifest, goMod: goMod}, nil
}

// alreadyHas reports whether the module uses the very fork that a change would write.
func (m *module) alreadyHas(change forkChange) bool {
	if m.manifest == nil || m.Engine.Dir != change.dir || !m.Agent.Required() {
		return false
	}
	return m.manifest.Engine == change.manifest.Engine && checkUnedited(change.dir, &change.manifest) == nil
}

// apply writes a change, and removes the module's earlier fork if that was in another folder.
func (m *module) apply(change forkChange) error {
	newFolder := m.Engine.Dir != change.dir
	if err := m.writeFork(change); err != nil {
		if newFolder {
			_ = m.removeFork(change.dir) // Nothing points at it, and the first error is the one to report.
		}
		return err
	}
	if m.manifest != nil && newFolder {
		return m.removeFork(m.Engine.Dir)
	}
	return nil
}

// writeFork writes the folder before go.mod, so that go.mod never points at a fork that is not there.
func (m *module) writeFork(change forkChange) error {
	if err := replaceFolder(change.dir, change.files); err != nil {
		return err
	}
	wanted := modFiles{goMod: change.goMod, goSum: m.current.goSum}
	return wanted.write(m.Root, m.current)
}

// Undo takes the fork out of the module that covers dir. force lets it remove a fork that has been edited.
func Undo(ctx context.Context, dir string, force bool) (Result, error) {
	m, err := open(ctx, dir, force)
	if err != nil {
		return Result{}, err
	}
	if m.manifest == nil {
		return Result{}, nil
	}
	if err := m.checkNothingIsLost(ctx, force, m.Engine.Dir); err != nil {
		return Result{}, err
	}
	if err := m.unpatched.write(m.Root, m.current); err != nil {
		return Result{}, err
	}
	if err := m.removeFork(m.Engine.Dir); err != nil {
		return Result{}, err
	}
	result := Result{Dir: m.Engine.Dir, Engine: m.manifest.Engine, Changed: true}
	return result, m.revendor(ctx)
}
