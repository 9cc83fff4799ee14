package process

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// copyFolder differs from os.CopyFS in keeping permissions and files' times, in passing over
// sockets and pipes, and in taking names that are not UTF-8.
func copyFolder(to, from string) error {
	entries, err := os.ReadDir(from)
	if err != nil {
		return err
	}
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(to, info.Mode().Perm()|0o700); err != nil {
		return err
	}
	for _, entry := range entries {
		err := copyEntry(filepath.Join(to, entry.Name()), filepath.Join(from, entry.Name()))
		// A running game may be finishing a copy of its own in a layer, under a passing name.
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func copyEntry(to, from string) error {
	info, err := os.Lstat(from)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return copyFolder(to, from)
	case info.Mode().Type() == fs.ModeSymlink:
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	case info.Mode().IsRegular():
		return copyFile(to, from, info)
	default:
		return nil
	}
}

func copyFile(to, from string, info fs.FileInfo) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = source.Close() }()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = target.ReadFrom(source)
	if err := errors.Join(err, target.Chmod(info.Mode().Perm()), target.Close()); err != nil {
		return err
	}
	// A game may pick its newest save by its time.
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}
