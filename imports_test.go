package ebipilot_test

import (
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

// Requiring ebipilot must never move a game's engine version.
func TestModuleDoesNotRequireTheEngine(t *testing.T) {
	if deps := goList(t, "-deps", "-test", "./..."); strings.Contains(deps, "hajimehoshi/ebiten") {
		t.Error("a package imports the engine")
	}
}

// A game that imports the root package and ships must carry no agent.
func TestRootPackageOpensNothing(t *testing.T) {
	for dep := range strings.FieldsSeq(goList(t, "-tags=release", "-deps", ".")) {
		if dep == "net" || dep == "os/exec" || strings.Contains(dep, "/rpc") || strings.Contains(dep, "embed") {
			t.Errorf("it imports %s", dep)
		}
	}
}

// layers goes from the bottom up. A package belongs to the first with a pattern
// that matches it, and may import that layer and those below.
var layers = [][]string{
	{".", "inputmode", "state", "rpc", "internal/protocol", "internal/protocol/*", "internal/game/*", "patches"},
	{"rpc/agent"},
	{"script", "internal/host/*", "internal/host/toolchain/*", "internal/host/toolchain/overlay/guest"},
	{"testkit", "internal/frontend/*"},
	{"cmd/*", "internal/tools/*", "internal/e2e"},
}

func TestImportsGoDown(t *testing.T) {
	layerOf := func(pkg string) int {
		name := path.Join(".", strings.TrimPrefix(pkg, protocol.Module))
		layer := slices.IndexFunc(layers, func(patterns []string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool {
				matched, _ := path.Match(pattern, name)
				return matched
			})
		})
		if layer < 0 {
			t.Errorf("%s is in no layer", name)
		}
		return layer
	}
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		all := strings.Fields(line)
		own := layerOf(all[0])
		for _, imported := range all[1:] {
			// Only the patches import the agent: it starts to act on its process.
			if strings.HasPrefix(imported, protocol.Module) && (layerOf(imported) > own || strings.HasSuffix(imported, "/rpc/agent")) {
				t.Errorf("%s imports %s", all[0], imported)
			}
		}
	}
}

func TestPatchesImportOnlyTheAgent(t *testing.T) {
	sets, err := fork.Sets(fork.Embedded())
	if err != nil {
		t.Fatal(err)
	}
	ours := regexp.MustCompile(`"` + protocol.Module + `[^"]*"`)
	for _, set := range sets {
		if imported := slices.Compact(ours.FindAllString(string(set.Diff()), -1)); !slices.Equal(imported, []string{`"` + protocol.Module + `/rpc/agent"`}) {
			t.Errorf("%s imports %v", set.Minor, imported)
		}
	}
}
