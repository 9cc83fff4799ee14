package watch

import (
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// RealPath returns a path as a [Change] would have it: absolute, and with its links resolved. It need not exist.
func RealPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(RealPath(parent), filepath.Base(path))
}

// Names returns the paths of changes for a person: from the current folder, if they are below it.
func Names(changes []Change) []string {
	here := RealPath(".")
	names := []string{}
	for _, c := range changes {
		name := c.Path
		if disk.IsWithin(name, here) {
			name, _ = filepath.Rel(here, name) // IsWithin has done the same.
		}
		names = append(names, name)
	}
	return names
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Files is a set of files, which need not exist. The zero value is empty.
type Files struct {
	// paths has each file and the folders above it, since a folder that is moved away gives no event for its files.
	paths map[string]bool
}

// Add adds a file, and returns its real path.
func (f *Files) Add(path string) string {
	if f.paths == nil {
		f.paths = map[string]bool{}
	}
	file := RealPath(path)
	for path = file; !f.paths[path]; path = filepath.Dir(path) {
		f.paths[path] = true
	}
	return file
}

// Has reports whether a change is to one of the files, or has taken one away.
func (f *Files) Has(c Change) bool { return f.paths[c.Path] }
