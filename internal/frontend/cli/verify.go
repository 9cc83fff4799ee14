package cli

import (
	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "verify",
		Group:   catalog.GroupHistory,
		Summary: "Check that a script gives the same run every time",
		Help: "It plays the script in several fresh games side by side, and compares hashes of their draw commands\n" +
			"and their state. If they differ, it names the first tick with its state paths and pixels, and exits 1.\n" +
			"If not, it names any values that it could not read, and any library's internals that differ. A state\n" +
			"that is slow to hash is compared on only some ticks, which finds any difference that lasts.",
		Example: "ebipilot verify --script level1.pilot.json --runs 5\n" +
			"ebipilot verify level1.pilot.json --ignore stats.loadTime\n" +
			"ebipilot verify level1.pilot.json --skip-draw\n" +
			"ebipilot verify level1.pilot.json --against native",
	}, "[SCRIPT] [-- ARGS...]")
	var v session.Verification
	cmd.Flags().IntVar(&v.Runs, "runs", session.DefaultVerifyRuns, "how many times to play it")
	cmd.Flags().StringArrayVar(&v.Ignore, "ignore", nil,
		"a path not to compare, such as enemies[*].sprite; may be repeated")
	cmd.Flags().StringArrayVar(&v.Only, "only", nil,
		"a path to compare, in place of the whole state; may be repeated")
	cmd.Flags().BoolVar(&v.EveryTick, "every_tick", false, "compare every tick, however long that takes")
	cmd.Flags().BoolVar(&v.Serial, "serial", false,
		"play one run at a time, for a game that cannot run beside itself; this renders every tick")
	cmd.Flags().StringVar(&v.Against, "against", "",
		"native, to play the browser build and the native one once each, and compare their states")
	flags := a.newScriptFlags(cmd)
	cmd.Flags().Lookup("skip_draw").Usage = "also play it without Draw, and say what that changes"
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if v.Runs < session.MinVerifyRuns {
			return usage(cmd, "--runs must be at least %d, not %d", session.MinVerifyRuns, v.Runs)
		}
		files, gameArgs := splitArgs(cmd, args)
		s, err := flags.load(cmd, files)
		if err != nil {
			return err
		}
		if !flags.game.options.ForScript(s).NamesGame() {
			return usage(cmd, "verify starts the game itself, so it needs a launch block or --launch")
		}
		built, err := flags.build(cmd.Context(), s, gameArgs)
		if err != nil {
			return err
		}
		// Only the flag asks for this. A launch block's skip_draw says how the script is usually played.
		v.WithoutDraw = flags.game.options.SkipDraw
		verified, err := built.Verify(cmd.Context(), s, v)
		if err != nil {
			return err
		}
		return a.print(verified, verified.String())
	}
	return cmd
}
