// Command patchset turns a patch set into an engine checkout to edit, and back.
// The Makefile runs it from the repository's root.
//
//	patchset open MINOR [DIR]   write DIR/MINOR, in .fork by default: the stock engine as a git commit, with the set on top
//	patchset save               write every open fork back to patches/, and regenerate ebiten.patch
//	patchset std DIR            make DIR a GOROOT with the standard library's patch applied, for the linter
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

const (
	patchesDir = "patches"
	forksDir   = ".fork"
)

func main() {
	err := errors.New("usage: patchset open MINOR [DIR] | patchset save | patchset std DIR")
	switch args := os.Args[1:]; {
	case (len(args) == 2 || len(args) == 3) && args[0] == "open":
		err = open(args[1], append(args, forksDir)[2])
	case len(args) == 1 && args[0] == "save":
		err = save()
	case len(args) == 2 && args[0] == "std":
		err = patchedRoot(args[1])
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "patchset:", err)
		os.Exit(1)
	}
}

func open(minor, parent string) error {
	set, err := fork.For(os.DirFS(patchesDir), minor)
	if err != nil {
		return err
	}
	dir := filepath.Join(parent, set.Minor)
	if _, err := os.Stat(dir); err == nil {
		return fmt.Errorf(`%s exists; run "make patches" to keep its edits, then remove it`, dir)
	}
	engine, err := gocmd.Download(context.Background(), protocol.EngineModule, set.Base())
	if err != nil {
		return err
	}
	changes, err := set.Changes(os.DirFS(engine.Dir), nil)
	if err != nil {
		return err
	}
	if err := fork.Copy(dir, os.DirFS(engine.Dir), nil); err != nil {
		return err
	}
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	// The workspace lets editors and go commands in the fork find the agent.
	changes["go.work"] = fmt.Appendf(nil, "go 1.26.0\n\nuse (\n\t.\n\t%q\n)\n", root)
	changes[".git/info/exclude"] = []byte("/go.work*\n")
	for _, args := range [][]string{
		{"init", "-q"}, {"add", "-A"},
		{"-c", "user.name=patchset", "-c", "user.email=patchset@invalid", "commit", "-qm", "Ebitengine " + set.Base()},
	} {
		if _, err := git(dir, args...); err != nil {
			return err
		}
	}
	fmt.Printf("Edit %s, then run \"make patches\".\n", dir)
	return changes.Write(dir)
}

func save() error {
	sets, err := fork.Sets(os.DirFS(patchesDir))
	if err != nil {
		return err
	}
	// edited has what forks changed in added files, which minors may share.
	edited := fork.Files{}
	for _, set := range sets {
		if _, err := os.Stat(filepath.Join(forksDir, set.Minor)); err == nil {
			if err := saveSet(set, edited); err != nil {
				return err
			}
		}
	}
	if err := edited.Write(patchesDir); err != nil {
		return err
	}
	if sets, err = fork.Sets(os.DirFS(patchesDir)); err != nil {
		return err
	}
	for _, set := range sets {
		// An open fork that kept the old text of a shared file would undo the
		// edit on the next save.
		if _, err := os.Stat(filepath.Join(forksDir, set.Minor)); err == nil {
			if err := set.Added.Write(filepath.Join(forksDir, set.Minor)); err != nil {
				return err
			}
		}
	}
	return disk.WriteAtomic("ebiten.patch", sets[len(sets)-1].Diff(), 0o644)
}

var indexLine = regexp.MustCompile(`(?m)^index .*\n`)

func saveSet(set *fork.Set, edited fork.Files) error {
	dir := filepath.Join(forksDir, set.Minor)
	hooks, err := git(dir, "diff", "--no-ext-diff", "--no-color", "--src-prefix=a/", "--dst-prefix=b/", "--diff-filter=M", "-U2", "HEAD")
	if err != nil {
		return err
	}
	if err := disk.WriteAtomic(filepath.Join(patchesDir, set.Minor, "hooks.patch"), indexLine.ReplaceAll(hooks, nil), 0o644); err != nil {
		return err
	}
	added, err := git(dir, "ls-files", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(string(added)) {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return err
		}
		layer, known := set.Layer[name]
		if !known {
			layer = set.OwnLayer()
		}
		if string(data) == string(set.Added[name]) {
			continue
		}
		if other, ok := edited[layer+"/"+name]; ok && string(other) != string(data) {
			return fmt.Errorf("%s is shared, and two forks have edited it differently", name)
		}
		edited[layer+"/"+name] = data
	}
	for name, layer := range set.Layer {
		if _, err := os.Stat(filepath.Join(dir, name)); errors.Is(err, fs.ErrNotExist) && layer == set.OwnLayer() {
			if err := os.Remove(filepath.Join(patchesDir, layer, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func git(dir string, args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stderr = dir, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s in %s: %w", strings.Join(args, " "), dir, err)
	}
	return out, nil
}
