package cli

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

func (a *app) execCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "exec",
		Group:   groupProject,
		Summary: "Run any command with the fork and no need of a display",
		Help: "The go commands that it runs build this module against the fork, and whatever imports the engine\n" +
			"runs headless. Your module is not changed. The exit code is the command's.",
		Example: "ebipilot exec -- go test ./...",
	}, "-- COMMAND [ARGS...]")
	headed := cmd.Flags().Bool("headed", false, "let games open windows")
	options := session.Options{Say: a.say}
	declareEngine(cmd, &options)
	cmd.Flags().SetInterspersed(false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usage(cmd, `exec needs a command, as in "exec -- go test ./..."`)
		}
		release, err := cache.Use(cmd.Context())
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		defer release()
		env, err := a.forkEnvironment(cmd.Context(), options)
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		if !*headed {
			env = append(env, handoff.EnvHeadless+"=1")
		}
		return runChild(cmd.Context(), args, env)
	}
	return cmd
}

// forkEnvironment returns the variables under which the go command builds the current module against the fork.
func (a *app) forkEnvironment(ctx context.Context, options session.Options) ([]string, error) {
	options, err := options.WithConfig()
	if err != nil {
		return nil, err
	}
	here, err := filepath.Abs(".")
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	module, err := project.Inspect(ctx, here)
	if err != nil {
		return nil, err
	}
	module, err = module.WithEngine(options.Engine)
	if err != nil {
		return nil, err
	}
	arranged, err := module.Arrange(ctx, "", a.say)
	if err != nil {
		return nil, err
	}
	if err := module.Admit(ctx, arranged, options.TestEngine, a.say); err != nil {
		return nil, err
	}
	if warning := module.Warning(arranged); warning != "" {
		a.say(warning)
	}
	return module.Environ(ctx, arranged)
}

// signalExitBase plus a signal's number is the status that shells give a command which the signal ended.
const signalExitBase = 128

// runChild runs a command on this process's streams, and passes its exit status on.
func runChild(ctx context.Context, args, env []string) error {
	child := exec.CommandContext(ctx, args[0], args[1:]...)
	child.Stdin = os.Stdin
	child.Stdout = os.Stdout
	child.Stderr = os.Stderr
	child.Env = append(child.Environ(), env...)
	child.Cancel = func() error { return osproc.PassOnInterrupt(child.Process) }
	if err := child.Start(); err != nil {
		return rpc.Errorf(rpc.KindUsage, "cannot run %s: %v", args[0], err)
	}
	err := child.Wait()
	var exit *exec.ExitError
	if !errors.As(err, &exit) {
		return err
	}
	if signal := osproc.Signal(exit.ProcessState); signal != 0 {
		return exitStatus(signalExitBase + int(signal))
	}
	return exitStatus(exit.ExitCode())
}
