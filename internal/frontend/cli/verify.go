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
		Help: "It plays the script in several fresh games, and compares their state and their pictures after\n" +
			"every tick. If they differ, it names the first tick with its state paths and pixels, and exits 1.\n" +
			"If not, it names any values that it could not read, and any library's internals that differ.",
		Example: "ebipilot verify --script level1.pilot.json --runs 5\n" +
			"ebipilot verify level1.pilot.json --ignore stats.loadTime",
	}, "[SCRIPT] [-- ARGS...]")
	runs := cmd.Flags().Int("runs", session.DefaultVerifyRuns, "how many times to play it")
	var scope session.Scope
	cmd.Flags().StringArrayVar(&scope.Ignore, "ignore", nil,
		"a path not to compare, such as enemies[*].sprite; may be repeated")
	cmd.Flags().StringArrayVar(&scope.Only, "only", nil,
		"a path to compare, in place of the whole state; may be repeated")
	flags := a.newScriptFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *runs < session.MinVerifyRuns {
			return usage(cmd, "--runs must be at least %d, not %d", session.MinVerifyRuns, *runs)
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
		verified, err := built.Verify(cmd.Context(), s, *runs, scope)
		if err != nil {
			return err
		}
		return a.print(verified, verified.String())
	}
	return cmd
}
