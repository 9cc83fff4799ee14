package cli

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	updateHelp       = "write the goldens that are missing or differ; EBIPILOT_UPDATE=1 does the same"
	defaultTimeLimit = 2 * time.Minute
	maxJobs          = 1024
	defaultProfile   = "coverage.out"
)

// testFlags is the flags of the test command.
type testFlags struct {
	suite.Options
	source              scriptSource
	match, seeds, shard string
	junit, report       string
	cover, list         bool
}

func (a *app) testCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "test", Group: groupScripts, Summary: "Play every *.pilot.json as a test",
		Help: "PATHS are scripts, or folders to search; by default the current one. All scripts are checked and all\n" +
			"games built first. Each test then has a fresh game, headless and paused, with an empty home folder.\n" +
			"It exits 1 if a test fails, and 2 if there is none or a script or a build is broken.",
		Example: "ebipilot test\nebipilot test --update levels/\nebipilot test --seeds 1-20 --run boss --fail-fast\n" +
			"ebipilot test --shard 1/4 --junit junit.xml --report report",
	}, "[PATHS...] [-- ARGS...]")
	flags, f := cmd.Flags(), &testFlags{}
	flags.StringVar(&f.match, "run", "", "only the tests whose path matches this regular expression")
	flags.StringVar(&f.seeds, "seeds", "", "play each script with each of these seeds, such as 1-20 or 3,7")
	flags.StringVar(&f.shard, "shard", "", "only share i of n of the tests, given as i/n")
	flags.BoolVar(&f.list, "list", false, "only name the tests")
	flags.IntVarP(&f.Jobs, "jobs", "j", 0, "how many tests to play at once; by default one for each core")
	flags.BoolVar(&f.FailFast, "fail_fast", false, "start no more tests after one has failed")
	flags.BoolVar(&f.Update, "update", false, updateHelp)
	flags.StringVar(&f.report, "report", "", "the folder to write an HTML report in, as index.html")
	flags.StringVar(&f.junit, "junit", "", "the file to write JUnit XML to")
	flags.StringVar(&f.Results, "results", disk.ResultsDir, "the folder for each failure's pictures, state and log")
	flags.BoolVar(&f.cover, "cover", false, "write the games' Go coverage profile to "+defaultProfile)
	flags.StringVar(&f.CoverProfile, "coverprofile", "", "write it to this file")
	flags.StringVar(&f.source.target, "launch", "", "the game for the scripts that have no launch block")
	flags.BoolVar(&f.Headed, "headed", false, "give each game a window")
	flags.BoolVar(&f.Realtime, "realtime", false, "let each game run in real time")
	f.source.flags, f.source.start, f.source.building = flags, startFlags(flags), a.buildFlags(flags)
	limit := flags.Lookup("timeout")
	must(limit.Value.Set(defaultTimeLimit.String()))
	limit.DefValue, limit.Usage = limit.Value.String(), "the wall time that each test may take; building is not counted"

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, gameArgs := splitArgs(cmd, args)
		selection, err := f.selection(cmd)
		if err != nil {
			return err
		}
		files, err := suite.Find(paths)
		if err != nil {
			return err
		}
		run := report.Run{Started: time.Now(), Shard: selection.Shard.String()}
		if run.Tests, err = selection.Plan(files); err != nil {
			return err
		}
		if f.list {
			return a.listTests(run.Tests)
		}
		f.Given, f.Limit, f.Deadline = f.source.given(gameArgs), f.source.start.Timeout, a.deadline
		f.Jobs, f.Film, f.Reproduce = cmp.Or(f.Jobs, runtime.GOMAXPROCS(0)), f.report != "", reproducer(flags, gameArgs)
		if f.cover {
			f.CoverProfile = cmp.Or(f.CoverProfile, defaultProfile)
		}
		return a.test(cmd.Context(), run, f)
	}
	return cmd
}

