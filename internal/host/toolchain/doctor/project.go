package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

// checkProject checks the project. It stops at a failure that the later checks depend on.
func (r *Report) checkProject(ctx context.Context, o Options) {
	p, err := project.Inspect(ctx, o.Dir)
	hasNoGame := errors.Is(err, project.ErrNoModule) || err == nil && p.CheckEngine() != nil
	if hasNoGame && o.GameIsOptional {
		r.pass("module", "none with a game here, so only the machine is checked")
		return
	}
	if err != nil {
		r.fail("module", err.Error(), "run this in your game's folder")
		return
	}
	r.pass("module", describeModule(p))
	if err := p.CheckEngine(); err != nil {
		r.fail("engine", err.Error(), "")
		return
	}
	p, err = p.WithEngine(o.Engine)
	if err != nil {
		r.fail("engine", err.Error(), "")
		return
	}
	r.Engine = p.Engine.Version
	r.checkGoLine(p)
	if p.InLibraryMode(ctx) {
		r.libraryMode = true
		r.pass("engine", p.DescribeEngine()+", which has no patches, so games run in library mode")
		r.checkPackages(ctx, p, project.Arrangement{})
		return
	}

	// If the cache cannot be used, Arrange says what is wrong with it.
	if done, err := cache.Use(ctx); err == nil {
		defer done()
	}
	arrangement, err := p.Arrange(ctx, "", func(string) {})
	if err != nil {
		r.fail("engine", err.Error(), engineFix(err, o))
		return
	}
	r.pass("engine", cmp.Or(p.Warning(arrangement), p.DescribeEngine()))
	manifest, _ := p.Patched() // Arrange has read the manifest without an error.
	r.checkPatch(manifest, p.Engine.Version)
	r.checkPackages(ctx, p, arrangement)
}

// engineFix returns the cure for an engine that no build could be arranged with, or "" if err says all that is known.
func engineFix(err error, o Options) string {
	var unsupported *fork.UnsupportedError
	switch {
	case !errors.As(err, &unsupported):
		return ""
	case o.Engine != "":
		return "give the option engine one of the tested versions"
	}
	return "go get " + protocol.EngineModule + "@VERSION, with one of those versions"
}

func describeModule(p *project.Project) string {
	text := p.Root
	if p.Workspace() != "" {
		text += ", in the workspace " + p.Workspace()
	}
	if p.Vendor != "" {
		text += ", vendored"
	}
	return text
}

// checkPatch checks that the module's own fork is up to date. manifest is nil if the module has none.
func (r *Report) checkPatch(manifest *fork.Manifest, engineVersion string) {
	r.Patched = manifest != nil
	switch {
	case manifest == nil:
		r.pass("patch", "not patched; launch, build, run and exec use a fork from the cache")
	case manifest.Engine != engineVersion || manifest.Release != protocol.Release:
		detail := fmt.Sprintf("the fork is of Ebitengine %s and ebipilot %s", manifest.Engine, manifest.Release)
		r.fail("patch", detail, "ebipilot patch")
	default:
		r.pass("patch", "patched; a plain go build gives a controllable game")
	}
}

// checkPackages finds the games, and checks the C compiler if building them takes one.
func (r *Report) checkPackages(ctx context.Context, p *project.Project, arrangement project.Arrangement) {
	list, err := listPackages(ctx, p, arrangement)
	if err != nil {
		r.fail("games", err.Error(), "fix this as for go build; go mod tidy often does it")
		return
	}
	gameDirs, needsCgo := parsePackages(list)
	for _, dir := range gameDirs {
		r.Games = append(r.Games, asTarget(p.Go.Dir, dir))
	}
	if len(r.Games) == 0 {
		r.fail("games", "no main package imports Ebitengine", "if a build tag hides it, give launch --tags")
	} else {
		r.pass("games", strings.Join(r.Games, " "))
	}
	if needsCgo {
		r.checkCgo(ctx, p.Go)
	}
}

// packagesTemplate makes "go list" print two kinds of line, with tabs between the fields. A program of the
// project's gives "main", its folder and its dependencies. A package with C code gives "cgo" and its import path.
const packagesTemplate = `{{if and (eq .Name "main") (not .DepOnly)}}` +
	"main\t{{.Dir}}\t" + `{{join .Deps " "}}` +
	"{{else if .CgoFiles}}" +
	"cgo\t{{.ImportPath}}" +
	"{{end}}"

func listPackages(ctx context.Context, p *project.Project, arrangement project.Arrangement) (string, error) {
	flags, err := p.Flags(ctx, arrangement, nil)
	if err != nil {
		return "", err
	}
	// With cgo off, the go command would not list the files that need it.
	g := gocmd.Go{Dir: p.Root, Env: append(slices.Clone(arrangement.Env), "CGO_ENABLED=1")}
	args := slices.Concat([]string{"list", "-deps", "-f", packagesTemplate}, flags, p.Patterns())
	out, err := g.Run(ctx, args...)
	return string(out), err
}

// goGLModule has the window code of engines before v2.6.
const goGLModule = "github.com/go-gl/glfw"

// parsePackages reads what packagesTemplate prints.
func parsePackages(list string) (gameDirs []string, needsCgo bool) {
	for line := range strings.Lines(list) {
		kind, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		switch kind {
		case "cgo":
			// The engine's window code is C in the versions that cannot do without cgo.
			if protocol.Within(rest, protocol.EngineModule+"/internal/glfw") || protocol.Within(rest, goGLModule) {
				needsCgo = true
			}
		case "main":
			dir, deps, _ := strings.Cut(rest, "\t")
			if slices.Contains(strings.Fields(deps), protocol.EngineModule) {
				gameDirs = append(gameDirs, dir)
			}
		}
	}
	return gameDirs, needsCgo
}

// asTarget returns dir as a user in the folder from would give it to launch.
func asTarget(from, dir string) string {
	relative, err := filepath.Rel(from, dir)
	if err != nil {
		return filepath.ToSlash(dir)
	}
	if strings.HasPrefix(relative, ".") {
		return filepath.ToSlash(relative)
	}
	return "./" + filepath.ToSlash(relative)
}
