package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/host/watch/rerun"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

// roundPrinter prints each run of "test --watch".
type roundPrinter struct{ app *app }

func (a *app) testAndWatch(ctx context.Context, selection suite.Selection, options suite.Options) error {
	tests := &testPrinter{app: a}
	options.Finished = tests.finished
	return rerun.Watch(ctx, selection, options, roundPrinter{app: a})
}

func (p roundPrinter) Starting(files []string) error {
	if p.app.json {
		return nil
	}
	return p.app.printChanged(files)
}

func (p roundPrinter) Finished(round rerun.Round) error {
	if err := p.app.print(round, round.String()); err != nil || p.app.json {
		return err
	}
	if round.Error != nil {
		p.app.printError(round.Error)
	}
	isInRound := func(name string) bool {
		return slices.ContainsFunc(round.Tests, func(test report.Test) bool { return test.Name == name })
	}
	if earlier := slices.DeleteFunc(round.Failing, isInRound); len(earlier) > 0 {
		if err := p.app.printText(fmt.Sprint("still failing: ", words.JoinNames(earlier))); err != nil {
			return err
		}
	}
	p.app.sayWaiting("each save reruns the tests that it affects")
	return nil
}
