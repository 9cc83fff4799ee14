package main

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/overlay"
)

// patchedRoot makes dir a copy of the toolchain's source, patched, with links to the rest of it.
func patchedRoot(dir string) error {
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
	err = fs.WalkDir(src, ".", func(name string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case d.IsDir() && (name == "cmd" || d.Name() == "testdata"):
			return fs.SkipDir
		case !d.IsDir() && changes[name] == nil && !strings.HasSuffix(name, "_test.go"):
			changes[name], err = fs.ReadFile(src, name)
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := changes.Write(filepath.Join(dir, "src")); err != nil {
		return err
	}
	for _, name := range []string{"pkg", "lib", "go.env", "VERSION"} {
		if err := os.Symlink(filepath.Join(root, name), filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}
