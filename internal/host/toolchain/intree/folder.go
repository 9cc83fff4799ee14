package intree

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

// forkFiles returns the whole fork for a project that has none.
func forkFiles(ctx context.Context, p *project.Project) (fork.Files, error) {
	if err := p.CheckEngine(); err != nil {
		return nil, err
	}
	patches, err := p.Patches(ctx)
	if err != nil {
		return nil, err
	}
	engine, changes, err := p.Fit(ctx, patches)
	if err != nil {
		return nil, err
	}
	files, err := fork.Read(engine)
	if err != nil {
		return nil, err
	}
	maps.Copy(files, changes)
	files[noticeName] = fmt.Appendf(nil, "# Ebitengine %s, patched by ebipilot\n\n"+
		"`ebipilot patch` wrote this folder, and `ebipilot patch --undo` removes it. Commit it; do not edit it.\n"+
		"The licence and notices are the engine's own. Its tests are left out, and these files are changed or added:\n\n- %s\n",
		p.Engine.Version, strings.Join(slices.Sorted(maps.Keys(changes)), "\n- "))
	// A pattern of the game's, such as "debug" or "*.png", must not keep part of the fork out of git.
	files[".gitignore"] = []byte("!*\n")
	if !p.Agent.Required() {
		agent, err := fork.Agent()
		if err != nil {
			return nil, err
		}
		maps.Copy(files, agent.Under(fork.AgentDir))
	}
	return files, nil
}

// contentsHash covers the Go files alone and ignores line ends, which git may convert.
func contentsHash(files fork.Files) string {
	code := fork.Files{}
	for name, data := range files {
		if strings.HasSuffix(name, ".go") {
			code[name] = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		}
	}
	return code.Hash()
}

func checkUnedited(dir string, m *fork.Manifest) error {
	files, err := fork.Read(os.DirFS(dir))
	if err == nil && contentsHash(files) != m.Contents {
		err = fmt.Errorf("the fork in %s has been edited since ebipilot wrote it; save the edits elsewhere, then add --force", dir)
	}
	return err
}

// replaceFolder writes files beside dir and then swaps them in.
func replaceFolder(dir string, files fork.Files) error {
	draft := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".ebipilot-draft")
	old := draft + "-old"
	if err := errors.Join(os.RemoveAll(draft), os.RemoveAll(old)); err != nil {
		return err
	}
	err := files.Write(draft)
	if err == nil {
		if err = os.Rename(dir, old); err == nil || errors.Is(err, fs.ErrNotExist) {
			err = os.Rename(draft, dir)
		}
	}
	if err != nil {
		_ = os.Rename(old, dir) // If it was moved at all.
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.RemoveAll(old)
}

// removeFork deletes a fork, and the folders of the module that it leaves empty.
func (m *module) removeFork(dir string) error {
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	dir = filepath.Dir(dir)
	for strings.HasPrefix(dir, m.Root+string(filepath.Separator)) && os.Remove(dir) == nil {
		dir = filepath.Dir(dir)
	}
	return nil
}
