package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/verify"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "verify", Group: catalog.GroupHistory, Summary: "Check that a script gives the same run every time",
		Help: "It plays the script in several fresh games, and compares all of their state and their pictures after\n" +
			"every tick. If they differ, it names the first tick with its state paths and pixels, and exits 1.",
		Example: "ebipilot verify --script level1.pilot.json --runs 5",
	}, "[SCRIPT] [-- ARGS...]")
	runs := cmd.Flags().Int("runs", 3, "how many times to play it")
	given := a.scriptFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *runs < 2 {
			return usage(cmd, "--runs must be at least 2, not %d", *runs)
		}
		files, gameArgs := splitArgs(cmd, args)
		s, err := given.read(cmd, files)
		if err != nil {
			return err
		}
		if s.Launch == nil && given.target == "" {
			return usage(cmd, "verify starts the game itself, so it needs a launch block or --launch")
		}
		if err := checkStartFlags(cmd, given.start); err != nil {
			return err
		}
		o, err := given.options(cmd.Context(), s, gameArgs)
		if err != nil {
			return err
		}
		return a.verify(cmd.Context(), s, o, *runs)
	}
	return cmd
}

func (a *app) verify(ctx context.Context, s *script.Script, o launch.Options, runs int) error {
	dir, remove, err := rundir.Scratch()
	if err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	defer remove()
	first, other := filepath.Join(dir, "first"), filepath.Join(dir, "other")

	// A step that fails in one run is most likely explained by where the runs part.
	var failure error
	var outcome script.Outcome
	var ticks int64
	for run := 1; run <= runs; run++ {
		if o.Trace = other; run == 1 {
			o.Trace = first
		}
		if err := os.WriteFile(o.Trace, nil, 0o600); err != nil {
			return rpc.AsError(err, rpc.KindIO)
		}
		if err := a.withGame(ctx, o, func(_ *launch.Game, client *rpc.Client) error {
			var err error
			if outcome, err = s.Run(ctx, client, nil); failure == nil {
				failure = err
			}
			return ctx.Err()
		}); err != nil {
			return err
		}
		if run == 1 {
			continue
		}
		if ticks, err = verify.Files(first, other, run); err != nil {
			return err
		}
		if failure != nil {
			return failure
		}
	}
	return a.print(struct {
		rpc.Reply
		Runs  int   `json:"runs"`
		Ticks int64 `json:"ticks"`
	}{outcome.Reply, runs, ticks}, fmt.Sprintf("OK: %d runs had the same state and pixels on each of %d ticks", runs, ticks))
}
