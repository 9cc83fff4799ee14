package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// open writes a minor's fork under parent, to be edited. The Ask hooks are left out,
// so that save does not find them in the diff: they are edited in their table.
func open(minor, parent string) error {
	set, err := fork.For(os.DirFS(patchesDir), minor)
	if err != nil {
		return err
	}
	dir := filepath.Join(parent, set.Minor)
	if exists(dir) {
		return fmt.Errorf(`%s exists; run "make patches" to keep its edits, then remove it`, dir)
	}
	engine, err := baseEngine(set)
	if err != nil {
		return err
	}
	changes, err := set.ChangesWithoutAskHooks(engine)
	if err != nil {
		return err
	}
	root, err := os.Getwd()
	if err != nil {
		return err
	}
	// The workspace lets editors and go commands in the fork find the agent.
	changes["go.work"] = fmt.Appendf(nil, "go 1.26.0\n\nuse (\n\t.\n\t%q\n)\n", root)
	changes[".git/info/exclude"] = []byte("/go.work*\n")

	if err := fork.Copy(dir, engine, nil); err != nil {
		return err
	}
	if err := commitAll(dir, "Ebitengine "+set.Base()); err != nil {
		return err
	}
	fmt.Printf("Edit %s, then run \"make patches\".\n", dir)
	return changes.Write(dir)
}
