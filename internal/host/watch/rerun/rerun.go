// Package rerun is "test --watch": it runs a suite, and after each save the tests that the save affects.
//
// It is apart from package suite so that the testkit, which imports that, needs no library for watching files.
package rerun

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// Round is one run of [Watch].
type Round struct {
	// Files are those whose change has started it. The first run has none.
	Files []string `json:"files"`
	suite.Result
	// Failing names each test whose last result, in this run or an earlier one, is a failure or a fault.
	Failing []string `json:"failing"`
}

// Listener is told of each run of [Watch]. An error ends the watch.
type Listener interface {
	Starting(files []string) error
	Finished(Round) error
}

// Watch runs the tests, and after each save those that it affects. It returns nil once ctx has ended.
//
// Each game has a sandbox unless that has been turned off, so that nothing which it writes looks like a save.
func Watch(ctx context.Context, selection suite.Selection, o suite.Options, listener Listener) error {
	plan, err := selection.Plan(o.Paths)
	if err != nil {
		return err
	}
	if err := o.CheckOutputs(); err != nil {
		return rpc.AsError(err, rpc.KindUsage)
	}
	files, err := watch.NewWatcher(o.Game.Say)
	if err != nil {
		return err
	}
	defer files.Close()
	o.Game.Isolated = o.Game.Sandbox || !launch.IsPinned(o.Game.Options, "sandbox")
	w := newWatcher(files, selection, o)
	err = w.run(ctx, plan, listener)
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// watcher is one call of Watch.
type watcher struct {
	options   suite.Options
	selection suite.Selection
	files     *watch.Watcher
	// scripts has what each planned script depends on, by its file.
	scripts map[string]*dependencies
	// targets has the scripts' games, by their keys.
	targets map[string]*watch.Target
	// statuses has each planned test's last result, by its name. One that is due, or is yet to be played, has none.
	statuses map[string]report.Status
	// updated has the time of each golden that a run has written, by its real path.
	updated map[string]time.Time
}

func newWatcher(files *watch.Watcher, selection suite.Selection, o suite.Options) *watcher {
	for _, path := range suite.PlainPaths(o.Paths) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			files.AddTree(path)
		}
		files.AddFile(path)
	}
	return &watcher{
		options:   o,
		selection: selection,
		files:     files,
		scripts:   map[string]*dependencies{},
		targets:   map[string]*watch.Target{},
		statuses:  map[string]report.Status{},
		updated:   map[string]time.Time{},
	}
}

func (w *watcher) run(ctx context.Context, plan report.Run, listener Listener) error {
	due, _ := w.selectDue(ctx, plan, nil)
	err := w.playRound(ctx, due, nil, listener)
	for err == nil {
		var changes []watch.Change
		if plan, changes, err = w.awaitPlan(ctx, listener); err != nil {
			return err
		}
		if due, causes := w.selectDue(ctx, plan, changes); len(due.Tests) > 0 {
			err = w.playRound(ctx, due, causes, listener)
		}
	}
	return err
}

// awaitPlan waits for a save, and finds the scripts again. If there are none, it tells the listener and waits on.
func (w *watcher) awaitPlan(ctx context.Context, listener Listener) (report.Run, []watch.Change, error) {
	var changes []watch.Change
	for {
		latest, err := w.files.Await(ctx, w.filter)
		if err != nil {
			return report.Run{}, nil, err
		}
		changes = watch.Merge(changes, latest)
		plan, planErr := w.selection.Plan(w.options.Paths)
		if planErr == nil {
			return plan, changes, nil
		}
		round := Round{Files: watch.Names(latest), Failing: []string{}}
		round.Tests = []report.Test{}
		round.Error = rpc.AsError(planErr, rpc.KindUsage)
		if err := errors.Join(listener.Starting(round.Files), listener.Finished(round)); err != nil {
			return report.Run{}, nil, err
		}
	}
}

// filter keeps the changes that may affect a test, or be a new one.
func (w *watcher) filter(changes []watch.Change) []watch.Change {
	return slices.DeleteFunc(changes, func(c watch.Change) bool { return w.isOutput(c) || !w.mayMatter(c) })
}

func (w *watcher) mayMatter(c watch.Change) bool {
	if suite.IsScript(c.Path) {
		return true
	}
	for _, script := range w.scripts {
		if script.has(c) {
			return true
		}
	}
	for _, target := range w.targets {
		if target.MayUse(c) {
			return true
		}
	}
	return false
}

