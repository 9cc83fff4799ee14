package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestTestkitReadsAndWaits(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t), testkit.WithArgs("a", "b"), testkit.WithEnv("PROBE_ENV", "v"))
	noError(t, g.Ping())
	noError(t, g.Expect(`args[1] == "b" && env == "v" && updates == 1`))

	if got := readState[uint64](t, g, "zoo.huge"); got != 1<<64-1 {
		t.Errorf("a typed read gave %d", got)
	}
	if got := readState[struct{ X, Y int }](t, g, "zoo.scene"); got.X != 3 || got.Y != 4 {
		t.Errorf("a struct read gave %+v", got)
	}
	if got := len(readState[[]int](t, g, "zoo.many")); got != 100_000 {
		t.Errorf("a long list came back with %d elements", got)
	}
	if got := must(g.StateQuery("", "updates"))(t); got != 1.0 {
		t.Errorf("StateQuery gave %#v, want a float64", got)
	}
	_, err := testkit.State[string](g, "updates")
	wantError(t, err, rpc.KindRefused, "does not fit a string")
	if _, err := g.StateQuery("", "mana"); !errors.Is(err, ebipilot.ErrPathNotFound) {
		t.Errorf("got %v, want ErrPathNotFound", err)
	}
	wantError(t, g.PressKey(3), rpc.KindUsage, "expected an ebiten.Key or its name, not the int 3")
	wantError(t, g.PressMouseButton(nil), rpc.KindUsage)

	noError(t, g.PressKey("D"))
	if !g.WaitFor(func() bool { return readState[int](t, g, "x") >= 5 }, time.Second) || readState[int](t, g, "x") != 5 {
		t.Error("WaitFor did not stop on the first tick that met it")
	}
	if g.WaitFor(func() bool { return false }, 500*time.Millisecond) || readState[int](t, g, "x") != 35 {
		t.Error("WaitFor did not give up after 30 ticks")
	}
	noError(t, g.WaitUntil("x == 40", time.Second))
	wantError(t, g.WaitUntil("x == 0", 0), rpc.KindTimeout, "x was 40 after 0 ticks")

	if got := must(g.Screenshot())(t).RGBAAt(40, 0); got != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the pixel is %v", got)
	}
	noError(t, g.Shutdown())
	noError(t, g.Shutdown())
	wantError(t, g.Ping(), rpc.KindExited, "the game exited at tick 41")
}

func TestTestkitGamesAreListedButNeverPicked(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t))
	pid := strconv.Itoa(g.PID())
	if list := run(t, "", nil, "ebipilot", "list", "--json"); !strings.Contains(list, `"pid":`+pid+`,"state":"paused","paused":true,"owner":"test"`) {
		t.Errorf("list gave %s", list)
	}
	if out, err := exec.Command("ebipilot", "ping").CombinedOutput(); err == nil || !strings.Contains(string(out), "those of tests") {
		t.Errorf("ping gave %s", out)
	}
	run(t, "", nil, "ebipilot", "ping", "--pid", pid)
}

func TestGameDiesWithItsSupervisor(t *testing.T) {
	t.Parallel()
	dir := shortTempDir(t)
	out := run(t, "", []string{rundir.EnvDir + "=" + dir}, "ebipilot", "launch", "--json", "--timeout", testTimeout.String(), gameBinary(t, newestEngine(t), "probe"))
	pid := decodeJSON[struct{ PID int }](t, []byte(out)).PID
	_, afterName, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))(t)), ") ")
	noError(t, syscall.Kill(must(strconv.Atoi(strings.Fields(afterName)[1]))(t), syscall.SIGKILL))
	goneWithoutTrace(t, pid, dir)
}

func goneWithoutTrace(t *testing.T, pid int, runtimeDir string) {
	t.Helper()
	eventually(t, "the game has ended", func() bool { return processEnded(pid) })
	noError(t, errors.Join(checkNoFiles(runtimeDir), waitForNoProcesses(runtimeDir)))
}

func TestGoldenImageAndPrivateHome(t *testing.T) {
	saver := gameBinary(t, newestEngine(t), "saver")
	t.Chdir(t.TempDir())
	g, other := testkit.Launch(t, saver, testkit.WithTimeout(testTimeout)), testkit.Launch(t, saver, testkit.WithTimeout(testTimeout))
	if home := readState[string](t, g, "home"); home == os.Getenv("HOME") || home == readState[string](t, other, "home") {
		t.Errorf("the home %s is shared", home)
	}

	whole := image.NewNRGBA(image.Rect(0, 0, 9, 9))
	part := whole.SubImage(image.Rect(4, 4, 8, 8))
	t.Setenv("EBIPILOT_UPDATE", "1")
	noError(t, g.GoldenImage("part", part))
	t.Setenv("EBIPILOT_UPDATE", "0")
	whole.Pix[whole.PixOffset(5, 6)+3] = 3
	wantError(t, g.GoldenImage("part", part), rpc.KindExpectation, "1,2 is #00000003, not #00000000")
	noError(t, errors.Join(g.GoldenImage("part", part, testkit.Tolerance(3)), g.GoldenImage("part", part, testkit.MaxPixels(1))))
	wantError(t, g.GoldenImage("part", part, testkit.Region(image.Rectangle{})), rpc.KindUsage, "is empty")
}

