package history

import (
	"slices"

	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// passedCheck is an expect, a wait or a golden that passed.
type passedCheck struct {
	params catalog.Params
	// It began once start ticks had run, and passed once end had.
	start, end int64
	// after is how many of the transcript's events came before it passed.
	after int
}

// readCheck adds a check that passed once some ticks had run.
func (t *transcriber) readCheck(tick int64, check journal.Check) error {
	params, err := check.Decode()
	if err != nil {
		return err
	}
	t.result.checks = append(t.result.checks, passedCheck{
		params: params,
		start:  tick - check.Ticks,
		end:    tick,
		after:  len(t.differ.events),
	})
	return nil
}

// WithChecks returns the recording as a test, with the checks that passed among its steps.
func (r *Recording) WithChecks() *Recording {
	test := *r
	test.events = r.eventsWithChecks()
	return &test
}

// DescribeChecks says what WithChecks adds.
func (r *Recording) DescribeChecks() string {
	if len(r.checks) == 0 {
		return "no check has passed, so the script fails only if the game crashes; add expect steps"
	}
	text := "the script has the " + words.Count(len(r.checks), "check") + " that passed, and none that failed"
	// A rewind may have dropped some.
	if old := min(r.Spec.OldChecks, len(r.checks)); old > 0 {
		text += "; " + words.Count(old, "check") + " passed before a reload, and may fail now"
	}
	return text
}

// eventsWithChecks puts each check where it passes on the same tick as it did.
func (t *transcript) eventsWithChecks() []event {
	var events []event
	taken := 0
	for _, check := range t.checks {
		events = append(events, t.events[taken:check.after]...)
		taken = check.after

		// A script does one thing at a time, so a wait starts after any input that came while it waited.
		start := max(check.start, t.start)
		if len(events) > 0 {
			last := events[len(events)-1]
			start = max(start, last.tick+last.runs)
		}
		events = append(events, event{tick: start, params: check.params, runs: max(check.end-start, 0)})
	}
	return slices.Concat(events, t.events[taken:])
}
