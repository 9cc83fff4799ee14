package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
)

// shell runs the ebipilot command as a user would, with folders that no other test shares.
type shell struct {
	t testing.TB
	// dir is the working folder of the commands.
	dir string
	// runtime is the runtime folder, which has the sockets and records of the games.
	runtime string
	// tmp is the commands' folder for temporary files.
	tmp string
	// env is added to the test's environment.
	env []string
	// command is what start puts before its arguments. A test may replace it, to wrap "ebipilot" or run another.
	command []string
}

func newShell(t testing.TB) *shell {
	t.Helper()
	sh := &shell{
		t:       t,
		dir:     t.TempDir(),
		runtime: shortTempDir(t),
		tmp:     t.TempDir(),
		command: []string{"ebipilot"},
	}
	sh.env = []string{rundir.EnvDir + "=" + sh.runtime, tempVariable + "=" + sh.tmp}
	t.Cleanup(func() { killGames(rundir.Dir(sh.runtime)) })
	return sh
}

// start starts the command in a process group of its own, as a terminal does. The caller must wait for the job.
func (sh *shell) start(args ...string) *job {
	sh.t.Helper()
	j := &job{
		Cmd: newCommand(sh.t, sh.dir, sh.env, slices.Concat(sh.command, args)...),
		t:   sh.t,
	}
	j.Stdout = &j.output
	j.Stderr = &j.output
	noError(sh.t, startInOwnGroup(j.Cmd))
	return j
}

// launch starts a paused game, and returns its record.
func (sh *shell) launch(args ...string) rundir.Record {
	sh.t.Helper()
	launch := []string{"launch", "--json", "--paused", "--timeout", testTimeout.String()}
	out := sh.start(slices.Concat(launch, args)...).wantExit(0)
	// A notice about a build may come before the JSON object.
	_, fields, _ := strings.Cut(out, "{")
	launched := decodeJSON[rundir.Record](sh.t, []byte("{"+fields))
	record, _ := rundir.Dir(sh.runtime).Load(launched.PID)
	return record
}

// path returns the absolute path of a file in the working folder.
func (sh *shell) path(name string) string {
	return filepath.Join(sh.dir, name)
}

// write makes an executable file in the working folder, and returns its path.
func (sh *shell) write(name, text string) string {
	sh.t.Helper()
	path := sh.path(name)
	noError(sh.t, os.MkdirAll(filepath.Dir(path), 0o700))
	noError(sh.t, os.WriteFile(path, []byte(text), 0o700))
	return path
}

func (sh *shell) waitForFile(name string) {
	sh.t.Helper()
	eventually(sh.t, name+" is there", func() bool {
		_, err := os.Stat(sh.path(name))
		return err == nil
	})
}

// gate lets a test hold a process at a known point. It returns a line of sh that creates the file "waiting" and
// then blocks, and a function that lets that line finish.
func (sh *shell) gate() (line string, open func()) {
	sh.t.Helper()
	pipe := sh.path("gate")
	noError(sh.t, makeFIFO(pipe))
	line = fmt.Sprintf("{ : > %q; read -r _ < %q; }", sh.path("waiting"), pipe)
	open = func() { writeFile(sh.t, pipe, "\n") }
	return line, open
}

// wantNoLeftovers waits for the shell's processes to end, and checks that they have left no socket, record, log
// or temporary file.
func (sh *shell) wantNoLeftovers() {
	sh.t.Helper()
	noError(sh.t, waitForNoProcesses(sh.runtime))
	noError(sh.t, checkNoFiles(sh.runtime, sh.tmp))
}

// job is a command that a shell has started.
type job struct {
	*exec.Cmd
	t testing.TB
	// output has both standard output and standard error. It may be read once the job has ended.
	output bytes.Buffer
}

func (j *job) pressCtrlC() {
	j.t.Helper()
	noError(j.t, interruptGroup(j.Process.Pid))
}

// kill ends the job's own process, but not its children, with SIGKILL, and waits for it.
func (j *job) kill() {
	j.t.Helper()
	noError(j.t, j.Process.Kill())
	j.wantExit(killedBySignal)
}

// wantExit waits for the job, checks its exit code and that its output has each of parts, and returns the output.
func (j *job) wantExit(code int, parts ...string) string {
	j.t.Helper()
	var exitErr *exec.ExitError
	if err := j.Wait(); !errors.As(err, &exitErr) {
		noError(j.t, err)
	}
	out := j.output.String()
	if j.ProcessState.ExitCode() != code || len(missingParts(out, parts)) > 0 {
		command := strings.Join(j.Args, " ")
		j.t.Fatalf("%.300s: want exit code %d and %q; got %v and:\n%.3000s", command, code, parts, j.ProcessState, out)
	}
	return out
}
