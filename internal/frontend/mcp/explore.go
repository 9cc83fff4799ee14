package mcp

import (
	"cmp"
	"reflect"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// These are shorter than the command's defaults, as some clients give a call only a minute.
const (
	defaultSearchTime = 20 * time.Second
	defaultShrinkTime = 15 * time.Second
)

func exploreTool() tool {
	return tool{
		name:        "explore",
		description: "Play unaided to find panics, hangs, broken invariants or a goal, each saved as a script",
		own: []field{
			newField("target", "string", "as for launch"),
			newField("time", "string", "20s by default"),
			newField("runs", "integer", "in place of time"),
			newField("shrink_time", "string", "per finding; 15s by default"),
			newListField("invariants", "string", "must always hold"),
			newField("goal", "string", "a condition to reach"),
			newListField("maximize", "string", "state paths to raise"),
			newField("position", "string", "X,Y paths"),
			newListField("keys", "string", "only these: keys, mouse, wheel, touch, gamepad, typing"),
			newListField("skip_keys", "string", ""),
			newField("from", "string", "a script to start runs with"),
			newField("out", "string", "folder; resumes"),
			nestedLaunchField(),
		},
		result: reflect.TypeFor[explore.Report](),
		game:   noGame,
		isJob:  true,
		run:    (*call).explore,
	}
}

func (c *call) explore() error {
	options, err := c.readSearch()
	if err != nil {
		return err
	}
	options.WritesPage = true
	report, err := explore.Run(c.ctx, options)
	if err != nil {
		return err
	}
	c.reply.sayWithin(report.Text, "the folder for findings has them all")
	// The text has the gist of the account, and the whole of it would crowd out the findings.
	report.Account = explore.Report{}.Account
	c.reply.setAll(report)
	c.advise(report.Advice)
	if report.Error != nil {
		return report.Error
	}
	return nil
}

func (c *call) readSearch() (explore.Options, error) {
	args := &c.args
	options := explore.Options{
		Time:       args.duration("time", defaultSearchTime),
		Runs:       take(args, "runs", int64(0)),
		ShrinkTime: args.duration("shrink_time", defaultShrinkTime),
		Invariants: take(args, "invariants", []string(nil)),
		Goal:       take(args, "goal", ""),
		Maximize:   take(args, "maximize", []string(nil)),
		Position:   take(args, "position", ""),
		Out:        take(args, "out", ""),
	}
	if options.Runs != 0 && !args.has("time") {
		options.Time = 0
	}
	target := take(args, "target", "")
	from := take(args, "from", "")
	keys := take(args, "keys", []string(nil))
	skipKeys := take(args, "skip_keys", []string(nil))
	if args.err != nil {
		return options, args.err
	}
	var err error
	if options.Bounds, err = explore.ParseBounds(keys, skipKeys); err != nil {
		return options, rpc.AsError(err, rpc.KindUsage)
	}
	if options.Game, err = c.nestedOptions(c.baseOptions()); err != nil {
		return options, err
	}
	options.Game.Target = cmp.Or(target, options.Game.Target)
	if from != "" {
		options.From, err = session.LoadScript(c.ctx, from)
	}
	return options, err
}