// isOutput reports whether a change is to a file that a run has written.
func (w *watcher) isOutput(c watch.Change) bool {
	if written, isGolden := w.updated[c.Path]; isGolden {
		return written.Equal(modificationTime(c.Path))
	}
	o := w.options
	isNamed := func(path string) bool { return path != "" && watch.RealPath(path) == c.Path }
	isResult := slices.ContainsFunc(strings.Split(c.Path, string(filepath.Separator)), func(name string) bool {
		return name == disk.ResultsDir || strings.HasSuffix(name, disk.FailedSuffix)
	})
	isReport := o.Report != "" && isNamed(report.PagePath(o.Report))
	return isResult || isReport || isNamed(o.JUnit) || isNamed(o.CoverProfile)
}

// modificationTime is zero for a file that is not there.
func modificationTime(path string) time.Time {
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}
	}
	return info.ModTime()
}

// selectDue returns the plan's tests that are to be played after some changes, and the changes that affect any.
// Those that were left unplayed, as by a broken script, come along with the next that are affected.
func (w *watcher) selectDue(ctx context.Context, plan report.Run, changes []watch.Change) (report.Run, []watch.Change) {
	usedBy := map[*watch.Target][]watch.Change{}
	for _, target := range w.targets {
		usedBy[target], _ = target.Used(ctx, changes)
	}
	former := w.scripts
	w.scripts = map[string]*dependencies{}
	affected := map[string]bool{}
	isCause := map[string]bool{}
	for _, test := range plan.Tests {
		if w.scripts[test.File] != nil {
			continue
		}
		script, isKnown := former[test.File]
		if !isKnown {
			script = w.dependenciesOf(ctx, test.File)
		}
		causes := slices.Concat(script.among(changes), usedBy[script.target])
		if isKnown && len(causes) > 0 {
			script = w.dependenciesOf(ctx, test.File)
		}
		w.scripts[test.File] = script
		affected[test.File] = !isKnown || len(causes) > 0
		for _, c := range causes {
			isCause[c.Path] = true
		}
	}
	w.dropUnusedTargets()
	plan.Tests = w.takeDue(plan.Tests, affected)
	return plan, slices.DeleteFunc(slices.Clone(changes), func(c watch.Change) bool { return !isCause[c.Path] })
}

// takeDue returns the tests to play, and forgets the results of those and of the tests that have gone.
func (w *watcher) takeDue(tests []report.Test, affected map[string]bool) []report.Test {
	former := w.statuses
	w.statuses = map[string]report.Status{}
	due := []report.Test{}
	for _, test := range tests {
		status, hasResult := former[test.Name]
		if hasResult && !affected[test.File] {
			w.statuses[test.Name] = status
		} else {
			due = append(due, test)
		}
	}
	if !slices.ContainsFunc(due, func(test report.Test) bool { return affected[test.File] }) {
		return []report.Test{}
	}
	return due
}

func (w *watcher) dropUnusedTargets() {
	inUse := map[*watch.Target]bool{}
	for _, script := range w.scripts {
		inUse[script.target] = true
	}
	maps.DeleteFunc(w.targets, func(_ string, target *watch.Target) bool { return !inUse[target] })
}

func (w *watcher) playRound(ctx context.Context, run report.Run, causes []watch.Change, listener Listener) error {
	round := Round{Files: watch.Names(causes), Failing: []string{}}
	if err := listener.Starting(round.Files); err != nil {
		return err
	}
	o := w.options
	o.Used = func(file string, status *rpc.StatusResult) { w.scripts[file].noteUse(status) }
	run.Started = time.Now()
	round.Result = suite.Run(ctx, run, o)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	w.noteResults(round.Tests)
	for _, name := range slices.Sorted(maps.Keys(w.statuses)) {
		if w.statuses[name] != report.Passed {
			round.Failing = append(round.Failing, name)
		}
	}
	return listener.Finished(round)
}

func (w *watcher) noteResults(tests []report.Test) {
	for _, test := range tests {
		if test.Status != report.Skipped {
			w.statuses[test.Name] = test.Status
		}
		for _, path := range test.Updated {
			w.updated[watch.RealPath(path)] = modificationTime(path)
		}
	}
	for _, target := range w.targets {
		target.SetDeath(time.Time{})
	}
	for _, script := range w.scripts {
		if script.target != nil && !script.diedAt.IsZero() {
			script.target.SetDeath(script.diedAt)
		}
	}
}
