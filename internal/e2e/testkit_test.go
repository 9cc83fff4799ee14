package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/testkit"
)

func TestTestkitReadsAndWaits(t *testing.T) {
	t.Parallel()
	g := launchProbe(t, newestEngine(t), testkit.WithArgs("a", "b"), testkit.WithEnv("PROBE_ENV", "v"))
	ok(t, g.Ping())
	ok(t, g.Expect(`args[1] == "b" && env == "v" && updates == 1`))

	if got := get[uint64](t, g, "zoo.huge"); got != 1<<64-1 {
		t.Errorf("a typed read gave %d", got)
	}
	if got := get[struct{ X, Y int }](t, g, "zoo.scene"); got.X != 3 || got.Y != 4 {
		t.Errorf("a struct read gave %+v", got)
	}
	if got := len(get[[]int](t, g, "zoo.many")); got != 100_000 {
		t.Errorf("a long list came back with %d elements", got)
	}
	if got := must(g.StateQuery("", "updates"))(t); got != 1.0 {
		t.Errorf("StateQuery gave %#v, want a float64", got)
	}
	_, err := testkit.State[string](g, "updates")
	failsWith(t, err, rpc.KindRefused, "does not fit a string")
	if _, err := g.StateQuery("", "mana"); !errors.Is(err, ebipilot.ErrPathNotFound) {
		t.Errorf("got %v, want ErrPathNotFound", err)
	}
	failsWith(t, g.PressKey(3), rpc.KindUsage, "expected an ebiten.Key or its name, not the int 3")
	failsWith(t, g.PressMouseButton(nil), rpc.KindUsage)

	ok(t, g.PressKey("D"))
	if !g.WaitFor(func() bool { return get[int](t, g, "x") >= 5 }, time.Second) || get[int](t, g, "x") != 5 {
		t.Error("WaitFor did not stop on the first tick that met it")
	}
	if g.WaitFor(func() bool { return false }, 500*time.Millisecond) || get[int](t, g, "x") != 35 {
		t.Error("WaitFor did not give up after 30 ticks")
	}
	ok(t, g.WaitUntil("x == 40", time.Second))
	failsWith(t, g.WaitUntil("x == 0", 0), rpc.KindTimeout, "x was 40 after 0 ticks")

	if got := must(g.Screenshot())(t).RGBAAt(40, 0); got != (color.RGBA{255, 0, 0, 255}) {
		t.Errorf("the pixel is %v", got)
	}
	ok(t, g.Shutdown())
	ok(t, g.Shutdown())
	failsWith(t, g.Ping(), rpc.KindExited, "the game exited at tick 41")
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
	out := run(t, "", []string{rundir.EnvDir + "=" + dir}, "ebipilot", "launch", "--json", "--timeout", patience.String(), binary(t, newestEngine(t), "probe"))
	pid := decoded[struct{ PID int }](t, []byte(out)).PID
	_, afterName, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))(t)), ") ")
	ok(t, syscall.Kill(must(strconv.Atoi(strings.Fields(afterName)[1]))(t), syscall.SIGKILL))
	goneWithoutTrace(t, pid, dir)
}

func goneWithoutTrace(t *testing.T, pid int, runtimeDir string) {
	t.Helper()
	eventually(t, "the game has ended", func() bool { return ended(pid) })
	if left := must(os.ReadDir(runtimeDir))(t); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

// userModule returns a module outside the checkout that has the probe game and
// the tests in testdata/api/user, and that requires ebipilot.
func userModule(t *testing.T, engine string) string {
	t.Helper()
	dir := copyOf(t, gamesModule(t, engine))
	ok(t, os.CopyFS(filepath.Join(dir, "user"), os.DirFS("testdata/api/user")))
	run(t, dir, nil, "go", "mod", "edit", "-go=1.26.0", "-require=github.com/ebipilot/ebipilot@v0.0.0", "-replace=github.com/ebipilot/ebipilot="+checkout)
	run(t, dir, nil, "go", "mod", "tidy")
	return dir
}

func TestTestkitInAUsersModule(t *testing.T) {
	t.Parallel()
	dir, runtimeDir := userModule(t, newestEngine(t)), shortTempDir(t)
	env := []string{rundir.EnvDir + "=" + runtimeDir, "CGO_ENABLED=0"}
	goTest := func(pattern string) (string, error) {
		cmd := exec.Command("go", "test", "-run", pattern, "./user")
		cmd.Dir = dir
		cmd.Env = append(cmd.Environ(), env...)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}

	// go test caches a pass only once the files that it read have stopped changing.
	past := time.Now().Add(-time.Hour)
	ok(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error { return os.Chtimes(path, past, past) }))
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

	t.Run("the game dies with a killed test", func(t *testing.T) {
		run(t, dir, env, "go", "test", "-c", "-o", "user.test", "./user")
		cmd := exec.Command(filepath.Join(dir, "user.test"), "-test.run=TestHangs")
		cmd.Dir = filepath.Join(dir, "user")
		cmd.Env = append(cmd.Environ(), env...)
		out := must(cmd.StdoutPipe())(t)
		ok(t, cmd.Start())
		pid := must(strconv.Atoi(strings.TrimSpace(must(bufio.NewReader(out).ReadString('\n'))(t))))(t)
		ok(t, cmd.Process.Kill())
		_ = cmd.Wait()
		goneWithoutTrace(t, pid, runtimeDir)
	})

	t.Run("an edit to the game is not hidden by a cached pass", func(t *testing.T) {
		source := filepath.Join(dir, "probe", "main.go")
		ok(t, os.WriteFile(source, []byte(strings.Replace(string(must(os.ReadFile(source))(t)), "g.x++", "g.x += 2", 1)), 0o600))
		if out, err := goTest("TestWalk"); err == nil || !strings.Contains(out, "x was 20") {
			t.Errorf("got %v:\n%s", err, out)
		}
	})
}
