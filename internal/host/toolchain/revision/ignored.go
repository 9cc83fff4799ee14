package revision

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
)

// addIgnored gives the tree each of the working tree's ignored files that it lacks.
func (t *Tree) addIgnored(ctx context.Context) error {
	ignored, err := t.repository.list(ctx, nil, "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	cacheRoot, err := cache.Root()
	if err != nil {
		return err
	}
	root := t.repository.Root
	add := func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (isNoPartOfAGame(entry.Name()) || path == cacheRoot):
			return fs.SkipDir
		case entry.IsDir():
			return ctx.Err()
		}
		return addFile(filepath.Join(t.Dir, strings.TrimPrefix(path, root)), path, entry.Type())
	}
	for _, path := range ignored {
		if err := filepath.WalkDir(filepath.Join(root, path), add); err != nil {
			return err
		}
	}
	return nil
}

// isNoPartOfAGame is true of the names of folders that may be large, and that tools keep for themselves.
func isNoPartOfAGame(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "ebipilot-") || name == "node_modules"
}

// addFile makes a file like source, unless there is one. go:embed takes no symbolic link in place of a file.
func addFile(path, source string, kind fs.FileMode) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	switch {
	case kind&fs.ModeSymlink != 0:
		target, err := os.Readlink(source)
		if err != nil {
			return err
		}
		return os.Symlink(target, path)
	case !kind.IsRegular() || os.Link(source, path) == nil:
		return nil
	}
	return copyFile(path, source)
}

func copyFile(path, source string) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer func() { _ = from.Close() }()
	to, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}