// userModule returns a module outside the checkout that has the probe game and
// a package of tests from testdata/api, and that requires ebipilot.
func userModule(t *testing.T, engine, tests string) string {
	t.Helper()
	dir := copyDir(t, gamesModule(t, engine))
	noError(t, os.CopyFS(filepath.Join(dir, tests), os.DirFS("testdata/api/"+tests)))
	run(t, dir, nil, "go", "mod", "edit", "-go=1.26.0", "-require=github.com/ebipilot/ebipilot@v0.0.0", "-replace=github.com/ebipilot/ebipilot="+checkout)
	run(t, dir, nil, "go", "mod", "tidy")
	return dir
}

func TestTestkitInAUsersModule(t *testing.T) {
	t.Parallel()
	dir, runtimeDir := userModule(t, newestEngine(t), "user"), shortTempDir(t)
	env := []string{rundir.EnvDir + "=" + runtimeDir, "CGO_ENABLED=0"}
	goTest := func(pattern string, more ...string) (string, error) {
		cmd := exec.Command("go", "test", "-run", pattern, "./user")
		cmd.Dir = dir
		cmd.Env = slices.Concat(cmd.Environ(), env, more)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	// go test caches a pass only once the files that it read have stopped changing.
	past := time.Now().Add(-time.Hour)
	noError(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error { return os.Chtimes(path, past, past) }))
	if out, err := goTest("TestWalk"); err != nil {
		t.Fatal(out)
	}

	t.Run("a failure shows the game's output", func(t *testing.T) {
		out, err := goTest("TestFails")
		if err == nil || !strings.Contains(out, "expected x == 99; x was 0") || !strings.Contains(out, `err 2 \u001b[31mred`) {
			t.Errorf("got %v:\n%s", err, out)
		}
		if left := must(os.ReadDir(runtimeDir))(t); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})

	t.Run("a golden is written on request, and its failure leaves a report", func(t *testing.T) {
		folder, golden := filepath.Join(dir, "user", "ebipilot-results", "TestGolden.failed"), filepath.Join(dir, "user", "testdata", "walked.png")
		must(goTest("TestGolden", "STEPS=3", "EBIPILOT_UPDATE=1"))(t)
		out, err := goTest("TestGolden", "STEPS=4")
		if err == nil || !strings.Contains(out, "2 pixels differ") || !strings.Contains(out, "the report is "+filepath.Join(folder, "index.html")) {
			t.Fatalf("got %v:\n%s", err, out)
		}
		page := string(must(os.ReadFile(filepath.Join(folder, "index.html")))(t))
		for _, part := range []string{"<td>3,0</td>", "user_test.go:", "go test -run &#39;^TestGolden$&#39;", `<button type="button" data-tick="2">`, "x: 4"} {
			if !strings.Contains(page, part) {
				t.Errorf("the report lacks %s", part)
			}
		}

		noError(t, os.Chtimes(golden, past, past))
		must(goTest("TestGolden", "STEPS=3"))(t)
		if _, err := os.Stat(folder); err == nil {
			t.Error("a pass has left the last failure's folder")
		}
		noError(t, os.Remove(golden))
		if out, err := goTest("TestGolden", "STEPS=3"); err == nil {
			t.Errorf("a cached pass hides the missing golden:\n%s", out)
		}
	})

	t.Run("the game dies with a killed test", func(t *testing.T) {
		run(t, dir, env, "go", "test", "-c", "-o", "user.test", "./user")
		cmd := exec.Command(filepath.Join(dir, "user.test"), "-test.run=TestHangs")
		cmd.Dir = filepath.Join(dir, "user")
		cmd.Env = append(cmd.Environ(), env...)
		out := must(cmd.StdoutPipe())(t)
		noError(t, cmd.Start())
		pid := must(strconv.Atoi(strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n'))(t))))(t)
		noError(t, cmd.Process.Kill())
		_ = cmd.Wait()
		goneWithoutTrace(t, pid, runtimeDir)
	})

	t.Run("an edit to the game is not hidden by a cached pass", func(t *testing.T) {
		source := filepath.Join(dir, "probe", "main.go")
		noError(t, os.WriteFile(source, []byte(strings.Replace(string(must(os.ReadFile(source))(t)), "g.x++", "g.x += 2", 1)), 0o600))
		if out, err := goTest("TestWalk"); err == nil || !strings.Contains(out, "x was 20") {
			t.Errorf("got %v:\n%s", err, out)
		}
	})
}
