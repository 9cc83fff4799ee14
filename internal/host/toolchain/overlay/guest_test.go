package overlay

import (
	"bytes"
	"context"
	"debug/buildinfo"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/gocmd"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
)

// toolchains has the values of GOTOOLCHAIN to test with. The matrix build tag adds one.
var toolchains = []string{"local"}

const sceneTimeout = 2 * time.Minute

// guest is the path of the program in the folder of that name, built with the overlay.
type guest string

func buildGuest(t *testing.T, toolchain string) guest {
	t.Helper()
	program := filepath.Join(t.TempDir(), "guest")
	buildWithOverlay(t, []string{"GOTOOLCHAIN=" + toolchain}, "-o", program, "./guest")
	return guest(program)
}

func buildWithOverlay(t *testing.T, env []string, args ...string) {
	t.Helper()
	t.Setenv(cache.EnvDir, t.TempDir())
	g := gocmd.Go{Env: env}
	patch, err := For(t.Context(), g, toolchainOf(t, g))
	check(t, err)
	overlay := filepath.Join(t.TempDir(), "overlay.json")
	check(t, os.WriteFile(overlay, patch.Overlay.JSON(), 0o600))
	build := []string{"build", "-trimpath", "-buildvcs=false", "-overlay", overlay}
	_, err = patch.Go.Run(t.Context(), append(build, args...)...)
	check(t, err)
}

// A game still builds where the overlay does not compile, so no other test would notice.
func TestTheOverlayCompilesForOtherSystems(t *testing.T) {
	if testing.Short() {
		t.Skip("it compiles the standard library")
	}
	for system, arch := range map[string]string{"windows": "amd64", "darwin": "arm64"} {
		buildWithOverlay(t, []string{"GOOS=" + system, "GOARCH=" + arch, "CGO_ENABLED=0"}, "net", "crypto/rand", "math/rand")
	}
}

// play runs one of the guest's scenes and returns what it printed.
func (g guest) play(t *testing.T, scene string, settings handoff.Determinism) string {
	t.Helper()
	return g.playIn(t, "", scene, handoff.EnvDeterminism+"="+settings.Variable(false))
}

// playIn is play in a folder, with any variables.
func (g guest) playIn(t *testing.T, dir, scene string, env ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), sceneTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, string(g), scene)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), env...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s%s", err, out, &stderr)
	}
	return string(out)
}

func seeded(seed int64) handoff.Determinism {
	return handoff.Determinism{Seed: seed, Random: true, Clock: true}
}

func TestGuest(t *testing.T) {
	if testing.Short() {
		t.Skip("it rebuilds the standard library")
	}
	for _, toolchain := range toolchains {
		t.Run(toolchain, func(t *testing.T) {
			g := buildGuest(t, toolchain)
			t.Run("seeds", g.testSeeds)
			t.Run("known values", g.testKnownValues)
			t.Run("crypto", g.testCrypto)
			t.Run("jump", g.testJump)
			t.Run("used", g.testUsed)
			t.Run("maps", g.testMaps)
			t.Run("pointers", g.testPointers)
			t.Run("random file calls", g.testRandomFileCalls)
			t.Run("temporary files", g.testTemporaryFiles)
			g.testClockScenes(t)
		})
	}
}

