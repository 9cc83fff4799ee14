package mcp

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

func listTool() tool {
	return tool{
		name:        "list",
		description: "List the running games",
		result:      reflect.TypeFor[session.Listing](),
		readOnly:    true,
		game:        noGame,
		run:         (*call).list,
	}
}

func (c *call) list() error {
	listing, err := session.List(c.ctx)
	if err != nil {
		return err
	}
	for _, listed := range listing.Games {
		if game := c.games.known(strconv.Itoa(listed.PID)); game != nil && game.Owns() {
			listed.Name = game.name
		}
	}
	c.reply.say(listing.String())
	c.reply.set("games", listing.Games)
	return nil
}

func launchTool() tool {
	return tool{
		name:        "launch",
		description: "Build a game and start it, headless and paused",
		own: append(launchFields(),
			newField("name", "string", "its instance name"),
			newField("headed", "boolean", "open a window"),
			newField("realtime", "boolean", "do not pause it"),
		),
		result: reflect.TypeFor[rpc.Reply](),
		game:   noGame,
		looks:  true,
		waits:  true,
		run:    (*call).launch,
	}
}

func (c *call) launch() error {
	options, err := c.flatOptions()
	if err != nil {
		return err
	}
	options.Interactive = true
	options.Name = take(&c.args, "name", "")
	options.Headed = take(&c.args, "headed", false)
	options.Realtime = take(&c.args, "realtime", false)
	if c.args.err != nil {
		return c.args.err
	}
	if err := c.freeName(options.Name); err != nil {
		return err
	}
	if c.game, err = c.startGame(options); err != nil {
		return err
	}
	c.games.keep(c.game)
	return c.introduce("launched " + options.Target + " as")
}

// freeName refuses a name that cannot be used, and forgets an ended game that has it.
func (c *call) freeName(name string) error {
	if _, err := strconv.Atoi(name); err == nil {
		return rpc.Errorf(rpc.KindUsage, "the name %q could be taken for a pid; give it a letter", name)
	}
	old := c.games.known(name)
	if old == nil {
		return nil
	}
	if !old.ended.Load() {
		return rpc.Errorf(rpc.KindUsage, "there is a game named %q; exit it, or choose another name", name)
	}
	c.games.drop(old)
	return nil
}

func attachTool() tool {
	return tool{
		name:        "attach",
		description: "Use this running game when no instance is given",
		result:      reflect.TypeFor[rpc.Reply](),
		readOnly:    true,
		game:        findsOwnGame,
		run:         (*call).attach,
	}
}

func (c *call) attach() error {
	var err error
	if c.game, err = c.games.findOrAttach(c.ctx, c.args.instance()); err != nil {
		return err
	}
	c.games.attach(c.game)
	return c.introduce("attached to")
}

func (c *call) introduce(how string) error {
	status, err := session.Call(c.ctx, c.game.Session, rpc.Status{})
	if err != nil {
		return err
	}
	c.reply.say(fmt.Sprintf("OK: %s %s (pid %d), %s at tick %d; its screen is %v",
		how, c.game.name, status.PID, status.Phase, status.Tick, status.Screen))
	c.reply.set("tick", status.Tick)
	c.reply.set("pid", status.PID)
	c.reply.set("state", status.Phase)
	c.reply.set("screen", status.Screen)
	if status.Seed != nil {
		c.reply.set("seed", *status.Seed)
	}
	return nil
}

// exit also forgets a game that had ended.
func (c *call) exit() error {
	game := c.game
	defer c.games.drop(game)
	c.reply.set("pid", game.Record().PID)
	if !game.Owns() && !game.ended.Load() {
		if _, err := game.Do(c.ctx, rpc.Exit{}); err != nil {
			return err
		}
	}
	c.reply.say("OK: " + game.name + " has ended")
	return nil
}
