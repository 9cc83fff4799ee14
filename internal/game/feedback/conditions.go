package feedback

import (
	"math"
	"slices"

	"github.com/ebipilot/ebipilot/internal/game/state"
	"github.com/ebipilot/ebipilot/internal/protocol/probe"
)

// Conditions are those of one probe.
type Conditions struct {
	invariants []*state.Condition
	watched    []*state.Condition
	// goal is nil if there is none.
	goal *state.Condition
}

// ParseConditions reads a probe's conditions.
func ParseConditions(p probe.Play) (*Conditions, error) {
	var c Conditions
	var err error
	if c.invariants, err = parseAll(p.Invariants); err != nil {
		return nil, err
	}
	if c.watched, err = parseAll(p.Watched); err != nil {
		return nil, err
	}
	if p.Goal == "" {
		return &c, nil
	}
	if c.goal, err = state.ParseCondition(p.Goal); err != nil {
		return nil, err
	}
	return &c, nil
}

func parseAll(texts []string) ([]*state.Condition, error) {
	var conditions []*state.Condition
	for _, text := range texts {
		condition, err := state.ParseCondition(text)
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, condition)
	}
	return conditions, nil
}

// ReadScreen reports whether any of the conditions reads the screen.
func (c *Conditions) ReadScreen() bool {
	if c.goal != nil && c.goal.ReadsScreen() {
		return true
	}
	return slices.ContainsFunc(slices.Concat(c.invariants, c.watched), (*state.Condition).ReadsScreen)
}

// Check checks each condition at result.Tick, and adds what it finds to result. An
// invariant about something that is not there now is not broken. It belongs to the game loop.
func (c *Conditions) Check(root *state.Game, result *probe.Result) error {
	source := state.Source{Root: root}
	for _, condition := range c.watched {
		verdict, err := condition.Check(source)
		if err != nil {
			return err
		}
		observe(result, verdict, addHigh)
	}
	for _, condition := range c.invariants {
		verdict, err := condition.Check(source)
		if err != nil {
			return err
		}
		observe(result, verdict, addHighAndLow)
		broken := !verdict.Holds && verdict.Missing() == nil
		if broken && result.Broken == "" {
			result.Broken = condition.String()
		}
	}
	if c.goal == nil {
		return nil
	}
	verdict, err := c.goal.Check(source)
	if err != nil {
		return err
	}
	observe(result, verdict, addHighAndLow)
	result.Reached = verdict.Holds
	return nil
}

// observe adds the values that a verdict has read to result.
func observe(result *probe.Result, verdict state.Verdict, addNumber func(*probe.Result, string, float64)) {
	onNumber := func(name string, number float64) { addNumber(result, name, number) }
	onOther := func(name, value string) { result.AddValue(name + "=" + value) }
	verdict.Observe(onNumber, onOther)
}

func addHigh(result *probe.Result, name string, number float64) {
	addPeak(result, probe.Peak{Name: name, Height: number})
}

func addHighAndLow(result *probe.Result, name string, number float64) {
	addHigh(result, name, number)
	addPeak(result, probe.Peak{Name: name, Low: true, Height: -number})
}

// addPeak takes in a value of the present tick.
func addPeak(result *probe.Result, peak probe.Peak) {
	if math.IsNaN(peak.Height) || math.IsInf(peak.Height, 0) {
		return
	}
	peak.Tick = result.Tick
	peak.Holds = true
	result.AddPeak(peak)
}
