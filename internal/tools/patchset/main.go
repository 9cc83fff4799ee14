// Command patchset turns a patch set into an engine checkout to edit, and back.
// The Makefile runs it from the repository's root.
//
// Usage:
//
//	patchset open MINOR [DIR]
//	patchset save
//	patchset std DIR
//	patchset typecheck FORK...
//
// Open writes DIR/MINOR, in .fork by default: the stock engine as a git commit, with
// the set on top. Save writes every fork in .fork back to patches/, and regenerates
// ebiten.patch. Std makes DIR a GOROOT with the overlay applied, for the linter. Typecheck
// checks open forks for macOS and Windows.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const (
	patchesDir = "patches"
	forksDir   = ".fork"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "patchset:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 2 && args[0] == "open":
		return open(args[1], forksDir)
	case len(args) == 3 && args[0] == "open":
		return open(args[1], args[2])
	case len(args) == 1 && args[0] == "save":
		return save()
	case len(args) == 2 && args[0] == "std":
		return writePatchedRoot(args[1])
	case len(args) > 1 && args[0] == "typecheck":
		return typeCheck(args[1:])
	}
	return errors.New("usage: patchset open MINOR [DIR] | patchset save | patchset std DIR | patchset typecheck FORKS")
}

// baseEngine returns the stock release that a set is written against.
func baseEngine(set *fork.Set) (fs.FS, error) {
	module, err := gocmd.Download(context.Background(), protocol.EngineModule, set.Base())
	if err != nil {
		return nil, err
	}
	return os.DirFS(module.Dir), nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
