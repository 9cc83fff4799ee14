package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
)

// exploreFlags are the flags of the explore command.
type exploreFlags struct {
	options        explore.Options
	game           *gameFlags
	from, shard    string
	keys, skipKeys []string
}

func (a *app) exploreCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "explore",
		Group:   groupScripts,
		Summary: "Play a game unaided, to find what makes it fail",
		Help: "It looks for panics, fatal exits, stalls and broken invariants, and shrinks each to a short script\n" +
			"that fails under \"ebipilot test\". It exits 1 if it finds one. Each run has an empty home folder\n" +
			"and a sandbox, but whatever the game sends is real. A later search resumes from --out.",
		Example: "ebipilot explore ./cmd/mygame\n" +
			"ebipilot explore . --time 10m --invariant 'player.hp >= 0' --skip-keys Escape\n" +
			"ebipilot explore . --from menu.json --goal 'level == 2' --position player.x,player.y",
	}, "[TARGET] [-- ARGS...]")
	flags := a.newExploreFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := flags.read(cmd, args)
		if err != nil {
			return err
		}
		return a.explore(cmd.Context(), options)
	}
	return cmd
}

func (a *app) newExploreFlags(cmd *cobra.Command) *exploreFlags {
	f := &exploreFlags{}
	o := &f.options
	flags := cmd.Flags()
	flags.DurationVar(&o.Time, "time", explore.DefaultTime, "how long to search; building and shrinking are not counted")
	flags.Int64Var(&o.Runs, "runs", 0, "how many runs to make, in place of --time")
	flags.IntVarP(&o.Jobs, "jobs", "j", 0, "how many games to play at once; by default one for each core")
	flags.StringVarP(&o.Out, "out", "o", explore.DefaultOut,
		"the folder for the findings, and for what a later search resumes from")
	flags.StringVar(&f.shard, "shard", "",
		"be search i of n, given as i/n, with input of its own and a folder of its own in --out")
	flags.StringVar(&f.from, "from", "", "a script to start every run with; its launch block stands in for TARGET")
	flags.StringArrayVar(&o.Invariants, "invariant", nil, "a condition that must hold after every tick; may be repeated")
	flags.StringVar(&o.Goal, "goal", "", "a condition to find a script for; the search ends there")
	flags.StringArrayVar(&o.Maximize, "maximize", nil,
		"a state path whose new and higher values to go after; may be repeated")
	flags.StringVar(&o.Position, "position", "",
		"where the player is, as X,Y, to keep a way to every place; or auto, the default, or none")
	flags.StringSliceVar(&f.keys, "keys", nil,
		"all the input that may be given, comma-separated: keys, and mouse, wheel, touch, gamepad and typing")
	flags.StringSliceVar(&f.skipKeys, "skip_keys", nil, "input that may not be given, likewise")
	flags.DurationVar(&o.Stall, "stall", explore.DefaultStall, "how long one tick may take")
	flags.DurationVar(&o.ShrinkTime, "shrink_time", explore.DefaultShrinkTime,
		"the most to spend on shrinking one finding")
	f.game = a.newGameFlags(cmd)
	flags.Lookup("seed").Usage = "the seed of the game and of the search; 1 by default"
	flags.Lookup("skip_draw").Usage = "never call Draw, or with =false always; by default it is skipped where that is safe"
	for _, name := range []string{"no-seed", "real_clock", "render"} {
		must(flags.MarkHidden(name))
	}
	return f
}

func (f *exploreFlags) read(cmd *cobra.Command, args []string) (explore.Options, error) {
	options := f.options
	targets, gameArgs := splitTarget(cmd, args)
	var err error
	if f.from != "" {
		// The script may name the game, so all that follows "--" is the game's.
		targets, gameArgs = splitArgs(cmd, args)
		if options.From, err = session.LoadScript(cmd.Context(), f.from); err != nil {
			return options, err
		}
	}
	hasDefault := options.From != nil && options.From.Launch != nil || f.game.options.NamesGame()
	if len(targets) > 1 || (len(targets) == 0 && !hasDefault) {
		return options, usage(cmd, `explore takes one target, such as "." or ./cmd/mygame`)
	}
	if options.Bounds, err = explore.ParseBounds(f.keys, f.skipKeys); err != nil {
		return options, rpc.AsError(err, rpc.KindUsage)
	}
	if cmd.Flags().Changed("shard") {
		shard, err := suite.ParseShard(f.shard)
		if err != nil {
			return options, usage(cmd, "--shard %q: %v", f.shard, err)
		}
		options.Shard = explore.Shard(shard)
	}
	if options.Game, err = f.game.read(gameArgs); err != nil {
		return options, err
	}
	if len(targets) == 1 {
		options.Game.Target = targets[0]
	}
	if cmd.Flags().Changed("runs") && !cmd.Flags().Changed("time") {
		options.Time = 0
	}
	return options, f.check(cmd)
}

// check refuses the values that explore would take for its defaults, or that are past a limit.
func (f *exploreFlags) check(cmd *cobra.Command) error {
	o := f.options
	given := cmd.Flags().Changed
	amounts := map[string]int64{"time": int64(o.Time), "runs": o.Runs, "jobs": int64(o.Jobs), "stall": int64(o.Stall)}
	for name, amount := range amounts {
		if given(name) && amount <= 0 {
			return usage(cmd, "--%s must be positive", name)
		}
	}
	if o.Jobs > maxJobs {
		return usage(cmd, "--jobs must be at most %d, not %d", maxJobs, o.Jobs)
	}
	if o.Out == "" || (given("goal") && o.Goal == "") || (given("position") && o.Position == "") {
		return usage(cmd, "--out, --goal and --position cannot be empty")
	}
	return nil
}

func (a *app) explore(ctx context.Context, options explore.Options) error {
	options.Found = func(f explore.Finding) { a.say(fmt.Sprintf("%.0fs: %s: %s", f.Seconds, f.Kind, f.Headline)) }
	options.WritesPage = true
	report, err := explore.Run(ctx, options)
	if err != nil {
		return err
	}
	defer a.advise(report.Advice)
	return a.printOutcome(report, report.Text, report.Error)
}
