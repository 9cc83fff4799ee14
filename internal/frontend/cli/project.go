package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/intree"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// buildResult is what --json prints for a build.
type buildResult struct {
	Path string `json:"path"`
}

func (a *app) buildCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "build",
		Group:   groupProject,
		Summary: "Build a game against the fork",
		Help:    "Your module is not changed. Launch the program, or start it by hand; either way it listens.",
		Example: "ebipilot build ./cmd/mygame -o mygame",
	}, "[TARGET]")
	cmd.Args = cobra.MaximumNArgs(1)
	options := session.Options{Say: a.say}
	output := cmd.Flags().StringP("output", "o", "", "the file to write (required)")
	cmd.Flags().StringSliceVar(&options.Tags, "tags", nil, "build tags, comma-separated")
	declareEngine(cmd, &options)
	cmd.Flags().BoolVar(&options.Race, "race", false, raceHelp)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *output == "" {
			return usage(cmd, "build needs the file to write, as in -o mygame")
		}
		path, err := filepath.Abs(*output)
		if err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		if len(args) == 1 {
			options.Target = args[0]
		} else if !options.NamesGame() {
			options.Target = "."
		}
		built, err := session.Build(cmd.Context(), options)
		if err != nil {
			return err
		}
		if !built.Program.Built {
			return usage(cmd, "%s is an executable, not a package to build", built.Target)
		}
		path = built.Program.RunnablePath(path)
		if err := built.Program.SaveAs(path); err != nil {
			return err
		}
		return a.print(buildResult{Path: path}, "OK: built "+path)
	}
	return cmd
}

func (a *app) patchCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "patch",
		Group:   groupProject,
		Summary: "Put the fork in your module, for a plain go build",
		Help: "This writes the patched engine into the module around the current folder and points go.mod at it.\n" +
			"Commit both, and every clone builds a controllable game. Run it again after upgrading the engine or\n" +
			"ebipilot. Ship with \"go build -tags release\", which leaves the agent out.",
		Example: "ebipilot patch\nebipilot patch --undo",
	}, "")
	dir := cmd.Flags().String("dir", "",
		"where to put the fork; by default where it is, or "+intree.DefaultDir+" in the module")
	undo := cmd.Flags().Bool("undo", false, "remove the fork, and restore go.mod and go.sum")
	force := cmd.Flags().Bool("force", false, "replace or remove the fork even if it has been edited or added to")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		here, err := filepath.Abs(".")
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		ctx, end := progress.Begin(cmd.Context(), progress.Text("changing the module"))
		defer end()
		var result intree.Result
		if *undo {
			result, err = intree.Undo(ctx, here, *force)
		} else {
			result, err = intree.Patch(ctx, here, *dir, *force)
		}
		if errors.Is(err, context.Canceled) {
			return err
		}
		if err != nil {
			return rpc.AsError(err, rpc.KindBuild)
		}
		return a.print(result, patchText(result, *undo))
	}
	return cmd
}

func patchText(result intree.Result, undone bool) string {
	switch {
	case undone && result.Changed:
		return fmt.Sprintf("OK: removed %s and restored go.mod", result.Dir)
	case undone:
		return "OK: this module is not patched"
	case result.Changed:
		return fmt.Sprintf("OK: patched Ebitengine %s into %s", result.Engine, result.Dir)
	default:
		return fmt.Sprintf("OK: %s is up to date", result.Dir)
	}
}
