package intree

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// destination returns the folder for the fork, given the one that the user asked for or "".
// It makes sure that nothing of the user's is there.
func (m *module) destination(requested string, force bool) (string, error) {
	if requested == "" && m.manifest != nil {
		return m.Engine.Dir, nil
	}
	if requested == "" {
		requested = filepath.Join(m.Root, filepath.FromSlash(DefaultDir))
	}
	dir, err := filepath.Abs(requested)
	if err != nil {
		return "", err
	}
	if m.manifest != nil && isInside(dir, m.Engine.Dir) {
		return "", fmt.Errorf("%s is inside the fork itself; choose another folder", dir)
	}
	if isEmptyOrMissing(dir) {
		return dir, nil
	}
	manifest, err := fork.ReadManifest(dir)
	if err != nil {
		return "", err
	}
	if manifest == nil {
		return "", fmt.Errorf("%s holds files that ebipilot did not write; choose another folder with --dir", dir)
	}
	if force {
		return dir, nil
	}
	return dir, checkUnedited(dir, manifest)
}

func isInside(path, dir string) bool {
	return strings.HasPrefix(path, dir+string(filepath.Separator))
}

func isEmptyOrMissing(dir string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	return len(entries) == 0
}

// replaceFolder writes files beside dir and then swaps them in, so that a failure leaves dir as it was.
func replaceFolder(dir string, files fork.Files) error {
	draft := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".ebipilot-draft")
	backup := draft + "-old"
	// A run that was killed may have left either.
	if err := errors.Join(disk.RemoveAll(draft), disk.RemoveAll(backup)); err != nil {
		return err
	}
	if err := files.Write(draft); err != nil {
		return errors.Join(err, disk.RemoveAll(draft))
	}
	if err := disk.Rename(dir, backup); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return errors.Join(err, disk.RemoveAll(draft))
	}
	if err := disk.Rename(draft, dir); err != nil {
		_ = disk.Rename(backup, dir) // There is no backup if dir did not exist.
		return errors.Join(err, disk.RemoveAll(draft))
	}
	return disk.RemoveAll(backup)
}

// removeFork deletes a fork, and the folders of the module that it leaves empty.
func (m *module) removeFork(dir string) error {
	if err := disk.RemoveAll(dir); err != nil {
		return err
	}
	for parent := filepath.Dir(dir); isInside(parent, m.Root); parent = filepath.Dir(parent) {
		if err := os.Remove(parent); err != nil {
			break // The folder is not empty.
		}
	}
	return nil
}
