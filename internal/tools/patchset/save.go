package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// save writes every open fork back to the patches folder, and regenerates ebiten.patch.
func save() error {
	if err := saveOpenForks(); err != nil {
		return err
	}
	sets, err := fork.Sets(os.DirFS(patchesDir))
	if err != nil {
		return err
	}
	// An open fork that kept the old text of a shared file would undo the edit on the next save.
	for _, set := range sets {
		if !exists(forkDir(set)) {
			continue
		}
		if err := set.Added.Write(forkDir(set)); err != nil {
			return err
		}
	}
	patch, err := wholePatch(sets[len(sets)-1])
	if err != nil {
		return err
	}
	return disk.WriteAtomic("ebiten.patch", patch, 0o644)
}

func forkDir(set *fork.Set) string { return filepath.Join(forksDir, set.Minor) }

func saveOpenForks() error {
	sets, err := fork.Sets(os.DirFS(patchesDir))
	if err != nil {
		return err
	}
	// Minors share added files, so the edits to those are written only once all forks agree.
	edited := fork.Files{}
	for _, set := range sets {
		if !exists(forkDir(set)) {
			continue
		}
		if err := saveHooks(set); err != nil {
			return err
		}
		if err := collectEdits(set, edited); err != nil {
			return err
		}
		if err := removeDeleted(set); err != nil {
			return err
		}
	}
	return edited.Write(patchesDir)
}

func saveHooks(set *fork.Set) error {
	hooks, err := diffOfEdits(forkDir(set))
	if err != nil {
		return err
	}
	return disk.WriteAtomic(filepath.Join(patchesDir, set.Minor, "hooks.patch"), hooks, 0o644)
}

// collectEdits puts in edited the added files that are new or changed in a set's fork, by
// their paths in the patches folder. A new file goes to the minor's own layer.
func collectEdits(set *fork.Set, edited fork.Files) error {
	names, err := untrackedFiles(forkDir(set))
	if err != nil {
		return err
	}
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(forkDir(set), name))
		if err != nil {
			return err
		}
		if bytes.Equal(data, set.Added[name]) {
			continue
		}
		layer, known := set.Layer[name]
		if !known {
			layer = set.OwnLayer()
		}
		target := path.Join(layer, name)
		if other, ok := edited[target]; ok && !bytes.Equal(other, data) {
			return fmt.Errorf("%s is shared, and two forks have edited it differently", name)
		}
		edited[target] = data
	}
	return nil
}

// removeDeleted removes the files of a minor's own layer that its fork no longer has.
// A shared file stays, as another minor may need it.
func removeDeleted(set *fork.Set) error {
	for name, layer := range set.Layer {
		if layer != set.OwnLayer() {
			continue
		}
		if _, err := os.Stat(filepath.Join(forkDir(set), name)); !errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err := os.Remove(filepath.Join(patchesDir, layer, name)); err != nil {
			return err
		}
	}
	return nil
}
