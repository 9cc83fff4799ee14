package e2e

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Users commit what "ebipilot patch" writes, so every later release must cope with what 0.3.0 wrote.
//
// testdata/upgrade has a game with the manifest and the go.mod that 0.3.0 wrote for it, which must never be
// regenerated. The go.mod is called patched.mod, as a folder with a go.mod is left out of a module download.
// The engine's source may not be committed, so the code in the fork is this release's. These tests therefore
// cover the manifest, its hash, go.mod and the folder's layout, but not the agent of 0.3.0.
const (
	upgradeData    = "testdata/upgrade"
	upgradeForkDir = "third_party/ebiten"
	// upgradeExtraFile is in the fork of these tests and not in this release's, so a refresh has work to do.
	upgradeExtraFile = upgradeForkDir + "/only_in_030.go"
)

// manifest030 is the part of a manifest from 0.3.0 that these tests read.
type manifest030 struct {
	Contents string `json:"contents"`
	// GoMod and GoSum are the module's files from before it was patched.
	GoMod string `json:"go_mod"`
	GoSum string `json:"go_sum"`
}

func TestModulePatchedBy030BuildsAndRefreshes(t *testing.T) {
	t.Parallel()
	sh, manifest := modulePatchedBy030(t)
	if deps := run(t, sh.dir, nil, "go", "list", "-deps", "."); !strings.Contains(deps, "/rpc/agent\n") {
		t.Errorf("a plain build has no agent:\n%s", deps)
	}
	run(t, sh.dir, nil, "go", "build", "-o", filepath.Join(t.TempDir(), "game"), ".")

	seededState := func() string {
		sh.launch("--seed", "7", ".")
		state := sh.start("state").wantExit(0, "roll: ")
		sh.start("exit").wantExit(0)
		return state
	}
	before := seededState()
	sh.start("patch").wantExit(0, "OK: patched")
	if _, err := os.Stat(sh.path(upgradeExtraFile)); err == nil {
		t.Error("the refresh has kept the old fork")
	}
	if after := seededState(); after != before {
		t.Errorf("one seed gave\n%s\nbefore the refresh, and\n%s\nafter it", before, after)
	}
	wantUndoRestores(t, sh, manifest)
}

func TestModulePatchedBy030IsUndone(t *testing.T) {
	t.Parallel()
	sh, manifest := modulePatchedBy030(t)
	// This drops the engine's checksums, which the undo must bring back.
	run(t, sh.dir, nil, "go", "mod", "tidy")
	if readFile(t, sh.path("go.sum")) == manifest.GoSum {
		t.Fatal("go mod tidy has not changed go.sum")
	}

	// The manifest of 0.3.0 does not list the fork's files, and yet one of the user's is noticed.
	notes := sh.write(upgradeForkDir+"/notes.txt", "mine")
	sh.start("patch", "--undo").wantExit(2, "did not write: notes.txt;")
	noError(t, os.Remove(notes))

	wantUndoRestores(t, sh, manifest)
}

// wantUndoRestores runs "patch --undo", and checks that the module is as it was before it was patched.
func wantUndoRestores(t *testing.T, sh *shell, manifest manifest030) {
	t.Helper()
	sh.start("patch", "--undo").wantExit(0, "restored go.mod")
	if got := readFile(t, sh.path("go.mod")); got != manifest.GoMod {
		t.Errorf("go.mod is\n%s\nwant\n%s", got, manifest.GoMod)
	}
	if got := readFile(t, sh.path("go.sum")); got != manifest.GoSum {
		t.Errorf("go.sum is\n%s\nwant\n%s", got, manifest.GoSum)
	}
	if _, err := os.Stat(sh.path("third_party")); err == nil {
		t.Error("the fork's folder is still there")
	}
}

// modulePatchedBy030 returns a shell whose working folder is a game's module as 0.3.0 would have left it.
func modulePatchedBy030(t *testing.T) (*shell, manifest030) {
	t.Helper()
	if testing.Short() {
		t.Skip("it patches an engine and builds a game")
	}
	manifestText := readFile(t, filepath.Join(upgradeData, "ebipilot.json"))
	manifest := decodeJSON[manifest030](t, []byte(manifestText))
	sh := newShell(t)
	writeFile(t, sh.path("main.go"), readFile(t, filepath.Join(upgradeData, "main.go")))
	writeFile(t, sh.path("go.mod"), manifest.GoMod)
	writeFile(t, sh.path("go.sum"), manifest.GoSum)

	sh.start("patch", "--dir", upgradeForkDir).wantExit(0)
	writeFile(t, sh.path(upgradeExtraFile), "package ebiten\n")

	// The hash is the only part of the manifest that depends on the fork's code.
	hash := contentsHash030(t, sh.path(upgradeForkDir))
	writeFile(t, sh.path(upgradeForkDir+"/ebipilot.json"), strings.Replace(manifestText, manifest.Contents, hash, 1))
	writeFile(t, sh.path("go.mod"), readFile(t, filepath.Join(upgradeData, "patched.mod")))
	return sh, manifest
}

// contentsHash030 returns the hash that 0.3.0 puts in the manifest of the fork in dir. It shares no code with
// ebipilot, because a change to ebipilot's hash would make every committed fork look edited.
func contentsHash030(t *testing.T, dir string) string {
	t.Helper()
	code := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(name, ".go") {
			code[name] = strings.ReplaceAll(readFile(t, filepath.Join(dir, name)), "\r\n", "\n")
		}
		return err
	})
	noError(t, err)
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(code)) {
		_, _ = fmt.Fprintf(hash, "%s %d\n%s", name, len(code[name]), code[name])
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
