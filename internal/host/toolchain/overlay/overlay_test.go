package overlay

import (
	"bytes"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// toolchains are values for GOTOOLCHAIN. The matrix build tag adds one.
var toolchains = []string{"local"}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toolchainOf(t *testing.T, g gocmd.Go) (toolchain Toolchain) {
	t.Helper()
	out, err := g.Run(t.Context(), "env", "-json")
	check(t, err)
	check(t, json.Unmarshal(out, &toolchain))
	return toolchain
}

// guest is the program in the folder of that name.
type guest string

func buildGuest(t *testing.T, name string) guest {
	t.Helper()
	t.Setenv(cache.EnvDir, t.TempDir())
	g := gocmd.Go{Env: []string{"GOTOOLCHAIN=" + name}}
	patch, err := For(t.Context(), g, toolchainOf(t, g))
	check(t, err)
	overlay, program := filepath.Join(t.TempDir(), "overlay.json"), filepath.Join(t.TempDir(), "guest")
	check(t, os.WriteFile(overlay, patch.Overlay.JSON(), 0o600))
	_, err = patch.Go.Run(t.Context(), "build", "-trimpath", "-buildvcs=false", "-overlay", overlay, "-o", program, "./guest")
	check(t, err)
	return guest(program)
}

func (g guest) play(t *testing.T, scene string, s handoff.Determinism) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, string(g), scene)
	cmd.Env = append(cmd.Environ(), handoff.EnvDeterminism+"="+s.Variable(false))
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, out, &stderr)
	}
	return string(out)
}

func seed(n int64) handoff.Determinism {
	return handoff.Determinism{Seed: n, Random: true, Clock: true}
}

func TestGuest(t *testing.T) {
	for _, name := range toolchains {
		t.Run(name, func(t *testing.T) {
			g := buildGuest(t, name)
			t.Run("seeds", g.testSeeds)
			t.Run("crypto", g.testCrypto)
			waits := "sleep 1h0m0s\nafter 1h0m0s\nworker 1h0m0s\nspin 1.0001ms\n"
			for scene, want := range map[string]string{
				"timers":  "after 10 95ms\nelapsed 1s -1s 1000000000\ncounts 40 333 33 50\nstop true 0 false true\npaused 1s 40\n",
				"waiting": waits + waits + "absorbed 1.004s\n",
				"network": "deadline answer\nrace answer\npolled true\nclient timeout 0s\ncontext timeout\n",
				"spinner": "loaded 1 0\nfreed 1\n",
				"queue":   "queue true 0\n",
			} {
				t.Run(scene, func(t *testing.T) {
					if got := g.play(t, scene, seed(1)); got != want {
						t.Errorf("got\n%s\nwant\n%s", got, want)
					}
				})
			}
		})
	}
}

func (g guest) testSeeds(t *testing.T) {
	differ := func(a, b string) {
		t.Helper()
		for line := range strings.Lines(a) {
			if strings.Contains(b, line) != (line == "varies true\n") {
				t.Errorf("both runs have %s", line)
			}
		}
	}
	first := g.play(t, "random", seed(0))
	for range 20 {
		if again := g.play(t, "random", seed(0)); again != first {
			t.Fatalf("one seed gave\n%s\nand\n%s", first, again)
		}
	}
	differ(first, g.play(t, "random", seed(-1)))
	for _, unseeded := range []handoff.Determinism{{}, {Clock: true}} {
		differ(g.play(t, "random", unseeded), g.play(t, "random", unseeded))
	}
}

func (g guest) testCrypto(t *testing.T) {
	text := func(n int64, crypto bool) string {
		return g.play(t, "crypto", handoff.Determinism{Seed: n, Random: true, Crypto: crypto})
	}
	actual, fixed := text(1, false), text(1, true)
	if text(1, false) == actual || text(1, true) != fixed || text(2, true) == fixed {
		t.Error("crypto/rand must follow the seed when asked to, and only then")
	}
}

func TestEditsKeepEveryLineInPlace(t *testing.T) {
	src := os.DirFS(filepath.Join(toolchainOf(t, gocmd.Go{}).GOROOT, "src"))
	changes, err := Changes(src)
	check(t, err)
	edited := 0
	for name, text := range changes {
		if stock, err := fs.ReadFile(src, name); err == nil {
			if edited++; bytes.Count(stock, []byte("\n")) != bytes.Count(text, []byte("\n")) {
				t.Errorf("%s has another number of lines", name)
			}
		}
	}
	if edited < 10 {
		t.Errorf("only %d files are edited", edited)
	}
}

func TestAnotherLibraryDoesNotFit(t *testing.T) {
	_, err := Changes(fstest.MapFS{"runtime/runtime2.go": {Data: []byte("package runtime\n")}})
	if err == nil || !strings.Contains(err.Error(), "runtime/runtime2.go") {
		t.Errorf("got %v", err)
	}
	for output, want := range map[string]bool{
		"# runtime\npilot_owner.go:3: undefined: findfunc": true, "# example.com/time\nmain.go:3: undefined: x": false,
	} {
		if Blames(output) != want {
			t.Errorf("Blames(%q) is not %t", output, want)
		}
	}
}
