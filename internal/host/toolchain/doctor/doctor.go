// Package doctor examines a project and the machine, and says what stands in
// the way of playing its games.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// Check is one finding.
type Check struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
	Cure   string `json:"cure,omitempty"`
}

// Report is all the findings.
type Report struct {
	OK      bool     `json:"ok"`
	Engine  string   `json:"engine,omitempty"`
	Patched bool     `json:"patched"`
	Games   []string `json:"games"`
	Checks  []Check  `json:"checks"`
}

func (r *Report) pass(name, detail string) {
	r.Checks = append(r.Checks, Check{Name: name, OK: true, Detail: detail})
}

func (r *Report) fail(name, detail, cure string) {
	r.OK, r.Checks = false, append(r.Checks, Check{Name: name, Detail: detail, Cure: cure})
}

// Examine looks at the project that covers dir. It changes nothing in it.
func Examine(ctx context.Context, dir string) Report {
	r := Report{OK: true, Games: []string{}}
	if out, err := (gocmd.Go{Dir: dir}).Run(ctx, "env", "GOVERSION"); err != nil {
		r.fail("go", err.Error(), "")
	} else {
		r.pass("go", strings.TrimSpace(string(out)))
		r.examineProject(ctx, dir)
	}
	r.examineMachine()
	return r
}

func (r *Report) examineProject(ctx context.Context, dir string) {
	p, err := project.Inspect(ctx, dir)
	if err != nil {
		r.fail("module", err.Error(), "run this in your game's folder")
		return
	}
	detail := p.Root
	if p.Workspace() != "" {
		detail += ", in the workspace " + p.Workspace()
	}
	if p.Vendor != "" {
		detail += ", vendored"
	}
	r.pass("module", detail)
	if err := p.CheckEngine(); err != nil {
		r.fail("engine", err.Error(), "")
		return
	}
	r.Engine = p.Engine.Version

	if done, err := cache.Use(ctx); err == nil { // Arrange will say what is wrong with the cache.
		defer done()
	}
	arranged, err := p.Arrange(ctx, "", func(string) {})
	if err != nil {
		r.fail("engine", err.Error(), "go get "+protocol.EngineModule+"@VERSION, with one of those versions")
		return
	}
	r.pass("engine", p.DescribeEngine())
	switch manifest, _ := p.Patched(); { // Arrange has read it.
	case manifest == nil:
		r.pass("patch", "not patched; launch, build, run and exec use a fork from the cache")
	case manifest.Engine != p.Engine.Version || manifest.Release != protocol.Release:
		r.Patched = true
		r.fail("patch", fmt.Sprintf("the fork is of Ebitengine %s and ebipilot %s", manifest.Engine, manifest.Release), "ebipilot patch")
	default:
		r.Patched = true
		r.pass("patch", "patched; a plain go build gives a controllable game")
	}
	r.examinePackages(ctx, p, arranged)
}

// examinePackages finds the games, and whether building them takes a C compiler.
func (r *Report) examinePackages(ctx context.Context, p *project.Project, arranged project.Arrangement) {
	const format = `{{if and (eq .Name "main") (not .DepOnly)}}main	{{.Dir}}	{{join .Deps " "}}{{else if .CgoFiles}}cgo	{{.ImportPath}}{{end}}`
	g := gocmd.Go{Dir: p.Root, Env: append(arranged.Env, "CGO_ENABLED=1")}
	var out []byte
	flags, err := p.Flags(ctx, arranged, nil)
	if err == nil {
		out, err = g.Run(ctx, slices.Concat([]string{"list", "-deps", "-f", format}, flags, p.Patterns())...)
	}
	if err != nil {
		r.fail("games", err.Error(), "mend this as for go build; go mod tidy often does it")
		return
	}
	needsCgo := false
	for line := range strings.Lines(string(out)) {
		switch fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t"); {
		case fields[0] == "cgo":
			// The engine's window code is C in the versions that cannot do without.
			needsCgo = needsCgo || strings.HasPrefix(fields[1], protocol.EngineModule+"/internal/glfw")
		case fields[0] == "main" && slices.Contains(strings.Fields(fields[2]), protocol.EngineModule):
			r.Games = append(r.Games, relative(p.Go.Dir, fields[1]))
		}
	}
	if len(r.Games) == 0 {
		r.fail("games", "no main package imports Ebitengine", "if a build tag hides it, give launch --tags")
	} else {
		r.pass("games", strings.Join(r.Games, " "))
	}
	if needsCgo {
		r.examineCompiler(ctx, p.Go)
	}
}

func relative(from, dir string) string {
	rel, err := filepath.Rel(from, dir)
	if err != nil || strings.HasPrefix(rel, ".") {
		return filepath.ToSlash(cmp.Or(rel, dir))
	}
	return "./" + filepath.ToSlash(rel)
}

func (r *Report) examineCompiler(ctx context.Context, g gocmd.Go) {
	out, _ := g.Run(ctx, "env", "CGO_ENABLED", "CC") // Without an answer there is no compiler.
	settings := append(strings.Fields(string(out)), "", "")
	enabled, compiler := settings[0] == "1", settings[1:max(2, len(settings)-2)]
	cure := "install a C compiler"
	if runtime.GOOS == "linux" {
		cure = InstallHeaders
	}
	var missing []string
	if _, err := exec.LookPath(compiler[0]); err != nil {
		missing = []string{"the C compiler " + compiler[0]}
	} else if runtime.GOOS == "linux" {
		missing = MissingHeaders(ctx, compiler)
	}
	switch {
	case missing != nil:
		r.fail("cgo", "this engine needs cgo, and these are missing: "+strings.Join(missing, ", "), cure)
	case !enabled:
		r.fail("cgo", "this engine needs cgo, which is turned off", "set CGO_ENABLED=1")
	default:
		r.pass("cgo", "this engine needs it, and "+compiler[0]+" has the headers")
	}
}

func (r *Report) examineMachine() {
	switch missing := MissingRenderer(); {
	case runtime.GOOS != "linux":
		r.pass("headless", "through a hidden window")
	case missing != nil:
		r.fail("headless", "these are missing: "+strings.Join(missing, ", "), InstallRenderer)
	default:
		r.pass("headless", "Mesa's EGL and software renderer are installed")
	}
	if handoff.HasDisplay() {
		r.pass("display", "there is one, so launch opens a window unless given --headless")
	} else {
		r.pass("display", "none, so games run headless")
	}
	if dir, err := rundir.Open(); err != nil {
		r.fail("sockets", err.Error(), "")
	} else {
		r.pass("sockets", string(dir))
	}
	path, err := cache.Path(cache.Game, "")
	if err == nil {
		var probe *os.File
		if probe, err = os.CreateTemp(path, "probe"); err == nil {
			_, _ = probe.Close(), os.Remove(probe.Name())
		}
	}
	if err != nil {
		r.fail("cache", err.Error(), "")
	} else {
		r.pass("cache", filepath.Dir(path))
	}
}

// String returns the report as a table.
func (r Report) String() string {
	var lines []string
	for _, c := range r.Checks {
		verdict := "ok"
		if !c.OK {
			verdict = "FAIL"
		}
		const hang = "\n               "
		if c.Cure != "" {
			c.Detail += "\nCure: " + c.Cure
		}
		lines = append(lines, fmt.Sprintf("%-4s  %-8s %s", verdict, c.Name, strings.ReplaceAll(c.Detail, "\n", hang)))
	}
	return strings.Join(lines, "\n")
}
