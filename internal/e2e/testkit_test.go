package e2e

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"strconv"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

// The parts of this test share one game, and each starts from where the one before left it.
func TestTestkitReadsAndWaits(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t), testkit.WithArgs("a", "b"), testkit.WithEnv("PROBE_ENV", "v"))
	noError(t, g.Ping())
	noError(t, g.Expect(`args[1] == "b" && env == "v" && updates == 1`))

	checkTestkitReads(t, g)
	checkTestkitRefusals(t, g)
	checkTestkitWaits(t, g)
	wantPixel(t, must(g.Screenshot())(t), 40, 0, red)

	noError(t, g.Shutdown())
	noError(t, g.Shutdown()) // A second call does nothing.
	wantError(t, g.Ping(), rpc.KindExited, "the game exited at tick 41")
}

func checkTestkitReads(t *testing.T, g *testkit.Game) {
	if got := readState[uint64](t, g, "zoo.huge"); got != math.MaxUint64 {
		t.Errorf("a typed read gave %d", got)
	}
	if got := readState[image.Point](t, g, "zoo.scene"); got != image.Pt(3, 4) {
		t.Errorf("a struct read gave %+v", got)
	}
	if got := readState[[]int](t, g, "zoo.many"); len(got) != 100_000 {
		t.Errorf("a long list came back with %d elements", len(got))
	}
	if got := must(g.StateQuery("", "updates"))(t); got != 1.0 {
		t.Errorf("StateQuery gave %#v, want a float64", got)
	}
}

func checkTestkitRefusals(t *testing.T, g *testkit.Game) {
	_, err := testkit.State[string](g, "updates")
	wantError(t, err, rpc.KindRefused, "does not fit a string")
	if _, err := g.StateQuery("", "mana"); !errors.Is(err, ebipilot.ErrPathNotFound) {
		t.Errorf("got %v, want ErrPathNotFound", err)
	}
	wantError(t, g.PressKey(3), rpc.KindUsage, "expected an ebiten.Key or its name, not the int 3")
	wantError(t, g.PressMouseButton(nil), rpc.KindUsage)
}

// checkTestkitWaits holds D down, so that x counts the ticks of each wait. It leaves x at 40.
func checkTestkitWaits(t *testing.T, g *testkit.Game) {
	x := func() int { return readState[int](t, g, "x") }
	noError(t, g.PressKey("D"))

	met := g.WaitFor(func() bool { return x() >= 5 }, time.Second)
	if !met || x() != 5 {
		t.Error("WaitFor did not stop on the first tick that met it")
	}
	met = g.WaitFor(func() bool { return false }, 500*time.Millisecond)
	if met || x() != 35 {
		t.Error("WaitFor did not give up after 30 ticks")
	}
	noError(t, g.WaitUntil("x == 40", time.Second))
	wantError(t, g.WaitUntil("x == 0", 0), rpc.KindTimeout, "x was 40 after 0 ticks")
}

func TestTestkitGamesAreListedButNeverPicked(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	pid := strconv.Itoa(g.PID())
	list := run(t, "", nil, "ebipilot", "list", "--json")
	wantContains(t, "the list", list, `"pid":`+pid+`,"state":"paused","paused":true,"owner":"test"`)
	wantContains(t, "the error of ping", runFailing(t, "", nil, "ebipilot", "ping"), "those of tests")
	run(t, "", nil, "ebipilot", "ping", "--pid", pid)
}

func TestGameDiesWithItsSupervisor(t *testing.T) {
	t.Parallel()
	runtimeDir := shortTempDir(t)
	env := []string{rundir.EnvDir + "=" + runtimeDir}
	probe := gameBinary(t, newestEngine(t), "probe")
	out := run(t, "", env, "ebipilot", "launch", "--json", "--timeout", testTimeout.String(), probe)
	pid := decodeJSON[struct{ PID int }](t, []byte(out)).PID

	noError(t, killProcess(parentOf(t, pid)))
	wantGameGone(t, pid, runtimeDir)
}

// This test changes the working folder and the environment, so it cannot run in parallel.
func TestGoldenImageAndPrivateHome(t *testing.T) {
	saver := gameBinary(t, newestEngine(t), "saver")
	t.Chdir(t.TempDir())
	g := launchTarget(t, saver)
	other := launchTarget(t, saver)
	home := readState[string](t, g, "home")
	if home == os.Getenv("HOME") || home == readState[string](t, other, "home") {
		t.Errorf("the home %s is shared", home)
	}

	// The image does not start at 0,0, and a difference is given from its corner.
	whole := image.NewNRGBA(image.Rect(0, 0, 9, 9))
	part := whole.SubImage(image.Rect(4, 4, 8, 8))
	t.Setenv("EBIPILOT_UPDATE", "1")
	noError(t, g.GoldenImage("part", part))
	t.Setenv("EBIPILOT_UPDATE", "0")
	whole.SetNRGBA(5, 6, color.NRGBA{A: 3})
	wantError(t, g.GoldenImage("part", part), rpc.KindExpectation, "1,2 is #00000003, not #00000000")
	noError(t, g.GoldenImage("part", part, testkit.Tolerance(3)))
	noError(t, g.GoldenImage("part", part, testkit.MaxPixels(1)))
	wantError(t, g.GoldenImage("part", part, testkit.Region(image.Rectangle{})), rpc.KindUsage, "is empty")

	t.Setenv("EBIPILOT_UPDATE", "1")
	noError(t, g.GoldenState("saver", []string{"home"}))
	t.Setenv("EBIPILOT_UPDATE", "0")
	wantError(t, other.GoldenState("saver", []string{"home"}), rpc.KindExpectation, "\n+ home = ")
	wantError(t, other.GoldenState("saver", []string{"home"}, testkit.Ignore("home")), rpc.KindRefused, "leaves nothing")
	wantError(t, g.GoldenState("saver", nil), rpc.KindUsage, "state needs paths")
	wantError(t, g.GoldenText("saver"), rpc.KindRefused, "would be empty")
}
