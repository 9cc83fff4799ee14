package e2e

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	return string(must(os.ReadFile(path))(t))
}

func writeFile(t testing.TB, path, text string) {
	t.Helper()
	noError(t, os.WriteFile(path, []byte(text), 0o600))
}

// copyDir returns a copy of a folder that the test may change.
func copyDir(t testing.TB, dir string) string {
	t.Helper()
	copied := t.TempDir()
	noError(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// shortTempDir returns a temporary folder whose path leaves room for a socket's name, which t.TempDir may not.
func shortTempDir(t testing.TB) string {
	t.Helper()
	dir := must(os.MkdirTemp("", "ep"))(t)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// readTree returns everything under a folder. Each folder in it is listed as a file with no contents.
func readTree(root string) (fork.Files, error) {
	files := fork.Files{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			files[name] = nil
			return nil
		}
		files[name], err = os.ReadFile(filepath.Join(root, name))
		return err
	})
	return files, err
}

// checkNoFiles returns an error if any of the folders has something in it.
func checkNoFiles(dirs ...string) error {
	for _, dir := range dirs {
		left, err := filepath.Glob(filepath.Join(dir, "*"))
		if err != nil {
			return err
		}
		if len(left) > 0 {
			return fmt.Errorf("left behind: %v", left)
		}
	}
	return nil
}
