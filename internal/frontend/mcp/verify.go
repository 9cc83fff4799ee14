package mcp

import (
	"reflect"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

func verifyTool() tool {
	return tool{
		name:        "verify",
		description: "Check that a script or the input so far repeats",
		own: []field{
			newField("path", "string", ""),
			newField("runs", "integer", ""),
			newListField("ignore", "string", ""),
			newListField("only", "string", ""),
			newField("every_tick", "boolean", ""),
			newField("against", "string", "native: compare it with the browser build"),
			nestedLaunchField(),
		},
		result: reflect.TypeFor[session.Verified](),
		game:   findsOwnGame,
		isJob:  true,
		run:    (*call).verify,
	}
}

func (c *call) verify() error {
	path := take(&c.args, "path", "")
	var v session.Verification
	v.Runs = take(&c.args, "runs", session.DefaultVerifyRuns)
	v.Ignore = take[[]string](&c.args, "ignore", nil)
	v.Only = take[[]string](&c.args, "only", nil)
	v.EveryTick = take(&c.args, "every_tick", false)
	v.Against = take(&c.args, "against", "")
	if c.args.err != nil {
		return c.args.err
	}
	var verified session.Verified
	var err error
	if path == "" {
		verified, err = c.verifyGame(v)
	} else {
		verified, err = c.verifyScript(path, v)
	}
	if err != nil {
		return err
	}
	c.reply.say(verified.String())
	c.reply.setAll(verified)
	return nil
}

func (c *call) verifyGame(v session.Verification) (session.Verified, error) {
	if c.args.has("launch") {
		return session.Verified{}, rpc.Errorf(rpc.KindUsage, "launch goes with path; a game is verified as it was launched")
	}
	if err := c.findGame(); err != nil {
		return session.Verified{}, err
	}
	return c.game.Verify(c.ctx, v)
}

func (c *call) verifyScript(path string, v session.Verification) (session.Verified, error) {
	if c.args.has("instance") {
		return session.Verified{}, rpc.Errorf(rpc.KindUsage, "verify takes path or instance, but not both")
	}
	steps, err := session.LoadScript(c.ctx, path)
	if err != nil {
		return session.Verified{}, err
	}
	options, err := c.nestedOptions(c.baseOptions())
	if err != nil {
		return session.Verified{}, err
	}
	v.WithoutDraw = options.SkipDraw
	options = options.ForScript(steps)
	if !options.NamesGame() {
		return session.Verified{}, rpc.Errorf(rpc.KindUsage, "%s has no launch block, so launch must give a target", path)
	}
	built, err := session.Build(c.ctx, options)
	if err != nil {
		return session.Verified{}, err
	}
	return built.Verify(c.ctx, steps, v)
}