func (f *testFlags) selection(cmd *cobra.Command) (s suite.Selection, err error) {
	if err := checkStartFlags(cmd, f.source.start); err != nil {
		return s, err
	}
	flags := cmd.Flags()
	if flags.Changed("jobs") && (f.Jobs < 1 || f.Jobs > maxJobs) {
		return s, usage(cmd, "--jobs must be at least 1 and at most %d, not %d", maxJobs, f.Jobs)
	}
	for _, name := range []string{"report", "junit", "results", "coverprofile"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return s, usage(cmd, "--%s needs a path", name)
		}
	}
	if s.Match, err = regexp.Compile(f.match); err != nil {
		return s, usage(cmd, "--run: %v", err)
	}
	if flags.Changed("shard") {
		if s.Shard, err = suite.ParseShard(f.shard); err != nil {
			return s, usage(cmd, "--shard %q: %v", f.shard, err)
		}
	}
	if !flags.Changed("seeds") {
		return s, nil
	}
	if s.Seeds, err = suite.ParseSeeds(f.seeds); err != nil {
		return s, usage(cmd, "--seeds %q: %v", f.seeds, err)
	}
	if f.source.start.Seed != nil || f.source.start.NoSeed {
		return s, usage(cmd, "--seeds does not go with --seed or --no-seed")
	}
	// The variable is the golden verb's to read, and it will say if that is wrong.
	if update, _ := disk.UpdatingGoldens(); (update || f.Update) && len(s.Seeds) > 1 {
		return s, usage(cmd, "goldens cannot be updated with several seeds, as each would overwrite the last")
	}
	return s, nil
}

// reproducer returns a function that gives the command to run one test as this one would.
func reproducer(flags *pflag.FlagSet, gameArgs []string) func(report.Test) string {
	var same []string
	flags.Visit(func(f *pflag.Flag) {
		if f.Name == "seed" || f.Name != "deadline" && !slices.Contains(startingFlags, f.Name) {
			return
		}
		values := []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			same = append(same, "--"+f.Name+"="+value)
			if f.Value.Type() == "bool" && value == "true" {
				same[len(same)-1] = "--" + f.Name
			}
		}
	})
	if len(gameArgs) > 0 {
		same = slices.Concat(same, []string{"--"}, gameArgs)
	}
	return func(t report.Test) string {
		words := []string{"ebipilot", "test", t.File}
		if strings.HasPrefix(t.File, "-") {
			words[2] = "./" + t.File
		}
		if t.Seed != nil {
			words = append(words, fmt.Sprint("--seed=", *t.Seed))
		}
		return report.Command(append(words, same...)...)
	}
}

func (a *app) listTests(tests []report.Test) error {
	names := []string{}
	for _, t := range tests {
		names = append(names, t.Name)
	}
	return a.print(struct {
		Tests []string `json:"tests"`
	}{names}, strings.Join(names, "\n"))
}

// testResult is what --json prints.
type testResult struct {
	Passed  int `json:"passed"`
	Failed  int `json:"failed"`
	Broken  int `json:"broken"`
	Skipped int `json:"skipped"`
	report.Run
	Report   string          `json:"report,omitempty"`
	Coverage *suite.Coverage `json:"coverage,omitempty"`
	Error    *rpc.Error      `json:"error,omitempty"`
}

func (a *app) test(ctx context.Context, run report.Run, f *testFlags) error {
	p := a.newProgress(len(run.Tests))
	f.Started, f.Finished, f.Given.Build.Say = p.started, p.finished, p.say
	coverage, outputErr := suite.Run(ctx, run.Tests, f.Options)
	run.Seconds = time.Since(run.Started).Seconds()
	r := testResult{run.Count(report.Passed), run.Count(report.Failed), run.Count(report.Broken), run.Count(report.Skipped), run, "", coverage, nil}

	// Each file is written whatever becomes of the others, and of the tests.
	note := func(err error) {
		if err != nil && outputErr == nil {
			outputErr = rpc.AsError(err, rpc.KindIO)
		}
	}
	if f.junit != "" {
		data, err := run.JUnit()
		if note(err); err == nil {
			note(disk.WriteAtomic(f.junit, data, 0o644))
		}
	}
	if f.report != "" {
		path, err := run.WriteHTML(f.report)
		if note(err); err == nil {
			r.Report = path
		}
	}

	summary := fmt.Sprintf("%s in %.1fs", run.Summary(), run.Seconds)
	if len(run.Tests) == 0 {
		summary = fmt.Sprintf("shard %s has no tests", run.Shard)
	}
	switch broken := slices.IndexFunc(run.Tests, func(t report.Test) bool { return t.Status == report.Broken }); {
	case ctx.Err() != nil:
		r.Error = rpc.Errorf(rpc.KindInterrupted, "interrupted: %s", summary)
	case broken >= 0:
		r.Error = rpc.Errorf(run.Tests[broken].Error.Kind, "no test was played: %s", run.Summary())
	case r.Failed > 0:
		r.Error = rpc.Errorf(rpc.KindExpectation, "%s", summary)
	case outputErr != nil:
		r.Error = rpc.Errorf(rpc.KindIO, "%s", summary)
	}
	if outputErr != nil {
		r.Error.Message += ", but " + outputErr.Error()
	}
	return a.conclude(p.sumUp(r, summary), r.Error)
}
