package doctor

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func TestBuildAdvice(t *testing.T) {
	tests := []struct{ output, want string }{
		{output: "ui_glfw.go:40:9: undefined: glfw.Window", want: "Set CGO_ENABLED=1"},
		{output: "fatal error: X11/Xlib.h: No such file or directory", want: "needs a C compiler and headers"},
		{output: `cgo: C compiler "gcc" not found`, want: "needs a C compiler and headers"},
	}
	for _, test := range tests {
		if got := BuildAdvice(test.output); !strings.Contains(got, test.want) {
			t.Errorf("for %q got %q, want %q in it", test.output, got, test.want)
		}
	}
	if got := BuildAdvice("./main.go:3:2: undefined: player"); got != "" {
		t.Errorf("a fault in the game gets the advice %q", got)
	}
}

func TestAStaleForkFailsTheCheck(t *testing.T) {
	const engine = "v2.9.0"
	tests := []struct {
		name     string
		manifest *fork.Manifest
		ok       bool
	}{
		{name: "no fork", ok: true},
		{name: "a current fork", manifest: &fork.Manifest{Engine: engine, Release: protocol.Release}, ok: true},
		{name: "another engine", manifest: &fork.Manifest{Engine: "v2.8.0", Release: protocol.Release}},
		{name: "another release", manifest: &fork.Manifest{Engine: engine, Release: "0.0.1"}},
	}
	for _, test := range tests {
		r := Report{OK: true}
		r.checkPatch(test.manifest, engine)
		advisesPatch := r.Checks[0].Fix == "ebipilot patch"
		if r.OK != test.ok || advisesPatch == test.ok || r.Patched != (test.manifest != nil) {
			t.Errorf("%s: got %#v", test.name, r)
		}
	}
}

func TestAMissingCompilerIsNamed(t *testing.T) {
	compiler := filepath.Join(t.TempDir(), "cc")
	r := Report{OK: true}
	r.checkCgo(t.Context(), gocmd.Go{Env: []string{"CC=" + compiler + " -O2"}})
	if r.OK || !strings.HasSuffix(r.Checks[0].Detail, "missing: the C compiler "+compiler) {
		t.Errorf("got %v", r)
	}
}

func TestParsePackages(t *testing.T) {
	const list = "cgo\tnet\n" +
		"main\t/src/my game\tfmt " + protocol.EngineModule + " os\n" +
		"main\t/src/tool\tfmt " + protocol.EngineModule + "/internal/png\n"
	games, needsCgo := parsePackages(list)
	if !slices.Equal(games, []string{"/src/my game"}) || needsCgo {
		t.Errorf("got the games %q, and needsCgo is %t", games, needsCgo)
	}
	for _, windowCode := range []string{protocol.EngineModule + "/internal/glfw", "github.com/go-gl/glfw/v3.3/glfw"} {
		if _, needsCgo := parsePackages("cgo\t" + windowCode + "\n"); !needsCgo {
			t.Errorf("an engine with %s does not need cgo", windowCode)
		}
	}
}

func TestGoGetIsAdvisedOnlyWhereItCures(t *testing.T) {
	unsupported := &fork.UnsupportedError{}
	if fix := engineFix(unsupported, Options{}); !strings.HasPrefix(fix, "go get") {
		t.Errorf("for go.mod's engine the cure is %q", fix)
	}
	if fix := engineFix(unsupported, Options{Engine: "v2.9.0"}); !strings.Contains(fix, "the option engine") {
		t.Errorf("for the option's engine the cure is %q", fix)
	}
	if fix := engineFix(errors.New("the download failed"), Options{}); fix != "" {
		t.Errorf("for a failed download the cure is %q", fix)
	}
}

func TestGamesAreNamedAsTargets(t *testing.T) {
	from := t.TempDir()
	for _, want := range []string{".", "./cmd/game", "../game"} {
		if got := asTarget(from, filepath.Join(from, want)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheTableAlignsEveryLine(t *testing.T) {
	var r Report
	r.pass("go", "go1.26")
	r.fail("games", "first\nsecond", "go mod tidy")
	const want = "" +
		"ok    go       go1.26\n" +
		"FAIL  games    first\n" +
		"               second\n" +
		"               Cure: go mod tidy"
	if got := r.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
