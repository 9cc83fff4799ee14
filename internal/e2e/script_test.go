package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/fork"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

func TestCommand(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/cli", newestEngine(t))
}

func TestCommandOnOldestEngine(t *testing.T) {
	t.Parallel()
	runScripts(t, "testdata/oldest", engines(t)[0])
}

func TestCommandOnEngines(t *testing.T) {
	onEngines(t, func(t *testing.T, engine string) { runScripts(t, "testdata/engines", engine) })
}

// runScripts runs testscript files. Each has a runtime folder of its own, and:
//
//	$ENGINE    the engine's version, and $NEWEST the newest one's
//	$GAMES     the module of testdata/games; "copydir" it before changing it
//	$PROBE     its probe game, built against the fork, and $CHANCE likewise
//	$CHECKOUT  this repository
func runScripts(t *testing.T, dir, engine string) {
	var goEnv map[string]string
	ok(t, json.Unmarshal([]byte(run(t, "", nil, "go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPATH", "GOPROXY", "GOENV")), &goEnv))
	games, probe, newest := gamesModule(t, engine), binary(t, engine, "probe"), newestEngine(t)
	chance := binary(t, engine, "chance")
	testscript.Run(t, testscript.Params{
		Dir:                 dir,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			// The go command needs the real settings, proxies included.
			for _, setting := range os.Environ() {
				if key, value, _ := strings.Cut(setting, "="); env.Getenv(key) == "" && key != "GOWORK" {
					env.Setenv(key, value)
				}
			}
			for key, value := range goEnv {
				env.Setenv(key, value)
			}
			runtime, err := os.MkdirTemp("", "ep")
			env.Defer(func() { endGames(rundir.Dir(runtime)) })
			for key, value := range map[string]string{
				rundir.EnvDir: runtime, cache.EnvDir: os.Getenv(cache.EnvDir), "GORACE": os.Getenv("GORACE"),
				"ENGINE": engine, "NEWEST": newest, "GAMES": games, "PROBE": probe, "CHANCE": chance, "CHECKOUT": checkout,
			} {
				env.Setenv(key, value)
			}
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": cmdExits, "setjson": cmdSetJSON, "pixel": cmdPixel, "signal": cmdSignal, "gone": cmdGone,
			"retry": cmdRetry, "copydir": cmdCopyDir, "hashdir": cmdHashDir, "tidy": cmdTidy,
		},
	})
}

// endGames kills what a script has left running.
func endGames(dir rundir.Dir) {
	records, _ := dir.Records()
	for _, r := range records {
		if r.End == nil && rundir.Listening(r.Socket) {
			osproc.Kill(r.PID)
			realtime.Poll(patience, time.Millisecond, func() bool { return !rundir.Listening(r.OwnerSocket) })
		}
	}
	_ = os.RemoveAll(string(dir))
}

// exits CODE COMMAND... runs a command that must exit with that code.
func cmdExits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// retry COMMAND... runs a command until it succeeds, to wait for a process
// that the script does not own.
func cmdRetry(ts *testscript.TestScript, _ bool, args []string) {
	if !realtime.Poll(patience, 20*time.Millisecond, func() bool { return ts.Exec(args[0], args[1:]...) == nil }) {
		ts.Fatalf("it never succeeded")
	}
}

// setjson VAR FIELD sets a variable to a field of the object on stdout.
func cmdSetJSON(ts *testscript.TestScript, _ bool, args []string) {
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	if object[args[1]] == nil {
		ts.Fatalf("stdout has no field %q", args[1])
	}
	ts.Setenv(args[0], strings.Trim(string(object[args[1]]), `"`))
}

// pixel FILE X Y RRGGBBAA checks one pixel of a PNG.
func cmdPixel(ts *testscript.TestScript, not bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	x, errX := strconv.Atoi(args[1])
	y, errY := strconv.Atoi(args[2])
	ts.Check(errors.Join(errX, errY))
	c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
	if got := fmt.Sprintf("%02x%02x%02x%02x", c.R, c.G, c.B, c.A); (got == args[3]) == not {
		ts.Fatalf("the pixel is %s", got)
	}
}

// signal NAME PID sends KILL or STOP to a process that the script started.
func cmdSignal(ts *testscript.TestScript, _ bool, args []string) {
	pid, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(syscall.Kill(pid, map[string]syscall.Signal{"KILL": syscall.SIGKILL, "STOP": syscall.SIGSTOP}[args[0]]))
}

// gone PID waits until a process has ended.
func cmdGone(ts *testscript.TestScript, _ bool, args []string) {
	pid, err := strconv.Atoi(args[0])
	ts.Check(err)
	if !realtime.Poll(patience, time.Millisecond, func() bool { return ended(pid) }) {
		ts.Fatalf("process %d is still running", pid)
	}
}

// ended also counts an orphan that nothing has reaped.
func ended(pid int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return err != nil || strings.Contains(string(stat), ") Z ")
}

// tidy checks that no socket, record, log or temporary file is left, and then that no process is.
func cmdTidy(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(noFileIn(ts.Getenv(rundir.EnvDir), ts.Getenv("TMPDIR")))
	ts.Check(noProcessIn(ts.Getenv(rundir.EnvDir)))
}

// copydir FROM TO copies a folder.
func cmdCopyDir(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// hashdir DIR prints a digest of everything in a folder.
func cmdHashDir(ts *testscript.TestScript, _ bool, args []string) {
	files, err := readAll(ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = fmt.Fprintln(ts.Stdout(), files.Hash())
	ts.Check(err)
}

// readAll returns all that is in a folder. The folders in it have no contents.
func readAll(root string) (fork.Files, error) {
	files := fork.Files{}
	return files, fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if files[name] = nil; !d.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(root, name))
		}
		return err
	})
}
