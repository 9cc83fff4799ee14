package mcp

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

type listResult struct {
	Games []*locate.Listed `json:"games"`
}

func (c *call) list() error {
	games, err := locate.List(c.ctx)
	if err != nil {
		return err
	}
	for _, listed := range games {
		if g := c.known(fmt.Sprint(listed.PID)); g != nil && g.own != nil {
			listed.Name = g.name
		}
	}
	c.say(locate.Table(games))
	c.set("games", games)
	return nil
}

// launchFields are those of a script's launch block that an agent is likely to need.
func launchFields() []field {
	target := typed("target", "string", "a Go package's folder or import path, or an executable")
	target.required = true
	return []field{
		target, listOf("args", "string", ""), typed("env", "object", ""), typed("dir", "string", "the folder to run in"),
		listOf("tags", "string", "build tags"), typed("seed", "integer", "1 by default"), typed("size", "string", "the window's, as 800x600"),
	}
}

var scriptPlace = regexp.MustCompile(`(?m)^arguments:\d+:\d+: `)

// parse checks some of the arguments as the parts of a script that they are.
func parse(members ...catalog.Member) (*script.Script, error) {
	s, err := script.Parse("arguments", objectOf(members))
	if err != nil {
		return nil, rpc.Errorf(rpc.KindUsage, "%s", scriptPlace.ReplaceAllString(err.Error(), ""))
	}
	return s, nil
}

// options builds the game that the arguments describe.
func (c *call) options() (launch.Options, error) {
	var block []catalog.Member
	for _, f := range launchFields() {
		if value, ok := c.given[f.name]; ok {
			block = append(block, catalog.Member{Name: f.name, Value: value})
		}
	}
	s, err := parse(catalog.Member{Name: "launch", Value: objectOf(block)}, catalog.Member{Name: "commands", Value: []byte("[]")})
	if err != nil {
		return launch.Options{}, err
	}
	return c.optionsFor(s)
}

func (c *call) optionsFor(s *script.Script) (launch.Options, error) {
	c.progress.say("building " + s.Launch.Target)
	defer c.progress.say("playing " + s.Launch.Target)
	return scripted.Given{Build: build.Options{Say: c.progress.say}}.Options(c.ctx, s, &build.Once{})
}

func (c *call) launch() error {
	var name string
	var headed, realtime bool
	if err := cmp.Or(take(c, "name", &name), take(c, "headed", &headed), take(c, "realtime", &realtime)); err != nil {
		return err
	}
	if _, err := strconv.Atoi(name); err == nil {
		return rpc.Errorf(rpc.KindUsage, "the name %q could be taken for a pid; give it a letter", name)
	}
	if old := c.known(name); old != nil && !old.over.Load() {
		return rpc.Errorf(rpc.KindUsage, "there is a game named %q; exit it, or choose another name", name)
	} else if old != nil {
		c.drop(old)
	}
	o, err := c.options()
	if err != nil {
		return err
	}
	o.Name, o.Headless, o.Paused = name, !headed, !realtime
	if c.game, err = c.start(c.ctx, o); err != nil {
		return err
	}
	c.keep(c.game)
	return c.introduce("launched " + o.Program.Target + " as")
}

func (c *call) attach() (err error) {
	if c.game, err = c.reach(c.ctx, c.named()); err != nil {
		return err
	}
	c.mu.Lock()
	c.attached = c.game
	c.mu.Unlock()
	return c.introduce("attached to")
}

func (c *call) introduce(how string) error {
	status, err := rpc.Call(c.ctx, c.game.client, rpc.Status{})
	if err != nil {
		return err
	}
	c.say(fmt.Sprintf("OK: %s %s (pid %d), %s at tick %d; its screen is %v", how, c.game.name, status.PID, status.Phase, status.Tick, status.Screen))
	c.set("tick", status.Tick)
	c.set("pid", status.PID)
	c.set("state", status.Phase)
	c.set("screen", status.Screen)
	if status.Seed != nil {
		c.set("seed", *status.Seed)
	}
	return nil
}

// exit also forgets a game that had ended.
func (c *call) exit() error {
	g := c.game
	defer c.drop(g)
	c.set("pid", g.pid.Load())
	if g.own == nil && !g.over.Load() {
		found, err := locate.Find(locate.Selector{PID: int(g.pid.Load())})
		if err == nil {
			_, err = found.Exit(c.ctx, c.deadline)
		}
		if err != nil {
			return err
		}
	}
	c.say("OK: " + g.name + " has ended")
	return nil
}
