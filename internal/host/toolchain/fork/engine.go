package fork

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// Walk visits the files of an engine that a fork keeps: all but its tests and its
// hidden files, of which .gitignore would hide parts of a committed fork. Licences
// and notices stay, and so do the examples, whose resources games import.
func Walk(engine fs.FS, visit func(name string, entry fs.DirEntry) error) error {
	return fs.WalkDir(engine, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		leftOut := isLeftOut(entry.Name())
		if leftOut && entry.IsDir() {
			return fs.SkipDir
		}
		if leftOut || entry.IsDir() {
			return nil
		}
		return visit(name, entry)
	})
}

// isLeftOut reports whether a fork goes without the file or folder of this base name.
func isLeftOut(base string) bool {
	return strings.HasPrefix(base, ".") || base == "testdata" || strings.HasSuffix(base, "_test.go")
}

// Keeps reports whether Walk would visit the file at this slash-separated path.
func Keeps(name string) bool { return !slices.ContainsFunc(strings.Split(name, "/"), isLeftOut) }

// Read returns the files of an engine that Walk visits. After an error, it returns
// the files that it had read by then, in a map that is never nil.
func Read(engine fs.FS) (Files, error) {
	files := Files{}
	err := Walk(engine, func(name string, _ fs.DirEntry) error {
		data, err := fs.ReadFile(engine, name)
		if err != nil {
			return err
		}
		files[name] = data
		return nil
	})
	return files, err
}

// Copy writes an engine with changes made to it into dir.
func Copy(dir string, engine fs.FS, changes Files) error {
	files, err := Read(engine)
	if err != nil {
		return err
	}
	maps.Copy(files, changes)
	return files.Write(dir)
}
