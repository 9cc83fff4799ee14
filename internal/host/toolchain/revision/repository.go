// Package revision reads other revisions of a game from its Git repository. It writes nothing there:
// no checkout, stash, worktree or index.
package revision

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Repository is a working tree.
type Repository struct {
	// Root has no symbolic link in it.
	Root string
}

// Commit is one revision.
type Commit struct {
	Hash    string
	Subject string
}

// Short returns the start of the hash.
func (c Commit) Short() string {
	const length = 7
	return c.Hash[:min(len(c.Hash), length)]
}

// Open returns the repository that holds a folder.
func Open(ctx context.Context, dir string) (Repository, error) {
	out, err := Repository{Root: dir}.git(ctx, nil, "rev-parse", "--show-toplevel")
	if err != nil {
		return Repository{}, fmt.Errorf("cannot find the Git repository of %s: %w", dir, err)
	}
	root, err := filepath.EvalSymlinks(strings.TrimSuffix(out, "\n"))
	return Repository{Root: root}, err
}

// Resolve returns the commit that a name such as "main" or "HEAD~2" stands for.
func (r Repository) Resolve(ctx context.Context, name string) (Commit, error) {
	hash, err := r.git(ctx, nil, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if ctx.Err() != nil {
		return Commit{}, ctx.Err()
	}
	if err != nil {
		return Commit{}, fmt.Errorf("%s has no revision %q%s", r.Root, name, r.hint(ctx, name))
	}
	commits, err := r.log(ctx, "-1", strings.TrimSpace(hash))
	if err != nil {
		return Commit{}, err
	}
	return commits[0], nil
}

// hint says what may be wrong with a name that stands for no commit. Both causes are usual in CI.
func (r Repository) hint(ctx context.Context, name string) string {
	if _, err := r.git(ctx, nil, "rev-parse", "--verify", "--quiet", "refs/remotes/origin/"+name); err == nil {
		return fmt.Sprintf("; did you mean %q?", "origin/"+name)
	}
	if shallow, _ := r.git(ctx, nil, "rev-parse", "--is-shallow-repository"); shallow == "true\n" {
		return `; it is a shallow clone, so fetch more of it, as with "fetch-depth: 0" in GitHub Actions`
	}
	return ""
}

// Since returns the commits that HEAD has and base lacks, oldest first. A merge stands for its whole branch.
func (r Repository) Since(ctx context.Context, base Commit) ([]Commit, error) {
	return r.log(ctx, "--first-parent", "--reverse", base.Hash+"..HEAD")
}

func (r Repository) log(ctx context.Context, args ...string) ([]Commit, error) {
	command := slices.Concat([]string{"log", "--no-show-signature", "--format=%H %s"}, args, []string{"--"})
	out, err := r.git(ctx, nil, command...)
	var commits []Commit
	for line := range strings.Lines(out) {
		hash, subject, _ := strings.Cut(strings.TrimSpace(line), " ")
		commits = append(commits, Commit{Hash: hash, Subject: subject})
	}
	return commits, err
}

// list runs "git ls-files" with some flags, and returns its entries.
func (r Repository) list(ctx context.Context, env []string, args ...string) ([]string, error) {
	out, err := r.git(ctx, env, append([]string{"ls-files", "-z"}, args...)...)
	return strings.FieldsFunc(out, func(c rune) bool { return c == 0 }), err
}

// git returns the command's standard output. The error of a failed run is what the command printed.
func (r Repository) git(ctx context.Context, env []string, args ...string) (string, error) {
	// A split index would keep a part of a private one in the repository.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.splitIndex=false"}, args...)...)
	cmd.Dir = r.Root
	cmd.Env = append(cmd.Environ(), env...)
	out, err := cmd.Output()
	var failed *exec.ExitError
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("the git command is not on PATH")
	case errors.As(err, &failed) && len(failed.Stderr) > 0:
		return "", errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	return string(out), err
}
