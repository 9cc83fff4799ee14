package fork

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stockEngine(t *testing.T, release string) string {
	t.Helper()
	m, err := gocmd.Download(t.Context(), protocol.EngineModule, release)
	check(t, err)
	return m.Dir
}

func TestEverySetFitsEveryListedRelease(t *testing.T) {
	sets, err := Sets(Embedded())
	check(t, err)
	for _, set := range sets {
		for _, release := range set.Versions {
			dir := stockEngine(t, release)
			changes, err := set.Changes(os.DirFS(dir), nil)
			if err != nil {
				t.Errorf("%s: %v", release, err)
			}
			for name, data := range changes {
				// The engine's licence asks that changed files say so.
				if !bytes.Contains(data, []byte("by ebipilot.")) {
					t.Errorf("%s: %s does not say that ebipilot changed it", release, name)
				}
				if _, err := os.Stat(filepath.Join(dir, name)); set.Added[name] != nil && err == nil {
					t.Errorf("%s already has %s", release, name)
				}
			}
		}
	}
}

func TestEbitenPatchIsCurrentAndGitAppliesIt(t *testing.T) {
	sets, err := Sets(Embedded())
	check(t, err)
	set := sets[len(sets)-1]
	patch, err := filepath.Abs("../../../../ebiten.patch")
	check(t, err)
	if committed, _ := os.ReadFile(patch); !bytes.Equal(committed, set.Diff()) {
		t.Fatal(`ebiten.patch is stale; run "make patches"`)
	}

	stock, dir := os.DirFS(stockEngine(t, set.Base())), t.TempDir()
	check(t, os.CopyFS(dir, stock))
	for _, args := range [][]string{{"init", "-q"}, {"apply", "--whitespace=error", patch}} {
		if out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
	}
	changes, err := set.Changes(stock, nil)
	check(t, err)
	for name, want := range changes {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.Equal(got, want) {
			t.Errorf("git and ebipilot patch %s differently", name)
		}
	}
}

func TestHooksFindMovedCodeAndRefuseChangedCode(t *testing.T) {
	set := &Set{Hooks: []byte("--- a.go\n+++ a.go\n@@ -5,2 +5,3 @@\n one\n+hook\n two\n"), Added: Files{}}
	for source, want := range map[string]string{
		"one\ntwo\n":                      "one\nhook\ntwo\n",
		"one\r\ntwo\r\n":                  "one\nhook\ntwo\n",
		"one\ntwo\n\n\n\none\ntwo\nend\n": "one\ntwo\n\n\n\none\nhook\ntwo\nend\n",
		"one\nother\ntwo\n":               "",
	} {
		changes, err := set.Changes(fstest.MapFS{"a.go": {Data: []byte(source)}}, nil)
		if string(changes["a.go"]) != want || (err != nil) != (want == "") {
			t.Errorf("%q gave %q, %v", source, changes["a.go"], err)
		}
	}
}

// With no requirements and an old go line, vet fails on any import from outside
// the standard library and on any use of a newer one.
func TestAgentNeedsOnlyTheOldStandardLibrary(t *testing.T) {
	files, err := Agent()
	check(t, err)
	dir := t.TempDir()
	check(t, files.Write(dir))
	_, err = gocmd.Go{Dir: dir, Env: []string{"GOWORK=off", "GOFLAGS=-trimpath", "GOPROXY=off"}}.Run(t.Context(), "vet", "./...")
	check(t, err)

	// The game's clock and randomness are the game's.
	for name, data := range files {
		for _, banned := range []string{"time.Now(", "time.Since(", "time.After", "time.Sleep(", "time.NewTi", "\t\"math/rand", `import "math/rand`} {
			code := strings.ReplaceAll(string(data), "realtime.", "")
			if strings.Contains(code, banned) && !strings.Contains(name, "/realtime/") {
				t.Errorf("%s uses %s", name, banned)
			}
		}
	}
}
