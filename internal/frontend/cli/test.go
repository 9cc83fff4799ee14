package cli

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

const (
	updateHelp     = "write the goldens that are missing or differ; EBIPILOT_UPDATE=1 does the same"
	maxJobs        = 1024
	defaultProfile = "coverage.out"
)

// testFlags are the flags of the test command.
type testFlags struct {
	options             suite.Options
	game                *gameFlags
	match, seeds, shard string
	cover, list, watch  bool
}

func (a *app) testCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "test",
		Group:   groupScripts,
		Summary: "Play every *.pilot.json as a test",
		Help: "PATHS are scripts, or folders to search; by default the current one. All scripts are checked and all\n" +
			"games built first. Each test then has a fresh game, headless and paused, with an empty home folder.\n" +
			"It exits 1 if a test fails, and 2 if there is none or a script or a build is broken.",
		Example: "ebipilot test\nebipilot test --update levels/\nebipilot test --seeds 1-20 --run boss --fail-fast\n" +
			"ebipilot test --shard 1/4 --junit junit.xml --report report\nebipilot test --watch",
	}, "[PATHS...] [-- ARGS...]")
	flags := a.newTestFlags(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, gameArgs := splitArgs(cmd, args)
		options, err := flags.readOptions(cmd, gameArgs)
		if err != nil {
			return err
		}
		options.Paths = paths
		selection, err := flags.readSelection(cmd)
		if err != nil {
			return err
		}
		if err := selection.CheckSeeds(options); err != nil {
			return usage(cmd, "%v", err)
		}
		if flags.watch {
			return a.testAndWatch(cmd.Context(), selection, options)
		}
		run, err := selection.Plan(paths)
		if err != nil {
			return err
		}
		if flags.list {
			return a.listTests(run.Tests)
		}
		return a.test(cmd.Context(), run, options)
	}
	return cmd
}

func (a *app) newTestFlags(cmd *cobra.Command) *testFlags {
	f := &testFlags{}
	o := &f.options
	flags := cmd.Flags()
	flags.StringVar(&f.match, "run", "", "only the tests whose path matches this regular expression")
	flags.StringVar(&f.seeds, "seeds", "", "play each script with each of these seeds, such as 1-20 or 3,7")
	flags.StringVar(&f.shard, "shard", "", "only share i of n of the tests, given as i/n")
	flags.BoolVar(&f.list, "list", false, "only name the tests")
	flags.BoolVar(&f.watch, "watch", false, "stay, and after each save rerun the tests that it affects")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "how many tests to play at once; by default one for each core")
	flags.BoolVar(&o.FailFast, "fail_fast", false, "start no more tests after one has failed")
	flags.BoolVar(&o.Update, "update", false, updateHelp)
	flags.BoolVar(&o.Prune, "prune", false, "if every test passes, remove the goldens in PATHS that nothing uses")
	flags.StringVar(&o.Report, "report", "", "the folder to write an HTML report in, as index.html")
	flags.StringVar(&o.JUnit, "junit", "", "the file to write JUnit XML to")
	flags.StringVar(&o.Results, "results", disk.ResultsDir, "the folder for each failure's pictures, state and log")
	flags.BoolVar(&f.cover, "cover", false, "write the games' Go coverage profile to "+defaultProfile)
	flags.StringVar(&o.CoverProfile, "coverprofile", "", "write it to this file")
	cmd.MarkFlagsMutuallyExclusive("list", "prune", "watch")
	f.game = a.newGameFlags(cmd)
	f.game.addTarget("the game for the scripts that have no launch block")
	f.game.addWatching("each game")
	f.game.redefineTimeout(suite.DefaultTimeLimit, "the wall time that each test may take; building is not counted")
	return f
}

func (f *testFlags) readOptions(cmd *cobra.Command, gameArgs []string) (suite.Options, error) {
	options := f.options
	var err error
	if options.Game, err = f.game.read(gameArgs); err != nil {
		return options, err
	}
	flags := cmd.Flags()
	if flags.Changed("jobs") && (options.Jobs < 1 || options.Jobs > maxJobs) {
		return options, usage(cmd, "--jobs must be at least 1 and at most %d, not %d", maxJobs, options.Jobs)
	}
	for _, name := range []string{"report", "junit", "results", "coverprofile"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return options, usage(cmd, "--%s needs a path", name)
		}
	}
	if f.cover {
		options.CoverProfile = cmp.Or(options.CoverProfile, defaultProfile)
	}
	return options, nil
}

func (f *testFlags) readSelection(cmd *cobra.Command) (suite.Selection, error) {
	var selection suite.Selection
	var err error
	if selection.Match, err = regexp.Compile(f.match); err != nil {
		return selection, usage(cmd, "--run: %v", err)
	}
	if cmd.Flags().Changed("shard") {
		if selection.Shard, err = suite.ParseShard(f.shard); err != nil {
			return selection, usage(cmd, "--shard %q: %v", f.shard, err)
		}
	}
	if cmd.Flags().Changed("seeds") {
		if selection.Seeds, err = suite.ParseSeeds(f.seeds); err != nil {
			return selection, usage(cmd, "--seeds %q: %v", f.seeds, err)
		}
	}
	return selection, nil
}

// testList is what --list prints with --json.
type testList struct {
	Tests []string `json:"tests"`
}

func (a *app) listTests(tests []report.Test) error {
	list := testList{Tests: []string{}}
	for _, test := range tests {
		list.Tests = append(list.Tests, test.Name)
	}
	return a.print(list, strings.Join(list.Tests, "\n"))
}

func (a *app) test(ctx context.Context, run report.Run, options suite.Options) error {
	printer := a.newTestPrinter()
	options.Finished = printer.finished
	result := suite.Run(ctx, run, options)
	err := a.printOutcome(result, result.String(), result.Error)
	a.advise(result.Advice)
	printer.annotate(result.Failures())
	return err
}
