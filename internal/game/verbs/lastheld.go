package verbs

import (
	"errors"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func init() { on(lastHeld) }

var errCustomInPast = errors.New("a custom command cannot be called in the past, since it may change the game; " +
	"give a condition on the state")

// pastChecker checks a condition at each tick of a replay.
type pastChecker struct {
	text      string
	source    state.Source
	condition *state.Condition
}

func lastHeld(g *Game, r request, p catalog.LastHeld) (catalog.LastHeldResult, error) {
	var result catalog.LastHeldResult
	condition, err := state.ParseCondition(p.Condition)
	if err != nil {
		return result, err
	}
	refuseCustom := func(string, string) (string, error) { return "", errCustomInPast }
	c := pastChecker{text: p.Condition, source: state.Source{Root: g.Root, Custom: refuseCustom}, condition: condition}
	poll := func(ticks int64) (bool, error) {
		holds, err := c.check()
		if holds {
			result.Tick = g.Loop.Tick()
		}
		return ticks == p.Ticks, stateError(err)
	}
	r.looks = condition.ReadsScreen()
	return await(g, r, poll, func() catalog.LastHeldResult { return result })
}

// check takes changed and sound to ask about the last tick. In a wait they ask about all ticks since its start.
func (c *pastChecker) check() (holds bool, err error) {
	verdict, err := c.condition.Check(c.source)
	remembers := c.condition.WatchesChange() || c.condition.ReadsSounds()
	if err != nil || !remembers {
		return verdict.Holds, err
	}
	if c.condition, err = state.ParseCondition(c.text); err != nil {
		return false, err
	}
	_, err = c.condition.Check(c.source)
	return verdict.Holds, err
}
