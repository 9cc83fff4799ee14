package web

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/goldens"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods for the project's tests. The page only chooses among those that "test" would find.

// testsReport is the folder for the report of the page's last run of tests.
var testsReport = filepath.Join(disk.ResultsDir, "report")

// planTests returns the run of the tests with some names.
func planTests(names ...string) (report.Run, error) {
	run, err := suite.Selection{}.Plan(nil)
	if err != nil {
		return run, err
	}
	run.Tests = slices.DeleteFunc(run.Tests, func(test report.Test) bool { return !slices.Contains(names, test.Name) })
	if len(run.Tests) == 0 {
		return run, rpc.Errorf(rpc.KindNotFound, "there is no such test any more; reload the page")
	}
	return run, nil
}

func (*tab) listTests(context.Context, none) ([]string, error) {
	run, err := suite.Selection{}.Plan(nil)
	names := []string{}
	if err != nil && suite.HasNoScripts() {
		return names, nil
	}
	for _, test := range run.Tests {
		names = append(names, test.Name)
	}
	return names, err
}

// outcome is how a test went.
type outcome struct {
	Name    string        `json:"name"`
	Status  report.Status `json:"status"`
	Tick    int64         `json:"tick"`
	Seconds float64       `json:"seconds"`
	// Failure is nil unless the test has failed or is broken.
	Failure *report.ShownFailure `json:"failure,omitempty"`
}

func (t *tab) runTests(ctx context.Context, names []string) ([]outcome, error) {
	run, err := planTests(names...)
	if err != nil {
		return nil, err
	}
	result := suite.Run(ctx, run, suite.Options{Game: session.Options{Calls: t.games.calls}, Report: testsReport})
	if result.Error != nil && len(result.Failures()) == 0 {
		return nil, result.Error
	}
	failures, err := result.ShownFailures()
	var outcomes []outcome
	for _, test := range result.Tests {
		o := outcome{Name: test.Name, Status: test.Status, Tick: test.Tick, Seconds: test.Seconds}
		o.Failure = failures[test.Name]
		outcomes = append(outcomes, o)
	}
	return outcomes, err
}

// openTest plays a test in a game that stays, at the tick of the test's failure or end.
func (t *tab) openTest(ctx context.Context, name string) (opened, error) {
	run, err := planTests(name)
	if err != nil {
		return opened{}, err
	}
	return t.openScript(ctx, report.Replay{Title: name, Script: run.Tests[0].File})
}

// openScript plays a script to its failure or its end, in a game that stays.
func (t *tab) openScript(ctx context.Context, replay report.Replay) (opened, error) {
	steps, err := session.LoadScript(ctx, replay.Script)
	if err != nil {
		return opened{}, err
	}
	game, err := t.games.launch(ctx, session.Options{PrivateHome: true, Race: replay.Race}.ForScript(steps))
	if err != nil {
		return opened{}, err
	}
	_, failure := game.Play(ctx, steps, nil)
	if ctx.Err() != nil {
		t.games.close(game)
		return opened{}, rpc.AsError(ctx.Err(), rpc.KindInterrupted)
	}
	result := t.open(game)
	result.Title = replay.Title
	result.Tick = replay.Tick
	if failure != nil {
		result.Failure = rpc.AsError(failure, rpc.KindRefused)
	}
	return result, nil
}

type settleParams struct {
	// Golden is the file that a failure names. It only chooses among the goldens that are pending.
	Golden string `json:"golden"`
	Accept bool   `json:"accept"`
}

// settleGolden accepts or rejects one golden, and says what has become of it.
func (*tab) settleGolden(_ context.Context, p settleParams) (string, error) {
	query := goldens.Query{Names: []string{p.Golden}}
	if !p.Accept {
		result, err := goldens.Reject(query)
		return result.String(), err
	}
	result, err := goldens.Accept(query, false)
	if result.Error != nil {
		return "", rpc.Errorf(result.Error.Kind, "%s", result)
	}
	return result.String(), err
}
