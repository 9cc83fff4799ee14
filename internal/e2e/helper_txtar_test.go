package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// scriptCommands are the commands that the txtar scripts have beside testscript's own.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"copydir": cmdCopyDir,
	"exits":   cmdExits,
	"gone":    cmdGone,
	"hashdir": cmdHashDir,
	"pixel":   cmdPixel,
	"replace": cmdReplace,
	"retry":   cmdRetry,
	"setjson": cmdSetJSON,
	"signal":  cmdSignal,
	"tidy":    cmdTidy,
}

// cmdCopyDir is "copydir FROM TO", which copies a folder.
func cmdCopyDir(ts *testscript.TestScript, _ bool, args []string) {
	from := ts.MkAbs(args[0])
	to := ts.MkAbs(args[1])
	ts.Check(os.CopyFS(to, os.DirFS(from)))
}

// cmdExits is "exits CODE COMMAND...", which runs a command that must exit with that code.
func cmdExits(ts *testscript.TestScript, _ bool, args []string) {
	want := intArgument(ts, args[0])
	got := 0
	var exitErr *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exitErr) {
		got = exitErr.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}

// cmdGone is "gone PID", which waits until a process has ended.
func cmdGone(ts *testscript.TestScript, _ bool, args []string) {
	pid := intArgument(ts, args[0])
	ended := func() bool { return processEnded(pid) }
	if !realtime.Poll(testTimeout, time.Millisecond, ended) {
		ts.Fatalf("process %d is still running", pid)
	}
}

// cmdHashDir is "hashdir DIR", which prints a digest of everything in a folder.
func cmdHashDir(ts *testscript.TestScript, _ bool, args []string) {
	files, err := readTree(ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = fmt.Fprintln(ts.Stdout(), files.Hash())
	ts.Check(err)
}

// cmdPixel is "[!] pixel FILE X Y RRGGBBAA", which checks one pixel of a PNG.
func cmdPixel(ts *testscript.TestScript, negated bool, args []string) {
	picture, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	x := intArgument(ts, args[1])
	y := intArgument(ts, args[2])
	c := color.RGBAModel.Convert(picture.At(x, y)).(color.RGBA)
	got := fmt.Sprintf("%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
	matches := got == args[3]
	if matches == negated {
		ts.Fatalf("the pixel is %s", got)
	}
}

// cmdReplace is "replace FILE OLD NEW", which changes some text that must be in a file.
func cmdReplace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not have %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o600))
}

// cmdRetry is "retry COMMAND...", which runs a command until it succeeds. A script uses it to wait for a process
// that it does not own.
func cmdRetry(ts *testscript.TestScript, _ bool, args []string) {
	succeeds := func() bool { return ts.Exec(args[0], args[1:]...) == nil }
	if !realtime.Poll(testTimeout, 20*time.Millisecond, succeeds) {
		ts.Fatalf("the command never succeeded")
	}
}

// cmdSetJSON is "setjson VARIABLE FIELD", which sets a variable to a field of the JSON object on stdout.
func cmdSetJSON(ts *testscript.TestScript, _ bool, args []string) {
	variable, field := args[0], args[1]
	var object map[string]json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	value, found := object[field]
	if !found {
		ts.Fatalf("stdout has no field %q", field)
	}
	ts.Setenv(variable, strings.Trim(string(value), `"`))
}

// cmdSignal is "signal KILL|STOP PID", which sends a signal to a process that the script has started.
func cmdSignal(ts *testscript.TestScript, _ bool, args []string) {
	pid := intArgument(ts, args[1])
	switch args[0] {
	case "KILL":
		ts.Check(killProcess(pid))
	case "STOP":
		ts.Check(suspendProcess(pid))
	default:
		ts.Fatalf("unknown signal %q", args[0])
	}
}

// cmdTidy is "tidy", which checks that no socket, record, log or temporary file is left, and then that no process is.
func cmdTidy(ts *testscript.TestScript, _ bool, _ []string) {
	runtimeDir := ts.Getenv(rundir.EnvDir)
	ts.Check(checkNoFiles(runtimeDir, ts.Getenv(tempVariable)))
	ts.Check(waitForNoProcesses(runtimeDir))
}

func intArgument(ts *testscript.TestScript, arg string) int {
	n, err := strconv.Atoi(arg)
	ts.Check(err)
	return n
}
