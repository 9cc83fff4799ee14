package fork

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func embeddedSets(t *testing.T) []*Set {
	t.Helper()
	sets, err := Sets(Embedded())
	check(t, err)
	return sets
}

func stockEngine(t *testing.T, release string) fs.FS {
	t.Helper()
	module, err := gocmd.Download(t.Context(), protocol.EngineModule, release)
	check(t, err)
	return os.DirFS(module.Dir)
}

func TestEverySetFitsEveryListedRelease(t *testing.T) {
	if testing.Short() {
		t.Skip("it downloads and patches every listed engine")
	}
	for _, set := range embeddedSets(t) {
		for _, release := range set.Versions {
			t.Run(release, func(t *testing.T) {
				checkFits(t, set, stockEngine(t, release))
			})
		}
	}
}

func checkFits(t *testing.T, set *Set, engine fs.FS) {
	t.Helper()
	changes, err := set.Changes(engine, nil)
	check(t, err)
	for name, data := range changes {
		// The engine's licence asks that changed files say so.
		if !bytes.Contains(data, []byte("by ebipilot.")) {
			t.Errorf("%s does not say that ebipilot changed it", name)
		}
	}
	for name := range set.Added {
		if _, err := fs.Stat(engine, name); err == nil {
			t.Errorf("the engine already has %s", name)
		}
	}
	hooks, err := set.askHooks()
	check(t, err)
	for _, hook := range hooks {
		files, err := parsePackage(engine, nil, hook.dir)
		check(t, err)
		if !hook.insertInto(files) {
			t.Errorf("the Ask hook for %s does not fit", hook.function)
		}
	}
	if changes[askMissingFile] != nil {
		t.Error("the fork says that the Ask hooks are missing")
	}
}

func TestEbitenPatchGivesTheSameFork(t *testing.T) {
	if testing.Short() {
		t.Skip("it downloads, copies and patches an engine")
	}
	sets := embeddedSets(t)
	newest := sets[len(sets)-1]
	stock := stockEngine(t, newest.Base())
	changes, err := newest.Changes(stock, nil)
	check(t, err)
	byCommand := t.TempDir()
	check(t, Copy(byCommand, stock, changes))

	patch, err := filepath.Abs("../../../../ebiten.patch")
	check(t, err)
	byGit := t.TempDir()
	check(t, os.CopyFS(byGit, stock))
	runGit(t, byGit, "init", "-q")
	runGit(t, byGit, "apply", "--whitespace=error", patch)

	want, err := Read(os.DirFS(byCommand))
	check(t, err)
	got, err := Read(os.DirFS(byGit))
	check(t, err)
	for name, data := range want {
		if !bytes.Equal(got[name], data) {
			t.Errorf("git and ebipilot patch %s differently", name)
		}
	}
	if got.Hash() != want.Hash() {
		t.Error(`ebiten.patch is stale; run "make patches"`)
	}
}

func runGit(t *testing.T, dir string, args ...string) {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args[0], err, out)
	}
}
