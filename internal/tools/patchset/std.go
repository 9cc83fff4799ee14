package main

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
)

// writePatchedRoot makes dir a GOROOT: a copy of the standard library with the overlay
// applied, and links to the rest of the toolchain.
func writePatchedRoot(dir string) error {
	out, err := gocmd.Go{}.Run(context.Background(), "env", "GOROOT")
	if err != nil {
		return err
	}
	root := strings.TrimSpace(string(out))
	src := os.DirFS(filepath.Join(root, "src"))
	changes, err := overlay.Changes(src)
	if err != nil {
		return err
	}
	files, err := readLibrary(src)
	if err != nil {
		return err
	}
	maps.Copy(files, changes)
	if err := files.Write(filepath.Join(dir, "src")); err != nil {
		return err
	}
	for _, name := range []string{"pkg", "lib", "go.env", "VERSION"} {
		if err := os.Symlink(filepath.Join(root, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

// readLibrary reads a GOROOT's src folder, without its commands and its tests.
func readLibrary(src fs.FS) (fork.Files, error) {
	files := fork.Files{}
	err := fs.WalkDir(src, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && (name == "cmd" || entry.Name() == "testdata") {
			return fs.SkipDir
		}
		if entry.IsDir() || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		files[name], err = fs.ReadFile(src, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}
