package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

// compareFlags are the flags of the compare command.
type compareFlags struct {
	options compare.Options
	game    *gameFlags
	shard   string
}

func (a *app) compareCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "compare",
		Group:   groupScripts,
		Summary: "Find what a change does to the game, with or without tests",
		Help: "It builds another revision beside the working tree, and plays every script and recording in PATHS on\n" +
			"both. With none, a short search makes some, and PATHS may be the game's folder. It gives the first tick\n" +
			"that differs in each run, what differs there, and the line behind it. It exits 1 on a difference.",
		Example: "ebipilot compare\n" +
			"ebipilot compare --base main ./cmd/mygame\n" +
			"ebipilot compare --base v1.2 --bisect\n" +
			"ebipilot compare --base-engine v2.8.8",
	}, "[PATHS...] [-- ARGS...]")
	flags := a.newCompareFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flags.read(cmd, args)
		if err != nil {
			return err
		}
		return a.compare(cmd.Context(), options)
	}
	return cmd
}

func (a *app) newCompareFlags(cmd *cobra.Command) *compareFlags {
	f := &compareFlags{}
	o := &f.options
	flags := cmd.Flags()
	flags.StringVar(&o.Base, "base", "", "the Git revision to compare with; HEAD by default")
	flags.StringVar(&o.BaseEngine, "base_engine", "", "the Ebitengine version to compare with, as v2.8.8")
	flags.BoolVar(&o.Bisect, "bisect", false, "find the first commit with each difference")
	flags.DurationVar(&o.Explore, "explore", 0,
		"search for runs for this long, even if there are scripts; with none, "+compare.DefaultExploreTime.String())
	flags.Int64Var(&o.ExploreRuns, "explore_runs", 0, "search with this many runs, in place of a time")
	flags.StringVar(&o.Keep, "keep", "", "the folder to save the search's scripts in as tests, for later comparisons")
	flags.StringArrayVar(&o.Ignore, "ignore", nil, "a path not to compare, such as enemies[*].sprite; may be repeated")
	flags.StringArrayVar(&o.Only, "only", nil, "a path to compare, in place of the whole state; may be repeated")
	flags.StringSliceVar(&o.Without, "without", nil, "what not to compare, comma-separated: state, picture or sound")
	flags.BoolVar(&o.EveryTick, "every_tick", false, "compare every tick, however long that takes")
	flags.StringVar(&f.shard, "shard", "", "only share i of n of the runs, given as i/n")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "how many runs to compare at once; by default one for each core")
	flags.StringVar(&o.Report, "report", "",
		"the folder for the HTML report, the pictures and the other files; by default ebipilot-results/compare")
	flags.StringVar(&o.JUnit, "junit", "", "the file for JUnit XML; by default junit.xml in that folder")
	flags.StringVar(&o.Summary, "summary", "", "the file for a Markdown summary; by default summary.md in that folder")
	f.game = a.newGameFlags(cmd)
	f.game.addTarget("the game for a search, and for the scripts that have no launch block")
	for _, name := range []string{"no-seed", "real_clock", "render", "seed_crypto", "skip_draw", "sandbox"} {
		must(flags.MarkHidden(name))
	}
	return f
}

func (f *compareFlags) read(cmd *cobra.Command, args []string) (compare.Options, error) {
	options := f.options
	paths, gameArgs := splitArgs(cmd, args)
	options.Paths = paths
	var err error
	if options.Game, err = f.game.read(gameArgs); err != nil {
		return options, err
	}
	flags := cmd.Flags()
	if !flags.Changed("deadline") {
		options.Game.Deadline = 0
	}
	if flags.Changed("shard") {
		if options.Shard, err = suite.ParseShard(f.shard); err != nil {
			return options, usage(cmd, "--shard %q: %v", f.shard, err)
		}
	}
	if flags.Changed("jobs") && (options.Jobs < 1 || options.Jobs > maxJobs) {
		return options, usage(cmd, "--jobs must be at least 1 and at most %d, not %d", maxJobs, options.Jobs)
	}
	// In CI, an empty value is most likely a variable that is not set.
	for _, name := range []string{"base", "base_engine", "keep", "report", "junit", "summary"} {
		if flag := flags.Lookup(name); flag.Changed && flag.Value.String() == "" {
			return options, usage(cmd, "--%s cannot be empty", flag.Name)
		}
	}
	return options, nil
}

func (a *app) compare(ctx context.Context, options compare.Options) error {
	result, err := compare.Run(ctx, options)
	if err != nil {
		return err
	}
	printer := a.newTestPrinter()
	err = a.printOutcome(result, result.String(), result.Error)
	hasPassed := func(test report.Test) bool { return test.Error == nil }
	printer.annotate(slices.DeleteFunc(result.AsTests().Tests, hasPassed))
	return err
}
