package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/cache"
	"github.com/ebipilot/ebipilot/internal/fork"
	"github.com/ebipilot/ebipilot/internal/ingame/version"
)

// Arrangement is what makes the go command build a project against the fork.
type Arrangement struct {
	Flags []string // For go build, go test and their kin.
	Env   []string
}

// Arrange puts the fork in the cache, and returns how to build with it. The
// project's own files are only read.
//
// foreign names the package to build if that is a dependency's, such as one of
// the engine's examples. The project may then lack requirements for what that
// package imports, and the go command is allowed to add them to its copy of
// go.mod. say is told of slow work.
func (p *Project) Arrange(ctx context.Context, foreign string, say func(string)) (Arrangement, error) {
	if err := p.CheckEngine(); err != nil {
		return Arrangement{}, err
	}
	manifest, err := p.Patched()
	if err != nil {
		return Arrangement{}, err
	}
	if manifest != nil && manifest.Engine != p.Engine.Version {
		say(fmt.Sprintf(`the fork in %s is of Ebitengine %s, but go.mod asks for %s; "ebipilot patch" refreshes it`,
			p.Engine.Dir, manifest.Engine, p.Engine.Version))
	}
	switch {
	case manifest != nil && (foreign == "" || p.Vendor != "" || p.work != nil):
		return Arrangement{}, nil
	case manifest != nil:
		return p.arrangeModule(ctx, p.Engine.Dir, "", foreign)
	case p.Vendor != "":
		return p.arrangeVendor(ctx)
	}

	engineDir, err := p.cachedFork(ctx, say)
	if err != nil {
		return Arrangement{}, err
	}
	agentDir := ""
	if !p.Agent.Required() {
		if agentDir, err = cachedAgent(ctx); err != nil {
			return Arrangement{}, err
		}
	}
	if p.work != nil {
		return p.arrangeWorkspace(ctx, engineDir, agentDir)
	}
	return p.arrangeModule(ctx, engineDir, agentDir, foreign)
}

func (p *Project) cachedFork(ctx context.Context, say func(string)) (string, error) {
	patches, err := p.Patches(ctx)
	if err != nil {
		return "", err
	}
	// The key covers all that the fork is made from, without reading the engine.
	inputs := fork.Files{"engine": []byte(p.DescribeEngine())}
	sets, err := fork.Sets(patches)
	if err != nil {
		return "", err
	}
	for _, set := range sets {
		if p.hasOwnEngine() || strings.HasPrefix(p.Engine.Version, set.Minor+".") {
			inputs[set.Minor] = append([]byte(set.Added.Hash()), set.Hooks...)
		}
	}
	if p.Engine.Dir != "" {
		if inputs["files"], err = stamp(p.Engine.Dir); err != nil {
			return "", fmt.Errorf("cannot read the engine's replacement %s: %w", p.Engine.Dir, err)
		}
	}
	return cache.Folder(ctx, "engine", p.Engine.Version+"-"+inputs.Hash(), func(dir string) error {
		engine, changes, err := p.Fit(ctx, patches)
		if err != nil {
			return err
		}
		say("patching a copy of Ebitengine " + p.DescribeEngine())
		return fork.Copy(dir, engine, changes)
	})
}

// stamp lists an engine's files with their sizes and times.
func stamp(dir string) (list []byte, err error) {
	err = fork.Walk(os.DirFS(dir), func(name string, d fs.DirEntry) error {
		info, err := d.Info()
		if err == nil {
			list = fmt.Appendln(list, name, info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	return list, err
}

func cachedAgent(ctx context.Context) (string, error) {
	files, err := fork.Agent()
	if err != nil {
		return "", err
	}
	return cacheFiles(ctx, "agent", files)
}

func cacheFiles(ctx context.Context, kind string, files fork.Files) (string, error) {
	return cache.Folder(ctx, kind, files.Hash(), files.Write)
}

// arrangeModule gives the go command a copy of go.mod with the replacements.
func (p *Project) arrangeModule(ctx context.Context, engineDir, agentDir, foreign string) (Arrangement, error) {
	m := p.modules[0]
	file, err := modfile.Parse(m.goMod, modfile.Format(m.file.Syntax), nil)
	if err != nil {
		return Arrangement{}, err
	}
	if err := Redirect(file, engineDir, agentDir); err != nil {
		return Arrangement{}, err
	}
	files := fork.Files{"go.mod": modfile.Format(file.Syntax)}
	if files["go.sum"], err = readIfThere(strings.TrimSuffix(m.goMod, ".mod") + ".sum"); err != nil {
		return Arrangement{}, err
	}
	var flags []string
	if foreign != "" {
		// The go command edits this copy, so each package has its own.
		files["for"], flags = []byte(foreign), []string{"-mod=mod"}
	}
	dir, err := cacheFiles(ctx, "mod", files)
	return Arrangement{Flags: append(flags, "-modfile="+filepath.Join(dir, "go.mod"))}, err
}

// arrangeWorkspace gives the go command a copy of go.work, as it refuses
// -modfile in a workspace. The copy lives elsewhere, so its paths are absolute.
func (p *Project) arrangeWorkspace(ctx context.Context, engineDir, agentDir string) (Arrangement, error) {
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
	for _, m := range p.modules {
		if m != p.mainModule(version.EngineModule) {
			work.AddNewUse(m.dir, "")
		}
	}
	if agentDir != "" {
		work.AddNewUse(agentDir, "")
	}
	for _, r := range p.work.Replace {
		to := r.New
		if to.Version == "" {
			to.Path = absolute(filepath.Dir(p.workPath), to.Path)
		}
		errs = append(errs, work.AddReplace(r.Old.Path, r.Old.Version, to.Path, to.Version))
	}
	errs = append(errs, work.AddReplace(version.EngineModule, "", engineDir, ""))
	work.Cleanup()
	sums, err := readIfThere(p.workPath + ".sum")
	if err := errors.Join(append(errs, err)...); err != nil {
		return Arrangement{}, err
	}
	dir, err := cacheFiles(ctx, "mod", fork.Files{"go.work": modfile.Format(work.Syntax), "go.work.sum": sums})
	return Arrangement{Env: []string{"GOWORK=" + filepath.Join(dir, "go.work")}}, err
}

func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
