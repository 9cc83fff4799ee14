package assets

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxEntries is how many files and folders of one tree are looked at.
const maxEntries = 20_000

// Files returns the paths of a tree's files that have one of some extensions, which are in lower
// case. It leaves out hidden folders and what cannot be read.
func Files(tree fs.FS, extensions []string) []string {
	var names []string
	entries := 0
	_ = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		entries++
		switch {
		case entries > maxEntries:
			return fs.SkipAll
		case err != nil:
			return fs.SkipDir
		case entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.Type().IsRegular() && slices.Contains(extensions, strings.ToLower(path.Ext(name))):
			names = append(names, name)
		}
		return nil
	})
	return names
}
