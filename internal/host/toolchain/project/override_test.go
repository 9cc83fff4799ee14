package project

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/mod/modfile"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

const requiresEngine = "module game\ngo 1.18\nrequire " + protocol.EngineModule + " v2.9.4\n"

func TestRaisingTheGoLineKeepsTheGODEBUGDefaults(t *testing.T) {
	tests := []struct{ lines, want string }{
		{lines: "", want: "go 1.24.0 godebug default=go1.16"},
		{lines: "go 1.21.3\ntoolchain go1.26.0\n", want: "go 1.24.0 toolchain go1.26.0 godebug default=go1.21.3"},
		{lines: "go 1.23\ngodebug panicnil=1\n", want: "go 1.24.0 godebug ( panicnil=1 default=go1.23 )"},
		{lines: "go 1.23\ngodebug default=go1.21\n", want: "go 1.24.0 godebug default=go1.21"},
		{lines: "go 1.25\n", want: "go 1.25"},
	}
	for _, test := range tests {
		ofModule := Project{modules: []*mainModule{moduleOf(t, ".", test.lines)}}
		projects := []Project{ofModule}
		if test.lines != "" {
			work, err := modfile.ParseWork("go.work", []byte(test.lines), nil)
			check(t, err)
			projects = append(projects, Project{work: work})
		}
		for _, p := range projects {
			raised := Project{work: p.workspaceWithGoLine("1.24.0")}
			text, err := raised.redirectedWorkspace(nil)
			check(t, err)
			if got := strings.Join(strings.Fields(string(text)), " "); got != test.want {
				t.Errorf("%q gives %q, want %q", test.lines, got, test.want)
			}
		}
	}
}

func TestTheProjectsOwnEngineIsNoOverride(t *testing.T) {
	p := inspect(t, newFolder(t, map[string]string{"go.mod": requiresEngine, "vendor/modules.txt": ""}), "")
	got, err := p.WithEngine("2.9.4")
	if err != nil || got != p {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAnOverrideIsRefusedWithAModfile(t *testing.T) {
	dir := newFolder(t, map[string]string{"go.mod": "module game\n", "dev.mod": requiresEngine})
	_, err := inspect(t, dir, "-modfile=dev.mod").WithEngine("v2.8")
	if err == nil || !strings.Contains(err.Error(), "require that version in "+filepath.Join(dir, "dev.mod")) {
		t.Errorf("got %v", err)
	}
}

func TestAnOverrideLeavesOutTheModulesOwnForkAndItsAgent(t *testing.T) {
	dir := newFolder(t, map[string]string{
		"go.mod": requiresEngine +
			"replace " + protocol.EngineModule + " => ./fork\n" +
			"replace " + protocol.Module + " => ./fork/" + fork.AgentDir + "\n",
		"fork/" + fork.ManifestName: `{"version": 1}`,
	})
	p, err := inspect(t, dir, "").WithEngine("v2.9.4")
	check(t, err)
	if p.Engine != (Dependency{Version: "v2.9.4"}) || p.Agent.Required() {
		t.Errorf("the engine is %+v, and the agent %+v", p.Engine, p.Agent)
	}
}

func TestAnEngineThatNeedsANewerGoIsRefused(t *testing.T) {
	p := inspect(t, newFolder(t, map[string]string{"go.mod": requiresEngine}), "")
	forkDir := newFolder(t, map[string]string{"go.mod": "module engine\ngo 1.999.0\n"})
	_, err := p.arrangeOverride(t.Context(), plan{redirects: []Redirect{{Path: protocol.EngineModule, Dir: forkDir}}})
	if err == nil || !strings.Contains(err.Error(), "needs Go 1.999.0") {
		t.Errorf("got %v", err)
	}
}
