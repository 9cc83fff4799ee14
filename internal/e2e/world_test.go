package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// world is a user at a shell, with a runtime folder and a temporary folder of their own.
type world struct {
	t                 testing.TB
	dir, runtime, tmp string
	env               []string
	// command is the words that stand for "ebipilot".
	command []string
}

func newWorld(t testing.TB) *world {
	t.Helper()
	w := &world{t: t, dir: t.TempDir(), runtime: shortTempDir(t), tmp: t.TempDir(), command: []string{"ebipilot"}}
	w.env = []string{rundir.EnvDir + "=" + w.runtime, "TMPDIR=" + w.tmp}
	t.Cleanup(func() { endGames(rundir.Dir(w.runtime)) })
	return w
}

// job is a command in a process group of its own, as a terminal runs it.
type job struct {
	*exec.Cmd
	t      testing.TB
	output bytes.Buffer
}

func (w *world) start(args ...string) *job {
	w.t.Helper()
	j := &job{Cmd: exec.CommandContext(w.t.Context(), w.command[0], slices.Concat(w.command[1:], args)...), t: w.t}
	j.Dir, j.Stdout, j.Stderr, j.SysProcAttr = w.dir, &j.output, &j.output, &syscall.SysProcAttr{Setpgid: true}
	j.Env = append(j.Environ(), w.env...)
	ok(w.t, j.Start())
	return j
}

func (j *job) pressCtrlC() { ok(j.t, syscall.Kill(-j.Process.Pid, syscall.SIGINT)) }

// killed is the exit code of a job that a signal has ended.
const killed = -1

// exits waits for the job, checks its exit code and that its output has each of parts, and returns that.
func (j *job) exits(code int, parts ...string) string {
	j.t.Helper()
	if err := j.Wait(); !errors.As(err, new(*exec.ExitError)) {
		ok(j.t, err)
	}
	out := j.output.String()
	if j.ProcessState.ExitCode() != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(out, part) }) {
		j.t.Fatalf("%.300s: want exit code %d and %q; got %v and:\n%.3000s", strings.Join(j.Args, " "), code, parts, j.ProcessState, out)
	}
	return out
}

// launch starts a paused game, and returns its record.
func (w *world) launch(args ...string) rundir.Record {
	w.t.Helper()
	out := w.start(append([]string{"launch", "--json", "--paused", "--timeout", patience.String()}, args...)...).exits(0)
	_, fields, _ := strings.Cut(out, "{") // It may have told of a build first.
	record, _ := rundir.Dir(w.runtime).Load(decoded[rundir.Record](w.t, []byte("{"+fields)).PID)
	return record
}

func (w *world) write(name, text string) string {
	w.t.Helper()
	path := filepath.Join(w.dir, name)
	ok(w.t, os.MkdirAll(filepath.Dir(path), 0o700))
	ok(w.t, os.WriteFile(path, []byte(text), 0o700))
	return path
}

func (w *world) awaitFile(name string) {
	w.t.Helper()
	eventually(w.t, name+" is there", func() bool {
		_, err := os.Stat(filepath.Join(w.dir, name))
		return err == nil
	})
}

// tidy waits for the world's processes to end, and checks that they have left nothing.
func (w *world) tidy() {
	w.t.Helper()
	ok(w.t, noProcessIn(w.runtime))
	ok(w.t, noFileIn(w.runtime, w.tmp))
}

func noFileIn(dirs ...string) error {
	for _, dir := range dirs {
		if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) > 0 {
			return fmt.Errorf("left behind: %v", left)
		}
	}
	return nil
}

// noProcessIn waits until no process has a runtime folder in its environment.
func noProcessIn(runtime string) error {
	var left []string
	realtime.Poll(patience, 5*time.Millisecond, func() bool {
		left = nil
		all, _ := os.ReadDir("/proc")
		for _, p := range all {
			if _, err := strconv.Atoi(p.Name()); err != nil {
				continue
			}
			if environ, _ := os.ReadFile("/proc/" + p.Name() + "/environ"); bytes.Contains(environ, []byte(rundir.EnvDir+"="+runtime+"\x00")) {
				command, _ := os.ReadFile("/proc/" + p.Name() + "/cmdline")
				left = append(left, fmt.Sprintf("%s %q", p.Name(), command))
			}
		}
		return left == nil
	})
	if left != nil {
		return fmt.Errorf("still running: %v", left)
	}
	return nil
}
