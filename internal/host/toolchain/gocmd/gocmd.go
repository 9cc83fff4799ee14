// Package gocmd runs the go command.
package gocmd

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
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

// envOutside holds, under "ebipilot exec", the settings that exec has replaced.
const envOutside = "EBIPILOT_OUTSIDE_EXEC"

// Outside returns the setting that lets ebipilot, when a command under "exec"
// uses it, see the project as it really is and not as exec has arranged it.
func Outside() string {
	return envOutside + "=" + cmp.Or(os.Getenv(envOutside), "GOFLAGS="+os.Getenv("GOFLAGS")+"\nGOWORK="+os.Getenv("GOWORK"))
}

func outsideExec() []string {
	return strings.FieldsFunc(os.Getenv(envOutside), func(r rune) bool { return r == '\n' })
}

// Go is the go command in some folder and environment.
type Go struct {
	Dir string
	Env []string // On top of this process's.
	// Program is the command's file; empty for the one on PATH.
	Program string
	// Detached keeps it from Ctrl-C and from ending with this process, for work that must not be left half done.
	Detached bool
}

// Run returns the command's standard output. The error of a failed run is what
// the command printed.
func (g Go) Run(ctx context.Context, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(ctx, cmp.Or(g.Program, "go"), args...)
	cmd.Dir = g.Dir
	cmd.Env = slices.Concat(cmd.Environ(), outsideExec(), g.Env)
	if g.Detached {
		osproc.Detach(cmd)
	} else {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		osproc.Tie(cmd)
	}
	// An interrupt lets it stop the programs that it has started.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 5 * time.Second
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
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

// Module is a module as "go list -m" describes it.
type Module struct {
	Path, Version, Dir string
	Main               bool
	Replace            *Module
}

// Download makes sure that a module version is in the module cache, and
// returns it with its folder there. It reads and changes no go.mod.
func Download(ctx context.Context, path, version string) (Module, error) {
	outside := Go{Dir: os.TempDir(), Env: []string{"GOWORK=off", "GOFLAGS=-mod=mod"}}
	out, err := outside.Run(ctx, "mod", "download", "-json", path+"@"+version)
	var m struct {
		Module
		Error string
	}
	if jsonErr := json.Unmarshal(out, &m); m.Error != "" {
		return Module{}, errors.New(m.Error)
	} else if err == nil {
		err = jsonErr
	}
	return m.Module, err
}
