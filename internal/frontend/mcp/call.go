package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// call is one use of a tool.
type call struct {
	ctx      context.Context
	games    *instances
	tool     tool
	notifier *notifier
	args     arguments
	reply    reply
	notes    notes
	// buildWaiter is nil if the client waits for as long as a build takes.
	buildWaiter *build.Waiter

	// until, if set, is waited for once the tool has acted, and look is then added to the reply.
	until *rpc.Wait
	look  look
	// game is nil until the call has one.
	game *instance
	// ownsGame is set if the game was launched for this call alone, and ends with it.
	ownsGame bool
}

// answer runs a tool. Whatever goes wrong is in the result, where the agent sees it.
func (s *service) answer(ctx context.Context, t tool, request *sdk.CallToolRequest) *sdk.CallToolResult {
	notifier := startNotifier(ctx, request)
	defer notifier.stop()
	c := &call{ctx: notifier.board.Context(ctx), games: s.games, tool: t, notifier: notifier}
	if limit := s.callLimit(request.ClientInfo()); limit > 0 {
		c.buildWaiter = s.builds.Until(time.Now().Add(t.buildWait(limit)))
	}
	err := c.run(request.Params.Arguments)
	if c.buildWaiter != nil && c.buildWaiter.Unfinished() != nil {
		// A job takes a game that is not built yet for a broken one, so its own answer would mislead.
		c.reply = reply{}
		err = c.buildWaiter.Unfinished()
	}
	if c.ownsGame {
		defer s.games.drop(c.game)
	} else if c.game != nil {
		c.reply.set("instance", c.game.name)
	}
	// The client ignores the answer to a call that it has cancelled, so notices would be lost.
	if ctx.Err() == nil {
		c.reply.addNotices(append(c.notes.list(), c.notices(err)...))
	}
	return c.reply.result(err)
}

// callLimit returns how long a client waits for an answer, or 0 if it has no limit.
func (s *service) callLimit(client *sdk.Implementation) time.Duration {
	return cmp.Or(s.CallLimit, traitsOf(client).callLimit)
}

func (c *call) run(arguments json.RawMessage) error {
	if err := c.read(arguments); err != nil {
		return err
	}
	err := c.act()
	if c.game == nil {
		return err
	}
	c.advise(c.game.Advice(c.ctx))
	// What the game shows helps most when something has failed.
	lookErr := c.addLook(&c.reply, c.look)
	c.advise(c.game.Advice(c.ctx))
	if err != nil {
		return err
	}
	return lookErr
}

// read checks the arguments that tools share, before anything is done.
func (c *call) read(arguments json.RawMessage) error {
	var err error
	if c.args, err = readArguments(c.tool, arguments); err != nil {
		return err
	}
	until := take(&c.args, "until", "")
	c.look.screen = take(&c.args, "look", []string(nil))
	c.look.paths = take(&c.args, "read", []string(nil))
	if c.args.err != nil {
		return c.args.err
	}
	if until != "" {
		c.until = &rpc.Wait{Condition: until}
		if err := check(*c.until); err != nil {
			return err
		}
	}
	return c.look.check()
}

func (c *call) act() error {
	if c.tool.game == needsGame {
		if err := c.findGame(); err != nil {
			return err
		}
	}
	if err := c.tool.run(c); err != nil {
		return err
	}
	if c.until == nil {
		return nil
	}
	return c.do(*c.until)
}

func (c *call) findGame() error {
	var err error
	c.game, err = c.games.find(c.ctx, c.args.instance())
	return err
}

// callVerb is the run of a tool that is only its verb.
func (c *call) callVerb() error { return c.do(c.args.params) }

// do runs a verb on the call's game, and adds its result to the reply.
func (c *call) do(params rpc.Params) error {
	result, err := c.game.Perform(c.ctx, params)
	if err != nil {
		return err
	}
	return c.reply.addResult(params, result, c.tool.more)
}
