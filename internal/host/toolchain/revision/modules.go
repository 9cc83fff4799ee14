package revision

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// anchorModules rewrites each path in a go.mod or a go.work that leads out of the tree, such as
// ../engine, so that it leads where it does from the working tree.
func (t *Tree) anchorModules() error {
	return filepath.WalkDir(t.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || entry.Name() != "go.mod" && entry.Name() != "go.work" {
			return err
		}
		return t.anchor(path)
	})
}

func (t *Tree) anchor(file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	syntax, paths := folderPaths(file, text)
	folder := strings.TrimPrefix(filepath.Dir(file), t.Dir)
	isChanged := false
	for _, path := range paths {
		fromRoot := filepath.Join(".", folder, *path)
		if !modfile.IsDirectoryPath(*path) || filepath.IsAbs(*path) || filepath.IsLocal(fromRoot) {
			continue
		}
		*path = modfile.AutoQuote(filepath.ToSlash(filepath.Join(t.repository.Root, fromRoot)))
		isChanged = true
	}
	if !isChanged {
		return nil
	}
	// The file may be a hard link to the user's, so it must be replaced and not written to.
	return disk.WriteAtomic(file, modfile.Format(syntax), 0o644)
}

// folderPaths returns the last word of each "replace" and "use", which is where a folder's path is.
// It returns none for a faulty file, which the go command reports if the game needs it.
func folderPaths(file string, text []byte) (*modfile.FileSyntax, []*string) {
	var syntax *modfile.FileSyntax
	var lines []*modfile.Line
	var replaced []*modfile.Replace
	if work, err := modfile.ParseWork(file, text, nil); err == nil && filepath.Base(file) == "go.work" {
		syntax = work.Syntax
		replaced = work.Replace
		for _, use := range work.Use {
			lines = append(lines, use.Syntax)
		}
	} else if mod, err := modfile.Parse(file, text, nil); err == nil {
		syntax = mod.Syntax
		replaced = mod.Replace
	}
	for _, replace := range replaced {
		lines = append(lines, replace.Syntax)
	}
	var paths []*string
	for _, line := range lines {
		paths = append(paths, &line.Token[len(line.Token)-1])
	}
	return syntax, paths
}
