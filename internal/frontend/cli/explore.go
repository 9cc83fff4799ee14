package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// plainEvery is how often a search says how far it has got, where there is no terminal.
const plainEvery = 10

func (a *app) exploreCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "explore", Group: groupScripts, Summary: "Play a game unaided, to find what makes it fail",
		Help: "It looks for panics, fatal exits, stalls and broken invariants, and shrinks each to a short script\n" +
			"that fails under \"ebipilot test\". It exits 1 if it finds one. Each run has an empty home folder,\n" +
			"but whatever else the game writes or sends is real. A later search resumes from --out.",
		Example: "ebipilot explore ./cmd/mygame\nebipilot explore . --time 10m --invariant 'player.hp >= 0' --skip-keys Escape\n" +
			"ebipilot explore . --from menu.json --goal 'level == 2' --maximize player.x",
	}, "[TARGET] [-- ARGS...]")
	flags, o := cmd.Flags(), explore.Options{}
	flags.DurationVar(&o.Time, "time", time.Minute, "how long to search; building and shrinking are not counted")
	flags.Int64Var(&o.Runs, "runs", 0, "how many runs to make, in place of --time")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "how many games to play at once; by default one for each core")
	flags.StringVarP(&o.Out, "out", "o", "ebipilot-explore", "the folder for the findings, and for what a later search resumes from")
	from := flags.String("from", "", "a script to start every run with; its launch block stands in for TARGET")
	flags.StringArrayVar(&o.Invariants, "invariant", nil, "a condition that must hold after every tick; may be repeated")
	flags.StringVar(&o.Goal, "goal", "", "a condition to find a script for; the search ends there")
	flags.StringArrayVar(&o.Maximize, "maximize", nil, "a state path whose new and higher values to go after; may be repeated")
	only := flags.StringSlice("keys", nil, "all the input that may be given, comma-separated: keys, and mouse, wheel, touch, gamepad and typing")
	skip := flags.StringSlice("skip_keys", nil, "input that may not be given, likewise")
	flags.DurationVar(&o.Stall, "stall", explore.DefaultStall, "how long one tick may take")
	flags.DurationVar(&o.ShrinkTime, "shrink_time", explore.DefaultShrinkTime, "the most to spend on shrinking one finding")
	source := scriptSource{flags: flags, start: startFlags(flags), building: a.buildFlags(flags)}
	flags.Lookup("seed").Usage = "the seed of the game and of the search; 1 by default"
	for _, name := range []string{"no-seed", "real_clock", "render"} {
		must(flags.MarkHidden(name))
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		targets, gameArgs := splitArgs(cmd, args)
		if len(targets) == 0 && len(gameArgs) > 0 && *from == "" {
			targets, gameArgs = gameArgs[:1], gameArgs[1:]
		}
		if *from != "" {
			if o.From, err = script.Load(*from); err != nil {
				return err
			}
		}
		if len(targets) > 1 || len(targets) == 0 && (o.From == nil || o.From.Launch == nil) {
			return usage(cmd, `explore takes one target, such as "." or ./cmd/mygame`)
		}
		if o.Bounds, err = explore.ParseBounds(*only, *skip); err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		if err := cmp.Or(checkStartFlags(cmd, source.start), checkExplore(cmd, &o)); err != nil {
			return err
		}
		source.target = strings.Join(targets, "")
		o.Given = source.given(gameArgs)
		return a.explore(cmd.Context(), o)
	}
	return cmd
}

func checkExplore(cmd *cobra.Command, o *explore.Options) error {
	given := cmd.Flags().Changed
	for name, value := range map[string]int64{"time": int64(o.Time), "runs": o.Runs, "jobs": int64(o.Jobs), "stall": int64(o.Stall)} {
		if given(name) && value <= 0 {
			return usage(cmd, "--%s must be positive", name)
		}
	}
	if o.Jobs > maxJobs {
		return usage(cmd, "--jobs must be at most %d, not %d", maxJobs, o.Jobs)
	}
	if o.Out == "" || given("goal") && o.Goal == "" {
		return usage(cmd, "--out and --goal cannot be empty")
	}
	if o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0)); given("runs") && !given("time") {
		o.Time = 0
	}
	conditions := slices.Clone(o.Invariants)
	if o.Goal != "" {
		conditions = append(conditions, o.Goal)
	}
	for _, text := range conditions {
		if _, err := expr.ParseCondition(text); err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		if strings.HasPrefix(strings.TrimSpace(text), "custom:") {
			return usage(cmd, "%q would run a custom command on every tick, which explore does not do", text)
		}
	}
	for _, path := range o.Maximize {
		if _, err := expr.ParseCondition(explore.Watching(path)); err != nil {
			return usage(cmd, "--maximize takes a state path, or a call such as len(items); not %q", path)
		}
	}
	return nil
}

