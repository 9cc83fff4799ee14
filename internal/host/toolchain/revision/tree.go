package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
)

// submoduleMode is the mode of an index entry that is another repository's commit.
const submoduleMode = "160000"

// Tree is a commit's files, in a folder of the cache. It must be closed.
type Tree struct {
	Commit Commit
	Dir    string

	repository Repository
	giveBack   func()
}

// CheckOut writes a commit's files, as Git would check them out, with those of its submodules.
// It adds the working tree's ignored files, such as generated assets, which no commit has.
func (r Repository) CheckOut(ctx context.Context, commit Commit) (*Tree, error) {
	borrowed, giveBack, err := cache.Borrow(ctx, cache.Tree, r.Root)
	if err != nil {
		return nil, err
	}
	// The folder keeps its name, which a program that is built in it gets too.
	dir := filepath.Join(borrowed, "files", filepath.Base(r.Root))
	t := &Tree{Commit: commit, Dir: dir, repository: r, giveBack: giveBack}
	err = r.writeFiles(ctx, commit.Hash, t.Dir, filepath.Join(borrowed, "index"))
	if err == nil {
		err = t.addIgnored(ctx)
	}
	if err == nil {
		err = t.anchorModules()
	}
	if err != nil {
		t.Close()
		return nil, fmt.Errorf("cannot copy the revision %s: %w", commit.Short(), err)
	}
	return t, nil
}

// Close removes the files.
func (t *Tree) Close() { t.giveBack() }

// PathOf returns the tree's counterpart of an absolute path. ok is false if the path is outside the
// working tree, and it is then returned as it is.
func (t *Tree) PathOf(path string) (counterpart string, ok bool) {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path, false
	}
	relative, err := filepath.Rel(t.repository.Root, real)
	if err != nil || !filepath.IsLocal(relative) {
		return path, false
	}
	return filepath.Join(t.Dir, relative), true
}

// writeFiles goes through an index of its own, in the file index. Unlike "git archive", that leaves out nothing.
func (r Repository) writeFiles(ctx context.Context, hash, dir, index string) error {
	env := []string{"GIT_INDEX_FILE=" + index}
	if _, err := r.git(ctx, env, "read-tree", hash); err != nil {
		return err
	}
	if _, err := r.git(ctx, env, "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
		return err
	}
	entries, err := r.list(ctx, env, "--stage")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		// An entry is "MODE HASH STAGE\tPATH".
		about, path, _ := strings.Cut(entry, "\t")
		fields := strings.Fields(about)
		submodule := Repository{Root: filepath.Join(r.Root, path)}
		if fields[0] != submoduleMode || !submodule.isCheckedOut() {
			continue
		}
		if err := submodule.writeFiles(ctx, fields[1], filepath.Join(dir, path), index); err != nil {
			return fmt.Errorf("the submodule %s: %w", path, err)
		}
	}
	return nil
}

func (r Repository) isCheckedOut() bool {
	_, err := os.Stat(filepath.Join(r.Root, ".git"))
	return !errors.Is(err, os.ErrNotExist)
}
