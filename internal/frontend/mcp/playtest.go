package mcp

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

const (
	maxSnapshots = 8
	// Without ticks, a playtest goes on after its last input: for waitingTicks if it has a
	// condition to wait for, and else for settlingTicks.
	waitingTicks  = 3600
	settlingTicks = 60
)

type playtestResult struct {
	rpc.Reply
	Stopped   string            `json:"stopped"`
	Snapshots []json.RawMessage `json:"snapshots"`
}

func runTool() tool {
	return tool{
		name: "run",
		description: "Start a game as launch does, play scheduled input until a condition holds, " +
			"take snapshots, and end it. Each snapshot has look (both by default) and read",
		own: append(bareLaunchFields(),
			newListField("events", "object",
				`inputs, as {"at": 30, "input": {"key": "Space"}}; also mouse, touch, type, gamepad`),
			newField("until", "string", "the condition to stop at, which must come to hold"),
			newField("ticks", "integer", "the most to run; by default 3600 past the last event with until, else 60"),
			newListField("snapshots", "integer", "ticks from the start at which to take one, besides the end"),
			newField("keep", "boolean", "leave the game running"),
		),
		result: reflect.TypeFor[playtestResult](),
		game:   noGame,
		looks:  true,
		run:    (*call).runPlaytest,
	}
}

// playtest is one use of the tool run.
type playtest struct {
	call     *call
	timeline rpc.Timeline
	until    *rpc.Wait
	// stops are the ticks of the snapshots, the last tick included. look is what each shows.
	stops []int64
	look  look
	keep  bool

	snapshots []json.RawMessage
}

func (c *call) runPlaytest() error {
	p, err := c.readPlaytest()
	if err != nil {
		return err
	}
	// The playtest has taken these, so they are not for afterwards.
	c.until = nil
	c.look = look{}
	if err := p.start(); err != nil {
		return err
	}
	met, err := p.play()
	if err != nil {
		return err
	}
	stopped := "the ticks ran out"
	if met {
		stopped = "the condition held"
	}
	c.reply.sayFirst("OK: " + stopped)
	c.reply.set("stopped", stopped)
	return nil
}

func (c *call) readPlaytest() (*playtest, error) {
	events := rpc.Schedule{}
	if c.args.has("events") {
		if err := events.UnmarshalJSON(c.args.own["events"]); err != nil {
			return nil, rpc.AsError(err, rpc.KindUsage)
		}
	}
	ticks := take(&c.args, "ticks", defaultTicks(events, c.until != nil))
	stops := take(&c.args, "snapshots", []int64(nil))
	keep := take(&c.args, "keep", false)
	if c.args.err != nil {
		return nil, c.args.err
	}
	isOutOfRange := func(at int64) bool { return at < 0 || at > ticks }
	if len(stops) > maxSnapshots || slices.ContainsFunc(stops, isOutOfRange) {
		return nil, rpc.Errorf(rpc.KindUsage,
			"snapshots takes at most %d ticks, each from 0 to the %d that are run", maxSnapshots, ticks)
	}
	stops = append(stops, ticks)
	slices.Sort(stops)

	p := &playtest{
		call:     c,
		timeline: rpc.Timeline{Ticks: ticks, Events: events, Async: true},
		until:    c.until,
		stops:    slices.Compact(stops),
		look:     c.look,
		keep:     keep,
	}
	p.look.shares = len(p.stops)
	if !c.args.has("look") {
		p.look.screen = []string{lookText, lookScreenshot}
	}
	return p, check(p.timeline)
}

func defaultTicks(events rpc.Schedule, waits bool) int64 {
	lastEvent := int64(0)
	for _, event := range events {
		lastEvent = max(lastEvent, event.At)
	}
	if waits {
		return lastEvent + waitingTicks
	}
	return lastEvent + settlingTicks
}

func (p *playtest) start() error {
	c := p.call
	options, err := c.flatOptions()
	if err != nil {
		return err
	}
	if !p.keep {
		return c.startOwnGame(options)
	}
	if c.game, err = c.startGame(options); err != nil {
		return err
	}
	c.games.keep(c.game)
	return nil
}

// play runs to each stop in turn, and reports whether the condition ended that.
func (p *playtest) play() (met bool, err error) {
	if _, err := p.call.game.Perform(p.call.ctx, p.timeline); err != nil {
		return false, err
	}
	reached := int64(0)
	for _, stop := range p.stops {
		met, err := p.advance(stop-reached, stop == p.timeline.Ticks)
		// What the game shows helps most when something has failed.
		snapshotErr := p.snapshot()
		if err != nil {
			return false, err
		}
		if met || snapshotErr != nil {
			return met, snapshotErr
		}
		reached = stop
	}
	return false, nil
}

// advance runs some ticks, or fewer if the condition is met. Only on the way to the last
// stop is it an error if the condition is not met.
func (p *playtest) advance(ticks int64, isLast bool) (met bool, err error) {
	c := p.call
	if p.until == nil {
		_, err := c.game.Perform(c.ctx, rpc.Step{Ticks: ticks})
		return false, err
	}
	_, err = c.game.Perform(c.ctx, rpc.Wait{Condition: p.until.Condition, MaxTicks: &ticks})
	if err == nil {
		return true, nil
	}
	if notYet := rpc.AsError(err, rpc.KindRefused).Expected != ""; notYet && !isLast {
		return false, nil
	}
	return false, err
}

func (p *playtest) snapshot() error {
	c := p.call
	status, err := session.Call(c.ctx, c.game.Session, rpc.Status{})
	if err != nil {
		return err
	}
	var shot reply
	shot.set("tick", status.Tick)
	lookErr := c.addLook(&shot, p.look)
	p.snapshots = append(p.snapshots, shot.object())

	c.reply.say(fmt.Sprintf("Snapshot at tick %d:", status.Tick))
	c.reply.lines = append(c.reply.lines, shot.lines...)
	c.reply.pictures = append(c.reply.pictures, shot.pictures...)
	c.reply.set("tick", status.Tick)
	c.reply.set("snapshots", p.snapshots)
	return lookErr
}