func statusText(s explore.Status) string {
	text := fmt.Sprintf("%.0fs, %s, %.0f ticks/s", s.Seconds, words.Count(s.Runs, "run"), float64(s.Ticks)/max(s.Seconds, 0.001))
	if s.Blocks > 0 {
		text += fmt.Sprintf(", coverage %.1f%% (%d of %d blocks)", 100*float64(s.Covered)/float64(s.Blocks), s.Covered, s.Blocks)
	}
	return text
}

func (a *app) explore(ctx context.Context, o explore.Options) error {
	line := a.newStatusLine()
	say := func(text string) { line.above(func() { a.say(text) }) }
	said := explore.Status{}
	o.Given.Build.Say = say
	o.Found = func(f explore.Finding) { say(fmt.Sprintf("%.0fs: %s: %s", f.Seconds, f.Kind, f.Headline)) }
	o.Progress = func(s explore.Status) {
		text := statusText(s) + ", " + words.Count(s.Findings, "finding")
		if s.Shrinking > 0 {
			text += fmt.Sprintf("; %d to shrink", s.Shrinking)
		}
		if line.set(text); line.terminal == nil && (s.Seconds >= said.Seconds+plainEvery || s.Shrinking > said.Shrinking) {
			said = s
			say(text)
		}
	}
	r, err := explore.Explore(ctx, o)
	if line.set(""); err != nil && r.Findings == nil {
		return err
	}
	return a.explored(ctx, o, r, err)
}

type listedFinding struct {
	Kind    explore.Kind `json:"kind"`
	Message string       `json:"message"`
	Script  string       `json:"script"`
	Folder  string       `json:"folder,omitempty"`
	Inputs  int          `json:"inputs"`
	Ticks   int64        `json:"ticks"`
	Times   int          `json:"times"`
	Repeats bool         `json:"repeats"`
}

// explored prints the result of a search, which failure may have cut short.
func (a *app) explored(ctx context.Context, o explore.Options, r explore.Result, failure error) error {
	result := struct {
		explore.Status
		Findings []listedFinding `json:"findings"`
		Goal     *listedFinding  `json:"goal,omitempty"`
		Fixed    []string        `json:"fixed,omitempty"`
		Error    *rpc.Error      `json:"error,omitempty"`
	}{Status: r.Status, Findings: []listedFinding{}, Fixed: r.Fixed}
	var lines []string
	for _, path := range r.Fixed {
		lines = append(lines, "no longer fails as it did: "+path)
	}
	test := []string{"ebipilot", "test"}
	if o.Given.Build.Race {
		test = []string{"ebipilot", "test", "--race"} // A launch block cannot say so.
	}
	for _, f := range r.Findings {
		listed := listedFinding{f.Kind, f.Headline, f.Script, f.Folder, f.Inputs(), f.Ticks(), f.Times, f.Repeats}
		lines = append(lines, fmt.Sprintf("%s: %s\n  %s in %s", f.Kind, f.Headline, words.Count(f.Inputs(), "input"), words.Count(f.Ticks(), "tick")))
		if f.Repeats {
			lines = append(lines, "  "+report.Command(append(test, f.Script)...), "  its last frames, state and any stack are in "+f.Folder)
		} else if listed.Folder = ""; f.Script != "" {
			lines = append(lines, "  it did not repeat in a fresh game; the input is in "+f.Script)
		}
		if f.Kind == explore.Goal {
			result.Goal = &listed
		} else {
			result.Findings = append(result.Findings, listed)
		}
	}

	summary := fmt.Sprintf("%s found (%s)", words.Count(len(result.Findings), "fault"), statusText(r.Status))
	if o.Goal != "" {
		summary = map[bool]string{true: "the goal was reached; ", false: "the goal was NOT reached; "}[result.Goal != nil] + summary
	}
	switch {
	case failure != nil:
		result.Error = rpc.AsError(failure, rpc.KindIO)
	case len(result.Findings) > 0:
		result.Error = rpc.Errorf(rpc.KindExpectation, "%s", summary)
	case ctx.Err() != nil:
		result.Error = rpc.Errorf(rpc.KindInterrupted, "interrupted: %s", summary)
	default:
		lines = append(lines, "OK: "+summary)
	}
	return a.conclude(a.print(result, strings.Join(lines, "\n")), result.Error)
}
