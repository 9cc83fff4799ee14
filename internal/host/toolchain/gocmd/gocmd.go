// Package gocmd runs the go command.
package gocmd

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
)

// interruptTimeout is how long an interrupted go command has to end before it is killed.
const interruptTimeout = 5 * time.Second

// envOutside is the variable that holds, under "ebipilot exec", the settings that exec has replaced, one to a line.
const envOutside = "EBIPILOT_OUTSIDE_EXEC"

// Outside returns the setting that lets ebipilot, when a command under "exec"
// uses it, see the project as it really is and not as exec has arranged it.
func Outside() string {
	// Under nested execs, the settings that the outermost one saved are the real ones.
	settings := os.Getenv(envOutside)
	if settings == "" {
		settings = "GOFLAGS=" + os.Getenv("GOFLAGS") + "\nGOWORK=" + os.Getenv("GOWORK")
	}
	return envOutside + "=" + settings
}

// settingsOutsideExec returns the settings that Outside has saved, if this process runs under "ebipilot exec".
func settingsOutsideExec() []string {
	return strings.FieldsFunc(os.Getenv(envOutside), func(r rune) bool { return r == '\n' })
}

// Go is the go command in some folder and environment.
type Go struct {
	Dir string
	// Env is added to this process's environment.
	Env []string
	// Program is the command's file. Empty means the one on PATH.
	Program string
	// Detached shields the command from Ctrl-C and from the end of this process, for work that must not be left half done.
	Detached bool
}

// Run returns the command's standard output. The error of a failed run is what
// the command printed.
func (g Go) Run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, cmp.Or(g.Program, "go"), args...)
	cmd.Dir = g.Dir
	cmd.Env = slices.Concat(cmd.Environ(), settingsOutsideExec(), g.Env)
	// An interrupt, unlike a kill, lets the go command stop the programs that it has started.
	cmd.Cancel = func() error { return osproc.Interrupt(cmd.Process) }
	cmd.WaitDelay = interruptTimeout
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	err := g.startAndWait(cmd)
	out := stdout.Bytes()
	switch {
	case err == nil:
		return out, nil
	case ctx.Err() != nil:
		return out, ctx.Err()
	case cmd.ProcessState != nil && osproc.Signal(cmd.ProcessState) == syscall.SIGINT:
		return out, context.Canceled // The same Ctrl-C is on its way to this process.
	case errors.Is(err, exec.ErrNotFound):
		return out, errors.New("the go command is not on PATH; install Go from https://go.dev/dl")
	case stderr.Len() == 0:
		return out, fmt.Errorf("go %s: %w", args[0], err)
	}
	return out, errors.New(strings.TrimRight(stderr.String(), "\n"))
}

func (g Go) startAndWait(cmd *exec.Cmd) error {
	lifetime := osproc.Tied
	if g.Detached {
		osproc.Detach(cmd)
		lifetime = osproc.EndsItself
	}
	// A tied command ends with the thread that starts it, so that thread must last.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := osproc.Start(cmd, lifetime); err != nil {
		return err
	}
	defer osproc.Release(cmd.Process.Pid)
	return cmd.Wait()
}
