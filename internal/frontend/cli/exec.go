package cli

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/osproc"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/cache"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/project"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/rpc"
)

// exitStatus is an exit code to leave with, when all has been said.
type exitStatus int

func (exitStatus) Error() string { return "the command failed" }

func (a *app) execCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "exec", Group: groupProject, Summary: "Run any command with the fork and no need of a display",
		Help: "The go commands that it runs build this module against the fork, and whatever imports the engine\n" +
			"runs headless. Your module is not changed. The exit code is the command's.",
		Example: "ebipilot exec -- go test ./...",
	}, "-- COMMAND [ARGS...]")
	headed := cmd.Flags().Bool("headed", false, "let games open windows")
	cmd.Flags().SetInterspersed(false)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usage(cmd, `exec needs a command, as in "exec -- go test ./..."`)
		}
		here, err := filepath.Abs(".")
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		p, err := project.Inspect(cmd.Context(), here)
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		done, err := cache.Use(cmd.Context())
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		defer done()
		arranged, err := p.Arrange(cmd.Context(), "", a.say)
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		env, err := p.Environ(cmd.Context(), arranged)
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}

		child := exec.CommandContext(cmd.Context(), args[0], args[1:]...)
		child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
		child.Env = append(child.Environ(), env...)
		if !*headed {
			child.Env = append(child.Env, handoff.EnvHeadless+"=1")
		}
		child.Cancel = func() error { return child.Process.Signal(os.Interrupt) }
		var exit *exec.ExitError
		switch err := child.Run(); {
		case errors.As(err, &exit):
			if signal := osproc.Signal(exit.ProcessState); signal != 0 {
				return exitStatus(128 + int(signal))
			}
			return exitStatus(exit.ExitCode())
		case err != nil && child.Process == nil:
			return rpc.Errorf(rpc.KindUsage, "cannot run %s: %v", args[0], err)
		default:
			return err
		}
	}
	return cmd
}
