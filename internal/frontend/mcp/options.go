package mcp

import (
	"encoding/json"

	"github.com/ebipilot/ebipilot/internal/host/fieldschema"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// launchFields returns the launch options that MCP has, and those that a script's launch block does not have.
func launchFields() []field {
	var fields []field
	for _, option := range launch.Fields() {
		if !option.InMCP {
			continue
		}
		schema := compact(fieldschema.OfOption(option))
		fields = append(fields, field{name: option.Name, schema: schema})
	}
	return append(fields,
		newField("race", "boolean", "build with the race detector"),
		newField("timeout", "string", "the first frame's time limit, as 30s"),
	)
}

// bareLaunchFields is launchFields without the descriptions, for a tool that refers to the launch tool for them.
func bareLaunchFields() []field {
	fields := launchFields()
	for _, f := range fields {
		f.schema.Description = ""
		f.schema.Properties = nil
	}
	return fields
}

// nestedLaunchField takes the launch options as one object, so that a tool need not describe them again.
func nestedLaunchField() field {
	return newField("launch", "object", "launch's options")
}

// parseParts checks some arguments as the parts of a script that they are.
func parseParts(members ...catalog.Member) (*script.Script, error) {
	// With no name, the faults have no place in a file that the agent has never seen.
	s, err := script.Parse("", objectOf(members))
	if err != nil {
		return nil, rpc.Errorf(rpc.KindUsage, "%s", rpc.AsError(err, rpc.KindUsage).Message)
	}
	return s, nil
}

// readLaunchBlock returns the launch options among some arguments.
func readLaunchBlock(args *arguments) (script.Launch, error) {
	var block []catalog.Member
	for _, name := range launch.Names() {
		if args.has(name) {
			block = append(block, catalog.Member{Name: name, Value: args.own[name]})
		}
	}
	if !args.has("target") {
		// A launch block must have one, so this stands in while it is checked.
		block = append(block, catalog.Member{Name: "target", Value: json.RawMessage(`"."`)})
	}
	s, err := parseParts(
		catalog.Member{Name: "launch", Value: objectOf(block)},
		catalog.Member{Name: "commands", Value: json.RawMessage("[]")},
	)
	if err != nil {
		return script.Launch{}, err
	}
	if !args.has("target") {
		s.Launch.Target = ""
	}
	return *s.Launch, nil
}

// baseOptions are those of every game that the server launches.
func (c *call) baseOptions() session.Options {
	return session.Options{
		Calls:       c.games.calls,
		PrivateHome: true,
		Timeout:     c.games.calls.Deadline,
		Say:         c.note,
		BuildWaiter: c.buildWaiter,
	}
}

// flatOptions reads the fields of launchFields. As in a launch block, the game runs in its module's root.
func (c *call) flatOptions() (session.Options, error) {
	block, err := readLaunchBlock(&c.args)
	if err != nil {
		return session.Options{}, err
	}
	options, err := c.baseOptions().ForScript(&script.Script{Launch: &block, Dir: "."}).WithConfig()
	if err != nil {
		return session.Options{}, err
	}
	if options.Target == "" {
		return session.Options{}, rpc.Errorf(rpc.KindUsage, `target is needed, as %s names none`, script.ConfigFile)
	}
	options.Race = take(&c.args, "race", false)
	options.Timeout = c.args.duration("timeout", options.Timeout)
	return options, c.args.err
}

// nestedOptions returns base with what the field of nestedLaunchField says.
func (c *call) nestedOptions(base session.Options) (session.Options, error) {
	nested := tool{name: "launch", own: launchFields(), game: noGame}
	args, err := readArguments(nested, c.args.own["launch"])
	if err != nil {
		return base, err
	}
	if base.Options, err = readLaunchBlock(&args); err != nil {
		return base, err
	}
	base.Race = take(&args, "race", false)
	base.Timeout = args.duration("timeout", base.Timeout)
	return base, args.err
}

// startGame builds and launches a game, which is not yet one of the client's.
func (c *call) startGame(options session.Options) (*instance, error) {
	built, err := session.Build(c.ctx, options)
	if err != nil {
		return nil, err
	}
	launched, err := built.Launch(c.ctx)
	if err != nil {
		return nil, err
	}
	game := &instance{Session: launched, name: options.Name}
	game.news.pid = launched.Record().PID
	return game, nil
}

// startOwnGame gives the call a game that ends with it.
func (c *call) startOwnGame(options session.Options) error {
	game, err := c.startGame(options)
	if err != nil {
		return err
	}
	game.name = options.Target
	c.game = game
	c.ownsGame = true
	return nil
}
