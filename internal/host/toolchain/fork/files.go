package fork

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Files maps slash-separated paths to contents.
type Files map[string][]byte

// Under returns the files moved into a folder.
func (f Files) Under(dir string) Files {
	moved := Files{}
	for name, data := range f {
		moved[path.Join(dir, name)] = data
	}
	return moved
}

// Hash returns a short digest of the files' names and contents. Manifests store it,
// so the way it is made must not change.
func (f Files) Hash() string {
	digest := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		digest.Write(fmt.Appendf(nil, "%s %d\n", name, len(f[name])))
		digest.Write(f[name])
	}
	return hex.EncodeToString(digest.Sum(nil)[:8])
}

// Write puts the files under dir.
func (f Files) Write(dir string) error {
	for name, data := range f {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// ReadAll reads every file of fsys. Unlike Read, it leaves none out.
func ReadAll(fsys fs.FS) (Files, error) { return readTree(fsys, ".") }

// readTree reads every file under root, by its path from root.
func readTree(fsys fs.FS, root string) (Files, error) {
	tree, err := fs.Sub(fsys, root)
	if err != nil {
		return nil, err
	}
	files := Files{}
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		files[name], err = fs.ReadFile(tree, name)
		return err
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}
