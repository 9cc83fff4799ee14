package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// Arrangement is what makes the go command build a project against the fork.
type Arrangement struct {
	Env []string

	flags   []string
	overlay gocmd.Overlay
}

// Flags returns an arrangement's flags for go build, go test and their kin. The
// go command takes one overlay, so extra is joined with any that GOFLAGS names.
func (p *Project) Flags(ctx context.Context, a Arrangement, extra gocmd.Overlay) (_ []string, err error) {
	if len(a.overlay)+len(extra) == 0 {
		return a.flags, nil
	}
	overlay := gocmd.Overlay{}
	if own := p.goflag("overlay"); own != "" {
		if overlay, err = gocmd.ReadOverlay(p.Go.Dir, own); err != nil {
			return nil, err
		}
	}
	maps.Copy(overlay, a.overlay)
	maps.Copy(overlay, extra)
	dir, err := cacheFiles(ctx, cache.Mod, fork.Files{"overlay.json": overlay.JSON()})
	return append(slices.Clone(a.flags), "-overlay="+filepath.Join(dir, "overlay.json")), err
}

// Environ returns an arrangement as environment variables alone, for go
// commands that some other program runs.
func (p *Project) Environ(ctx context.Context, a Arrangement) ([]string, error) {
	flags, err := p.Flags(ctx, a, nil)
	goflags := p.goflags
	for _, flag := range flags {
		switch { // GOFLAGS has quotes, but no escapes.
		case strings.Contains(flag, "'"):
			flag = `"` + flag + `"`
		case strings.Contains(flag, " "):
			flag = "'" + flag + "'"
		}
		goflags += " " + flag
	}
	return append([]string{gocmd.Outside(), "GOFLAGS=" + strings.TrimSpace(goflags)}, a.Env...), err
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
	if p.Vendor != "" || p.work != nil {
		foreign = "" // The go command adds no requirement in these modes.
	}
	var pl plan
	switch {
	case manifest != nil && foreign == "":
		return Arrangement{}, nil
	case manifest != nil:
	case p.Vendor != "":
		pl, err = p.planVendor(ctx, say)
	default:
		pl, err = p.planFork(ctx, say)
	}
	if err == nil && !p.Agent.Required() {
		var dir string
		dir, err = cachedAgent(ctx)
		pl.redirects = append(pl.redirects, Redirect{Path: protocol.Module, Dir: dir, Require: AgentVersion})
	}
	switch {
	case err != nil:
		return Arrangement{}, err
	case p.work != nil:
		return p.arrangeWorkspace(ctx, pl)
	}
	return p.arrangeModule(ctx, pl, foreign)
}

// plan is how a build is to differ from the project's own.
type plan struct {
	redirects []Redirect
	flags     []string
	overlay   gocmd.Overlay
}

func (p *Project) planFork(ctx context.Context, say func(string)) (plan, error) {
	patches, err := p.Patches(ctx)
	if err != nil {
		return plan{}, err
	}
	dir, err := p.cachedFork(ctx, patches, p.Engine.Dir, say, func() (fs.FS, fork.Files, error) { return p.Fit(ctx, patches) })
	return plan{redirects: []Redirect{{Path: protocol.EngineModule, Dir: dir}}}, err
}

// arrangeModule gives the go command a copy of go.mod with the replacements.
func (p *Project) arrangeModule(ctx context.Context, pl plan, foreign string) (Arrangement, error) {
	m := p.modules[0]
	file, err := modfile.Parse(m.goMod, modfile.Format(m.file.Syntax), nil)
	if err != nil {
		return Arrangement{}, err
	}
	for _, r := range pl.redirects {
		if err := r.Apply(file); err != nil {
			return Arrangement{}, err
		}
	}
	files := fork.Files{"go.mod": modfile.Format(file.Syntax)}
	if files["go.sum"], err = readIfThere(strings.TrimSuffix(m.goMod, ".mod") + ".sum"); err != nil {
		return Arrangement{}, err
	}
	flags := pl.flags
	if foreign != "" {
		// The go command edits this copy, so each package has its own.
		files["for"], flags = []byte(foreign), append(flags, "-mod=mod")
	}
	dir, err := cacheCopy(ctx, files, "go.mod", "go.sum")
	return Arrangement{flags: append(flags, "-modfile="+filepath.Join(dir, "go.mod")), overlay: pl.overlay}, err
}

// arrangeWorkspace gives the go command a copy of go.work, as it refuses
// -modfile in a workspace. The copy lives elsewhere, so its paths are absolute.
func (p *Project) arrangeWorkspace(ctx context.Context, pl plan) (Arrangement, error) {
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
		if m != p.mainModule(protocol.EngineModule) {
			work.AddNewUse(m.dir, "")
		}
	}
	for _, r := range p.work.Replace {
		to := r.New
		if to.Version == "" {
			to.Path = gocmd.From(filepath.Dir(p.workPath), to.Path)
		}
		errs = append(errs, work.AddReplace(r.Old.Path, r.Old.Version, to.Path, to.Version))
	}
	for _, r := range pl.redirects {
		if r.Path == protocol.Module && !p.Agent.Required() {
			work.AddNewUse(r.Dir, "") // A go.work cannot require it.
		} else {
			errs = append(errs, work.AddReplace(r.Path, "", r.Dir, ""))
		}
	}
	work.Cleanup()
	sums, err := readIfThere(p.workPath + ".sum")
	if err := errors.Join(append(errs, err)...); err != nil {
		return Arrangement{}, err
	}
	dir, err := cacheCopy(ctx, fork.Files{"go.work": modfile.Format(work.Syntax), "go.work.sum": sums}, "go.work", "go.work.sum")
	return Arrangement{flags: pl.flags, overlay: pl.overlay, Env: []string{"GOWORK=" + filepath.Join(dir, "go.work")}}, err
}

func readIfThere(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}
