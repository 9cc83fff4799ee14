package ebipilot_test

import (
	"os/exec"
	"strings"
	"testing"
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
