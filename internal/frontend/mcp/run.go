package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	maxSnapshots = 8
	// Without ticks, a playtest goes on for this long after its last input: to wait for its condition, or to settle.
	waitingTicks  = 3600
	settlingTicks = 60
)

type runResult struct {
	rpc.Reply
	Stopped   string            `json:"stopped"`
	Snapshots []json.RawMessage `json:"snapshots"`
}

func runTool() tool {
	return tool{
		name: "run", result: reflect.TypeFor[runResult](), gameless: true, acts: true, run: (*call).playtest,
		about: "A whole playtest: launch a game, play scheduled input until a condition holds, take snapshots, and end it. " +
			"Each snapshot has look (both by default) and read",
		own: append(launchFields(),
			listOf("events", "object", `inputs at ticks from the start, as {"at": 30, "input": {"key": "Space"}}; also mouse, touch, type, gamepad`),
			typed("until", "string", "the condition to stop at; it is an error if it never holds"),
			typed("ticks", "integer", "the most to run; by default 3600 past the last event with until, else 60"),
			listOf("snapshots", "integer", "ticks from the start at which to take one, besides the end"),
			typed("keep", "boolean", "leave the game running")),
	}
}

// borrow starts a game that lasts for this call.
func (c *call) borrow(o launch.Options) (err error) {
	c.game, err = c.start(c.ctx, o)
	if c.borrowed = err == nil; c.borrowed {
		c.game.name = o.Program.Target
	}
	return err
}

// plan is a playtest's arguments.
type plan struct {
	events rpc.Schedule
	ticks  int64
	// stops are the ticks of the snapshots, the last one included.
	stops []int64
	keep  bool
}

func (c *call) plan() (p plan, err error) {
	if raw, ok := c.given["events"]; ok {
		if err := p.events.UnmarshalJSON(raw); err != nil {
			return p, rpc.AsError(err, rpc.KindUsage)
		}
	}
	if p.ticks = settlingTicks; c.until != nil {
		p.ticks = waitingTicks
	}
	if len(p.events) > 0 {
		p.ticks += slices.MaxFunc(p.events, func(a, b rpc.Scheduled) int { return cmp.Compare(a.At, b.At) }).At
	}
	if err := cmp.Or(take(c, "ticks", &p.ticks), take(c, "snapshots", &p.stops), take(c, "keep", &p.keep)); err != nil {
		return p, err
	}
	if len(p.stops) > maxSnapshots || slices.ContainsFunc(p.stops, func(at int64) bool { return at < 0 || at > p.ticks }) {
		return p, rpc.Errorf(rpc.KindUsage, "snapshots takes at most %d ticks, each from 0 to the %d that are run", maxSnapshots, p.ticks)
	}
	p.stops = slices.Compact(slices.Sorted(slices.Values(append(p.stops, p.ticks))))
	return p, check(p.timeline())
}

func (p plan) timeline() rpc.Timeline {
	return rpc.Timeline{Ticks: p.ticks, Events: append(rpc.Schedule{}, p.events...), Async: true}
}

func (c *call) playtest() error {
	p, err := c.plan()
	if err != nil {
		return err
	}
	// These are the playtest's own, and not for afterwards.
	until, each := c.until, c.sight
	c.until, c.sight, each.share = nil, sight{}, len(p.stops)
	if _, given := c.given["look"]; !given {
		each.look = []string{"text", "screenshot"}
	}
	o, err := c.options()
	if err == nil {
		err = c.borrow(o)
	}
	if err != nil {
		return err
	}
	if p.keep {
		c.game.name, c.borrowed = "", false
		c.keep(c.game)
	}
	if _, err := rpc.Call(c.ctx, c.game.client, p.timeline()); err != nil {
		return err
	}

	var snapshots []json.RawMessage
	at, met := int64(0), false
	for _, stop := range p.stops {
		met, err = c.advance(until, stop-at, stop == p.ticks)
		status, _ := rpc.Call(c.ctx, c.game.client, rpc.Status{}) // If it has died, err says so.
		shot := reply{}
		shot.set("tick", status.Tick)
		if err = cmp.Or(err, c.see(&shot, each)); status.Tick > 0 {
			c.say(fmt.Sprintf("Snapshot at tick %d:", status.Tick))
			c.lines, c.pictures, snapshots = append(c.lines, shot.lines...), append(c.pictures, shot.pictures...), append(snapshots, shot.object())
			c.set("tick", status.Tick)
			c.set("snapshots", snapshots)
		}
		if at = stop; met || err != nil {
			break
		}
	}
	if err == nil {
		stopped := map[bool]string{true: "the condition held", false: "the ticks ran out"}[met]
		c.lines = slices.Insert(c.lines, 0, "OK: "+stopped)
		c.set("stopped", stopped)
	}
	return err
}

// advance runs some ticks, or fewer if a condition is met. Only in the last stretch is it an error if that is not.
func (c *call) advance(until *rpc.Wait, ticks int64, last bool) (met bool, err error) {
	if until == nil {
		_, err = rpc.Call(c.ctx, c.game.client, rpc.Step{Ticks: ticks})
		return false, err
	}
	_, err = rpc.Call(c.ctx, c.game.client, rpc.Wait{Condition: until.Condition, MaxTicks: &ticks})
	if err != nil && !last && rpc.AsError(err, rpc.KindRefused).Expected != "" {
		return false, nil
	}
	return err == nil, err
}
