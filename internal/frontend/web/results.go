package web

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/compare"
	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods for what "compare" and "explore" have left under the current folder.

// storedReport is one report. It has Results or a Failure.
type storedReport struct {
	File string `json:"file"`
	// Written is in milliseconds since 1970.
	Written int64           `json:"written"`
	Results *report.Results `json:"results,omitempty"`
	Failure *rpc.Error      `json:"failure,omitempty"`
}

func (*tab) listComparisons(context.Context, none) ([]storedReport, error) {
	return listReports(report.ComparisonFile)
}

func (*tab) listSearches(context.Context, none) ([]storedReport, error) {
	return listReports(report.SearchFile)
}

// listReports returns those in the files of some name, the latest first.
func listReports(name string) ([]storedReport, error) {
	files, err := suite.FindNamed(name)
	reports := []storedReport{}
	for _, file := range files {
		reports = append(reports, readReport(file))
	}
	slices.SortStableFunc(reports, func(a, b storedReport) int { return cmp.Compare(b.Written, a.Written) })
	return reports, err
}

func readReport(file string) storedReport {
	r := storedReport{File: file}
	if info, err := os.Stat(file); err == nil {
		r.Written = info.ModTime().UnixMilli()
	}
	stored, err := report.ReadStored(file)
	if err != nil {
		r.Failure = rpc.AsError(err, rpc.KindIO)
		return r
	}
	r.Results = &stored.Results
	return r
}

// caseParams only chooses among the reports that are found, and among their cases.
type caseParams struct {
	File   string `json:"file"`
	Script string `json:"script"`
}

// openCase plays a difference or a finding in a game that stays.
func (t *tab) openCase(ctx context.Context, p caseParams) (opened, error) {
	errGone := rpc.Errorf(rpc.KindNotFound, "the report has no such case any more; reload the page")
	name := filepath.Base(p.File)
	if name != report.ComparisonFile && name != report.SearchFile {
		return opened{}, errGone
	}
	files, err := suite.FindNamed(name)
	if err != nil || !slices.Contains(files, p.File) {
		return opened{}, cmp.Or[error](err, errGone)
	}
	stored, err := report.ReadStored(p.File)
	replay, found := stored.ReplayOf(p.Script)
	if !found {
		return opened{}, cmp.Or[error](err, errGone)
	}
	return t.openScript(ctx, replay)
}

type compareParams struct {
	// Base is empty for HEAD.
	Base string `json:"base"`
	// Game's target is for a search, and for the scripts that name no game.
	Game gameParams `json:"game"`
}

func (*tab) compare(ctx context.Context, p compareParams) (none, error) {
	result, err := compare.Run(ctx, compare.Options{Base: p.Base, Game: p.Game.options()})
	return none{}, cmp.Or(err, unreported(result.Error))
}

type exploreParams struct {
	Game     gameParams `json:"game"`
	Seconds  int64      `json:"seconds"`
	Goal     string     `json:"goal"`
	Position string     `json:"position"`
}

func (t *tab) explore(ctx context.Context, p exploreParams) (none, error) {
	options := explore.Options{
		Game:       p.Game.options(),
		Position:   p.Position,
		Goal:       p.Goal,
		Time:       time.Duration(p.Seconds) * time.Second,
		ShrinkTime: explore.DefaultShrinkTime,
		WritesPage: true,
	}
	options.Game.Calls = t.games.calls
	result, err := explore.Run(ctx, options)
	return none{}, cmp.Or(err, unreported(result.Error))
}

// unreported returns the error of a job that has ended, unless its report gives that verdict too.
func unreported(verdict *rpc.Error) error {
	if verdict == nil || verdict.Kind == rpc.KindExpectation {
		return nil
	}
	return verdict
}
