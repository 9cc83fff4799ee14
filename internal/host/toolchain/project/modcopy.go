package project

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// arrangeModule gives the go command a copy of go.mod with the plan's redirects. foreign is as for Arrange.
func (p *Project) arrangeModule(ctx context.Context, changes plan, foreign string) (Arrangement, error) {
	m := p.modules[0]
	goMod, err := m.redirected(changes.redirects)
	if err != nil {
		return Arrangement{}, err
	}
	goSum, err := readIfExists(m.goSumPath())
	if err != nil {
		return Arrangement{}, err
	}
	files := fork.Files{"go.mod": goMod, "go.sum": goSum}
	flags := slices.Clone(changes.flags)
	if foreign != "" {
		// The go command edits this copy, so each package must have its own. This file changes the entry's key.
		files["for"] = []byte(foreign)
		flags = append(flags, "-mod=mod")
	}
	dir, err := cacheCopy(ctx, files, "go.mod", "go.sum")
	if err != nil {
		return Arrangement{}, err
	}
	flags = append(flags, "-modfile="+filepath.Join(dir, "go.mod"))
	return Arrangement{Redirects: changes.redirects, flags: flags, overlay: changes.overlay}, nil
}

// redirected returns the text of the module's go.mod with redirects applied. It leaves m as it is.
func (m *mainModule) redirected(redirects []Redirect) ([]byte, error) {
	file, err := modfile.Parse(m.goModPath, modfile.Format(m.file.Syntax), nil)
	if err != nil {
		return nil, err
	}
	for _, r := range redirects {
		if err := r.Apply(file); err != nil {
			return nil, err
		}
	}
	return modfile.Format(file.Syntax), nil
}

// arrangeWorkspace gives the go command a copy of go.work, as it refuses -modfile in a workspace.
func (p *Project) arrangeWorkspace(ctx context.Context, changes plan) (Arrangement, error) {
	goWork, err := p.redirectedWorkspace(changes.redirects)
	if err != nil {
		return Arrangement{}, err
	}
	sums, err := readIfExists(p.workPath + ".sum")
	if err != nil {
		return Arrangement{}, err
	}
	files := fork.Files{"go.work": goWork, "go.work.sum": sums}
	dir, err := cacheCopy(ctx, files, "go.work", "go.work.sum")
	if err != nil {
		return Arrangement{}, err
	}
	return Arrangement{
		Env:       []string{"GOWORK=" + filepath.Join(dir, "go.work")},
		Redirects: changes.redirects,
		flags:     changes.flags,
		overlay:   changes.overlay,
	}, nil
}

// redirectedWorkspace returns the text of the project's go.work with redirects applied.
// The copy lives in another folder, so its paths are absolute.
func (p *Project) redirectedWorkspace(redirects []Redirect) ([]byte, error) {
	work := &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}
	var errs []error
	if p.work.Go != nil {
		errs = append(errs, work.AddGoStmt(p.work.Go.Version))
	}
	if p.work.Toolchain != nil {
		errs = append(errs, work.AddToolchainStmt(p.work.Toolchain.Name))
	}
	for _, setting := range p.work.Godebug {
		errs = append(errs, work.AddGodebug(setting.Key, setting.Value))
	}
	// A module that the workspace uses cannot be replaced, so the engine is left out.
	engine := p.mainModule(protocol.EngineModule)
	for _, m := range p.modules {
		if m != engine {
			work.AddNewUse(m.dir, "")
		}
	}
	for _, r := range p.work.Replace {
		to := r.New
		if to.Version == "" {
			to.Path = gocmd.AbsPath(filepath.Dir(p.workPath), to.Path)
		}
		errs = append(errs, work.AddReplace(r.Old.Path, r.Old.Version, to.Path, to.Version))
	}
	for _, r := range redirects {
		if r.Path == protocol.Module && !p.Agent.Required() {
			work.AddNewUse(r.Dir, "") // A go.work cannot require a module, but it can use one.
		} else {
			errs = append(errs, work.AddReplace(r.Path, "", r.Dir, ""))
		}
	}
	work.Cleanup()
	return modfile.Format(work.Syntax), errors.Join(errs...)
}

// readIfExists returns a file's contents, or nil if there is no such file.
func readIfExists(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// cacheCopy puts files in the cache, and returns their folder. Among them are a go.mod or go.work
// called name and its checksums called sumsName, both of which the go command may add to.
func cacheCopy(ctx context.Context, files fork.Files, name, sumsName string) (string, error) {
	original := modCopy{text: files[name], sums: files[sumsName]}
	return cache.Editable(ctx, cache.Mod, files.Hash(), files.Write, func(dir string) bool {
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return false
		}
		sums, err := os.ReadFile(filepath.Join(dir, sumsName))
		if err != nil {
			return false
		}
		return modCopy{text: text, sums: sums}.derivesFrom(original)
	})
}

// modCopy is the contents of a go.mod or a go.work, and of its checksums.
type modCopy struct {
	text []byte
	sums []byte
}

// derivesFrom reports whether c could be the original after edits by the go command, rather than after damage.
func (c modCopy) derivesFrom(original modCopy) bool {
	if _, err := modfile.ParseLax("go.mod", c.text, nil); err != nil {
		return false
	}
	endsMidLine := len(c.sums) > 0 && !bytes.HasSuffix(c.sums, []byte("\n"))
	if endsMidLine && !bytes.Equal(c.sums, original.sums) {
		return false
	}
	present := map[string]bool{}
	for _, word := range c.words() {
		present[word] = true
	}
	for _, word := range original.words() {
		if !present[word] && !goMayRemove(word) {
			return false
		}
	}
	return true
}

func (c modCopy) words() []string {
	return strings.Fields(string(c.text) + " " + string(c.sums))
}

// goMayRemove reports whether the go command's edits can take a word out of a go.mod. They move lines
// between blocks, change "// indirect" comments and raise versions, but remove no other word.
func goMayRemove(word string) bool {
	isPunctuation := len(word) <= 2
	isVersion := semver.IsValid("v" + strings.TrimPrefix(word, "v"))
	return isPunctuation || isVersion || word == "indirect"
}
