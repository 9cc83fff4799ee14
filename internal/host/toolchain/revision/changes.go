package revision

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// Changes is how the working tree's Go code differs from a tree's, apart from tests.
type Changes struct {
	// Declarations has those that are new or changed, by file and line.
	Declarations []Declaration
	// Renamed has the names of the types and functions that only one side has in some package.
	Renamed []string
}

// fileChange is one file that differs. Its paths are from the root, and one is empty if that side lacks the file.
type fileChange struct {
	oldPath, newPath string
	// added has the new file's lines that are new or changed, and cuts those after which lines were only removed.
	added, cuts []int
	isUntracked bool
}

// Changes compares the working tree with the tree.
func (t *Tree) Changes(ctx context.Context) (Changes, error) {
	files, err := t.changedFiles(ctx)
	if err != nil {
		return Changes{}, err
	}
	var changes Changes
	// oneSided counts each name that the new side declares up, and each that the old side does down.
	oneSided := map[qualifiedName]int{}
	for _, file := range files {
		before, beforeErr := readSource(t.Dir, file.oldPath)
		after, afterErr := readSource(t.repository.Root, file.newPath)
		if err := errors.Join(beforeErr, afterErr); err != nil {
			return Changes{}, err
		}
		for _, name := range before.names() {
			oneSided[name]--
		}
		for _, name := range after.names() {
			oneSided[name]++
		}
		changes.Declarations = append(changes.Declarations, after.changed(file)...)
	}
	for name, count := range oneSided {
		if count != 0 {
			changes.Renamed = append(changes.Renamed, name.name)
		}
	}
	slices.Sort(changes.Renamed)
	changes.Renamed = slices.Compact(changes.Renamed)
	return changes, nil
}

func (t *Tree) changedFiles(ctx context.Context) ([]fileChange, error) {
	pathspec := []string{"--", "*.go", ":!*_test.go", ":!vendor/"}
	// Unlike "git diff", this never writes the index.
	diff := []string{"diff-index", "--unified=0", "--find-renames", "--text", t.Commit.Hash}
	patch, err := t.repository.git(ctx, nil, append(diff, pathspec...)...)
	if err != nil {
		return nil, err
	}
	parsed, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err != nil {
		return nil, err
	}
	var files []fileChange
	for _, file := range parsed {
		files = append(files, fileChangeOf(file))
	}
	untracked, err := t.repository.list(ctx, nil, append([]string{"--others", "--exclude-standard"}, pathspec...)...)
	for _, path := range untracked {
		files = append(files, fileChange{newPath: path, isUntracked: true})
	}
	slices.SortFunc(files, func(a, b fileChange) int { return strings.Compare(a.newPath, b.newPath) })
	return files, err
}

func fileChangeOf(file *gitdiff.File) fileChange {
	change := fileChange{oldPath: file.OldName, newPath: file.NewName}
	for _, fragment := range file.TextFragments {
		first := int(fragment.NewPosition)
		if fragment.NewLines == 0 {
			change.cuts = append(change.cuts, first)
		}
		for i := range int(fragment.NewLines) {
			change.added = append(change.added, first+i)
		}
	}
	return change
}

// readSource returns nil for an empty path, or a link that leads nowhere.
func readSource(root, path string) (*source, error) {
	if path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(filepath.Join(root, path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return parseSource(path, text), err
}