func (g guest) testClockScenes(t *testing.T) {
	const waits = "sleep 1h0m0s\nafter 1h0m0s\nworker 1h0m0s\nspin 1.0001ms\n"
	outputs := map[string]string{
		"timers": `after 10 95ms
elapsed 1s -1s 1000000000
counts 40 333 33 50
stop true 0 false true
paused 1s 40
`,
		"waiting":   waits + waits + "absorbed 1.004s\n",
		"network":   "deadline answer\nrace answer\npolled true\nclient timeout 0s\ncontext timeout\n",
		"dates":     "conn ok timeout\npipe ok timeout\ndialer ok timeout\ncontext ok timeout\nclient timeout\n",
		"sleeper":   "slept 1.1s\n",
		"spinner":   "loaded 1 0\nfreed 1\n",
		"queue":     "queue true 0\n",
		"tickers":   "capacity 0 0\nreceived true 0\n",
		"abandoned": "collected true\n",
	}
	for scene, want := range outputs {
		t.Run(scene, func(t *testing.T) {
			if got := g.play(t, scene, seeded(1)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func (g guest) testJump(t *testing.T) {
	const want = `start 2026-03-29T00:59:00.5Z
10ms 10 10 0
8760h0m0.01s 11 11 1
8760h0m0.02s 21 21 1
unread 8760h0m0.011s
`
	settings := handoff.EnvDeterminism + "=" + seeded(1).Variable(false)
	if got := g.playIn(t, "", "jump", settings, handoff.EnvStart+"=1774745940500000000"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (g guest) testUsed(t *testing.T) {
	const want = `{CryptoRand:false FilesRead:[] FilesWritten:[] Network:[]}
network true false []
files [settings] [draft save] true
drawn 7 true
`
	for _, crypto := range []bool{false, true} {
		settings := handoff.Determinism{Random: true, Clock: true, Files: true, Crypto: crypto}
		env := []string{handoff.EnvDeterminism + "=" + settings.Variable(false), handoff.EnvView + "=" + t.TempDir()}
		if got := g.playIn(t, t.TempDir(), "used", env...); got != want {
			t.Errorf("with %+v: got\n%s\nwant\n%s", settings, got, want)
		}
	}
}

func (g guest) testPointers(t *testing.T) {
	const want = `[{"X":1,"Y":2},{"X":1,"Y":2},{"X":1,"Y":2},{"$opaque":"unsafe.Pointer"}]
mistaken 0
`
	if got := g.play(t, "pointers", handoff.Determinism{}); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func (g guest) testMaps(t *testing.T) {
	for _, settings := range []handoff.Determinism{seeded(1), {}} {
		if got := g.play(t, "maps", settings); got != "read 100\n" {
			t.Errorf("with %+v: got %q", settings, got)
		}
	}
}

func (g guest) testSeeds(t *testing.T) {
	first := g.play(t, "random", seeded(0))
	for range 20 {
		if again := g.play(t, "random", seeded(0)); again != first {
			t.Fatalf("one seed gave\n%s\nand\n%s", first, again)
		}
	}
	checkAllValuesDiffer(t, first, g.play(t, "random", seeded(-1)))
	for _, unseeded := range []handoff.Determinism{{}, {Clock: true}} {
		checkAllValuesDiffer(t, g.play(t, "random", unseeded), g.play(t, "random", unseeded))
	}
}

// checkAllValuesDiffer checks that two runs of the scene "random" share only the line that says
// that ranges over one map start at different keys.
func checkAllValuesDiffer(t *testing.T, first, second string) {
	t.Helper()
	for line := range strings.Lines(first) {
		shared := strings.Contains(second, line)
		wantShared := line == "varies true\n"
		if shared != wantShared {
			t.Errorf("the second run has the line %q: got %t, want %t", line, shared, wantShared)
		}
	}
}

// Users' recordings depend on these values, which are those of release 0.3.0. The values that come
// from a hash function are not among them, as those differ between processors.
func (g guest) testKnownValues(t *testing.T) {
	const known = `init 15759789610668606014
start 1753335528045401970
v1 8315559356158551909
v2 4170387544780763055
workers [18437606449364853042 18380570057396118324 7012661746295613624 87113177719726524 12367277988563361222 15850026837150260170 15920002335159261621 11579245963097555201]
`
	// Select shares its stream with ranges over maps, whose use of it depends on the compiler.
	selects := "select aaabbbababaaaabaaabbababbababbbaaabbabbaaabaababbaaabbaaababaaba\n"
	if info, err := buildinfo.ReadFile(string(g)); err == nil && version.Compare(info.GoVersion, "go1.27") >= 0 {
		selects = "select bbabaababbaabbbababaaaaaaabbbbabbbbbaabaababbbaaabbaaabbbaaaaaaa\n"
	}
	got := g.play(t, "random", seeded(1))
	for line := range strings.Lines(known + selects) {
		if !strings.Contains(got, line) {
			t.Errorf("the line %q is not in\n%s", line, got)
		}
	}
}

func (g guest) testCrypto(t *testing.T) {
	text := func(seed int64, crypto bool) string {
		return g.play(t, "crypto", handoff.Determinism{Seed: seed, Random: true, Crypto: crypto})
	}
	unasked := text(1, false)
	if text(1, false) == unasked {
		t.Error("crypto/rand follows the seed without being asked to")
	}
	fixed := text(1, true)
	if text(1, true) != fixed {
		t.Error("crypto/rand does not repeat with the same seed")
	}
	if text(2, true) == fixed {
		t.Error("crypto/rand gives the same for another seed")
	}
}
