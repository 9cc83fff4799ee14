package main

import (
	"io/fs"
	"os"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
)

// wholePatch returns a patch that makes the same fork of a set's base release as the
// ebipilot command does, with the Ask hooks applied.
func wholePatch(set *fork.Set) ([]byte, error) {
	engine, err := baseEngine(set)
	if err != nil {
		return nil, err
	}
	changes, err := set.Changes(engine, nil)
	if err != nil {
		return nil, err
	}
	added := fork.Files{}
	edited := fork.Files{}
	for name, data := range changes {
		if _, ok := set.Added[name]; ok {
			added[name] = data
		} else {
			edited[name] = data
		}
	}
	hooks, err := diffFromStock(engine, edited)
	if err != nil {
		return nil, err
	}
	whole := fork.Set{
		Versions: set.Versions,
		Hooks:    hooks,
		Added:    added,
	}
	return whole.Diff(), nil
}

// diffFromStock has git compare some edited files with the engine's own.
func diffFromStock(engine fs.FS, edited fork.Files) ([]byte, error) {
	stock := fork.Files{}
	for name := range edited {
		data, err := fs.ReadFile(engine, name)
		if err != nil {
			return nil, err
		}
		stock[name] = data
	}
	dir, err := os.MkdirTemp("", "patchset")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := stock.Write(dir); err != nil {
		return nil, err
	}
	if err := commitAll(dir, "The stock files"); err != nil {
		return nil, err
	}
	if err := edited.Write(dir); err != nil {
		return nil, err
	}
	return diffOfEdits(dir)
}
