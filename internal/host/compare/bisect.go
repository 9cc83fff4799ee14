package compare

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
)

// verdict is whether a commit has a cause's difference.
type verdict int

const (
	lacksIt verdict = iota
	hasIt
	// cannotTell is for a commit that cannot be built or played.
	cannotTell
)

// bisect gives each group the first commit after the base that has its first run's difference.
func (j *job) bisect(ctx context.Context, groups []*group) {
	commits, err := j.repository.Since(ctx, j.tree.Commit)
	if err != nil {
		j.result.Notes = append(j.result.Notes, "the history cannot be bisected: "+firstLine(err.Error()))
		return
	}
	for _, g := range groups {
		if g.Outcome == report.Unsteady || g.Outcome == report.NotCompared {
			continue
		}
		g.Commit = firstCommit(commits, func(commit revision.Commit) verdict { return j.try(ctx, commit, g.runs[0]) })
	}
}

// firstCommit searches some commits, oldest first, by halves. The working tree follows them, and has the difference.
func firstCommit(commits []revision.Commit, try func(revision.Commit) verdict) *report.FirstCommit {
	first := &report.FirstCommit{}
	// The commits from low on, and before high, are still in doubt.
	low := 0
	high := len(commits)
	untested := map[int]bool{}
	for {
		var open []int
		for i := low; i < high; i++ {
			if !untested[i] {
				open = append(open, i)
			}
		}
		if open == nil {
			break
		}
		middle := open[len(open)/2]
		switch try(commits[middle]) {
		case lacksIt:
			low = middle + 1
		case hasIt:
			high = middle
			first = &report.FirstCommit{Hash: commits[middle].Short(), Subject: commits[middle].Subject}
		case cannotTell:
			untested[middle] = true
		}
	}
	for _, commit := range commits[low:high] {
		first.Untested = append(first.Untested, commit.Short())
	}
	return first
}

// try reports whether a commit has a run's new crash, or else differs from the base by the run's first difference.
func (j *job) try(ctx context.Context, commit revision.Commit, r *run) verdict {
	ctx, end := progress.Begin(ctx, progress.Text("bisecting: "+commit.Short()))
	defer end()
	tree, err := j.repository.CheckOut(ctx, commit)
	if err != nil {
		return cannotTell
	}
	defer tree.Close()
	built, err := j.buildLike(ctx, r.builds[head], tree, "")
	if err != nil {
		return cannotTell
	}
	if r.Outcome == report.NewCrash {
		return tryCrash(ctx, built, r)
	}
	comparison := j.comparison()
	comparison.Roots[head] = tree.Dir
	comparison.Until = r.compared.Frame
	compared, err := session.CompareBuilds(ctx, [2]session.Built{r.builds[base], built}, r.steps, comparison)
	switch {
	case err != nil:
		return cannotTell
	case compared.Difference != nil || !endAlike(compared.Failures[base], compared.Failures[head]):
		return hasIt
	}
	return lacksIt
}

func tryCrash(ctx context.Context, built session.Built, r *run) verdict {
	played, err := built.PlayInput(ctx, r.steps, session.ToTheEnd)
	switch {
	case err != nil && r.Difference.Tick == 0:
		return hasIt
	case err != nil:
		return cannotTell
	}
	defer played.Close()
	if endAlike(played.Failure, r.Difference.Crash) {
		return hasIt
	}
	return lacksIt
}
