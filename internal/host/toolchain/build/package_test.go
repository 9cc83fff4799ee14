package build

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
)

func TestASlowBuildBlamesAProfileThatNobodyAskedFor(t *testing.T) {
	t.Setenv("GOWORK", "off")
	dir := filepath.Join(sampleModule(t), "cmd", "game")
	blamesProfile := func(goflags string) bool {
		t.Setenv("GOFLAGS", goflags)
		p, err := project.Inspect(t.Context(), dir)
		check(t, err)
		b := builder{target: target{name: "game", dir: dir, pkg: "."}, project: p}
		return strings.Contains(b.slowNotice(), "GOFLAGS=-pgo=off")
	}
	if blamesProfile("-buildvcs=false") {
		t.Error("a profile is blamed where there is none")
	}
	check(t, os.WriteFile(filepath.Join(dir, "default.pgo"), nil, 0o600))
	if !blamesProfile("-buildvcs=false") {
		t.Error("the profile is not blamed")
	}
	if blamesProfile("-pgo=off") {
		t.Error("a profile is blamed that GOFLAGS has turned off")
	}
}

func TestBuildsShareWhatTheyCompileAlike(t *testing.T) {
	keysOf := func(change func(*builder, *buildJob)) []string {
		b := &builder{project: &project.Project{Engine: project.Dependency{Version: "v2.10.6"}}}
		job := buildJob{sources: []string{"."}, stdOverlay: gocmd.Overlay{"os/file.go": "first"}}
		change(b, &job)
		return b.sharedPackages(job)
	}
	usual := keysOf(func(*builder, *buildJob) {})
	for _, test := range []struct {
		name                    string
		change                  func(*builder, *buildJob)
		sharesStd, sharesEngine bool
	}{
		{"another game", func(_ *builder, job *buildJob) { job.sources = []string{"./other"} }, true, true},
		{"another engine", func(b *builder, _ *buildJob) { b.project.Engine.Version = "v2.9.9" }, true, false},
		{"another agent", func(b *builder, _ *buildJob) {
			b.arrangement.Redirects = []project.Redirect{{Dir: "newer"}}
		}, true, false},
		{"another overlay", func(_ *builder, job *buildJob) { job.stdOverlay["os/file.go"] = "second" }, false, false},
		{"the race detector", func(b *builder, _ *buildJob) { b.opts.Race = true }, false, false},
	} {
		keys := keysOf(test.change)
		sharesStd := keys[0] == usual[0]
		sharesEngine := keys[1] == usual[1]
		if sharesStd != test.sharesStd || sharesEngine != test.sharesEngine {
			t.Errorf("%s shares the standard library: %t, and the engine: %t", test.name, sharesStd, sharesEngine)
		}
	}
}

func TestAUsersOwnCollectorSettingsAreKept(t *testing.T) {
	for _, set := range []string{"GOGC", "GOMEMLIMIT", "neither"} {
		env := collectorEnv(func(name string) string {
			if name == set {
				return "50"
			}
			return ""
		})
		if tuned := len(env) > 0; tuned != (set == "neither") {
			t.Errorf("with %s set, the tools get %q", set, env)
		}
	}
}
