package agent

import (
	"errors"
	"fmt"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/rpc"
)

func init() {
	on((*Agent).expect)
	on((*Agent).logs)
}

// stateError gives a missing path its kind.
func stateError(err error) error {
	if errors.Is(err, state.ErrPathNotFound) {
		return rpc.AsError(err, rpc.KindNotFound)
	}
	return err
}

// checker returns a function that checks a condition on the game loop. It
// returns state.ErrPending while a custom command in it has yet to answer.
// If it reads the screen, so from then on does c.
func (a *Agent) checker(c *caller, text string) (func() (state.Verdict, error), error) {
	condition, err := state.ParseCondition(text)
	if err != nil {
		return nil, err
	}
	c.looks = condition.ReadsScreen()
	source := state.Source{Root: a.root, Custom: (&commandCall{agent: a, deadline: c.deadline}).poll}
	return func() (state.Verdict, error) {
		verdict, err := condition.Check(source)
		return verdict, stateError(err)
	}, nil
}

// unmet is the error for a condition that did not hold.
func (a *Agent) unmet(c caller, kind rpc.Kind, condition, actual, when string) error {
	if c.looks {
		when += "; " + screenShows()
	}
	return &rpc.Error{
		Kind: kind, Tick: a.tick.Load(), Expected: condition, Actual: actual,
		Message: fmt.Sprintf("expected %s; %s %s", condition, actual, when),
	}
}

func (a *Agent) expect(c caller, p rpc.Expect) (rpc.Ack, error) {
	check, err := a.checker(&c, p.Condition)
	if err != nil {
		return rpc.Ack{}, err
	}
	return ack(a.perform(c, &task{poll: func(int64) (bool, error) {
		switch verdict, err := check(); {
		case errors.Is(err, state.ErrPending):
			return false, nil
		case err != nil || verdict.Holds:
			return true, err
		case verdict.Missing() != nil:
			return true, stateError(verdict.Missing())
		default:
			return true, a.unmet(c, rpc.KindExpectation, p.Condition, verdict.Actual(), fmt.Sprintf("at tick %d", a.tick.Load()))
		}
	}}))
}

func (a *Agent) logs(_ caller, p rpc.Logs) (rpc.LogsResult, error) {
	if a.log == nil {
		return rpc.LogsResult{}, fmt.Errorf(`this game's output is not kept (%w); start it with "ebipilot launch"`, a.logErr)
	}
	result := rpc.LogsResult{Reply: a.now(), Lines: []rpc.LogLine{}}
	lines, cursor, dropped, err := a.log.Read(result.Tick, p.Since, p.Cursor)
	if err != nil {
		return rpc.LogsResult{}, rpc.AsError(err, rpc.KindIO)
	}
	for _, l := range lines {
		result.Lines = append(result.Lines, rpc.LogLine(l))
	}
	result.Cursor, result.Dropped = cursor, dropped
	return result, nil
}
