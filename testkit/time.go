package testkit

import (
	"fmt"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// defaultTPS turns ticks into time for a game whose TPS is not a rate.
const defaultTPS = 60

// Step pauses the game if it is running, and runs exactly ticks ticks.
func (g *Game) Step(ticks int64) error { return do(g, rpc.Step{Ticks: ticks}) }

// AdvanceClock moves the game's clock on without running a tick, as a machine finds it on waking from sleep.
func (g *Game) AdvanceClock(d time.Duration) error { return do(g, rpc.Clock{Advance: d}) }

// SkipDraw switches what [WithSkipDraw] sets, from the next tick on.
func (g *Game) SkipDraw(on bool) error {
	if on {
		return do(g, rpc.SkipDraw{Set: "on"})
	}
	return do(g, rpc.SkipDraw{Set: "off"})
}

// WaitUntil runs ticks until a condition such as "score >= 1" holds, and stops
// on the first that meets it. timeout is game time.
func (g *Game) WaitUntil(condition string, timeout time.Duration) error {
	result, err := call(g, rpc.Wait{Condition: condition, Timeout: &timeout})
	logCaveats(g.t, "WaitUntil", statetree.Caveats(nil, result.Uncompared))
	return err
}

// WaitFor calls done, and again after each tick, until it returns true or
// timeout of game time has passed. It returns done's last answer. If the game
// cannot go on, it logs why and returns false.
func (g *Game) WaitFor(done func() bool, timeout time.Duration) bool {
	g.t.Helper()
	met, err := g.waitFor(done, timeout)
	if err != nil {
		g.t.Logf("testkit: WaitFor: %v", err)
	}
	return met
}

func (g *Game) waitFor(done func() bool, timeout time.Duration) (bool, error) {
	start, err := call(g, rpc.Status{})
	if err != nil {
		return false, err
	}
	tps := start.TPS
	if tps <= 0 {
		tps = defaultTPS
	}
	tick := start.Tick
	for !done() {
		elapsed := time.Duration(tick-start.Tick) * time.Second / time.Duration(tps)
		if elapsed >= timeout {
			return false, nil
		}
		// A delay is rounded up to one tick, and unlike a step it leaves a running game running.
		ack, err := call(g, rpc.Delay{MS: 1})
		if err != nil {
			return false, err
		}
		tick = ack.Tick
	}
	return true, nil
}

// RunScript plays a script's steps on this game, whatever its launch block says.
func (g *Game) RunScript(path string) error {
	s, err := script.Load(path)
	if err != nil {
		return err
	}
	note := func(step script.Step, err error) {
		place := fmt.Sprintf("%s:%d", filepath.Base(path), step.Line)
		g.calls.add(evidence.Step{Place: place, Call: step.Params, Tick: step.Tick}, err)
	}
	s.Results = g.folder
	outcome, err := g.session.Play(g.ctx, s, func(step script.Step) { note(step, nil) })
	if outcome.Failed != nil {
		note(*outcome.Failed, err)
	}
	if err == nil && outcome.Caveat != "" {
		g.t.Logf("testkit: %s: %s", path, words.Printable(outcome.Caveat))
	}
	return err
}
