package compare

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/revision"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// maxStudied is how many causes are looked into. When there are more, one change is likely behind many.
const maxStudied = 12

// group is the runs of one cause, the one that differs soonest first.
type group struct {
	report.Cause
	runs []*run
	// plays has the first run as each build has played it, if the group has been studied that far.
	plays plays
}

// findCauses groups the runs that are not the same, and looks into each group's first.
func (j *job) findCauses(ctx context.Context) {
	groups := groupRuns(j.runs)
	ctx, end := progress.BeginSummary(ctx, progress.Text("looking into "+words.Count(len(groups), "cause")))
	defer end()
	if len(groups) > maxStudied {
		note := fmt.Sprintf("only the first %d causes were filmed, traced to changes, and checked to repeat", maxStudied)
		j.result.Notes = append(j.result.Notes, note)
	}
	studied := groups[:min(len(groups), maxStudied)]
	j.inParallel(ctx, len(studied), func(i int) { j.study(ctx, studied[i]) })
	defer func() {
		for _, g := range studied {
			g.plays.close()
		}
	}()
	merged := j.mergeByChange(studied)
	j.inParallel(ctx, len(merged), func(i int) {
		if g := merged[i]; g.plays[base] != nil && g.plays[head] != nil {
			g.runs[0].noteIfFailed("its film is cut short", j.film(ctx, g.runs[0], g.plays))
		}
	})
	if j.Bisect && len(merged) > 0 {
		j.bisect(ctx, merged)
	}
	groups = append(merged, groups[len(studied):]...)
	slices.SortStableFunc(groups, func(a, b *group) int { return byOutcome(a.Outcome, b.Outcome) })
	j.result.Causes = []report.Cause{}
	for _, g := range groups {
		j.result.Causes = append(j.result.Causes, g.Cause)
	}
}

// mergeByChange joins the groups that one edit alone can be behind, as it may first show in many values.
func (j *job) mergeByChange(groups []*group) []*group {
	var merged []*group
	for _, g := range groups {
		hasSameEdit := func(other *group) bool {
			return other.Outcome == report.Differs && j.soleEditOf(other) == j.soleEditOf(g)
		}
		i := slices.IndexFunc(merged, hasSameEdit)
		if i < 0 || g.Outcome != report.Differs || j.soleEditOf(g) == nil {
			merged = append(merged, g)
			continue
		}
		merged[i].runs = append(merged[i].runs, g.runs...)
		merged[i].Runs = append(merged[i].Runs, g.Runs...)
	}
	return merged
}

// soleEditOf returns a group's only suspect, if that has been changed in only one place, or else nil.
func (j *job) soleEditOf(g *group) *revision.Declaration {
	if len(g.Suspects) != 1 {
		return nil
	}
	for i, d := range j.changes.Declarations {
		if d.File == g.Suspects[0].File && d.FirstLine() == g.Suspects[0].Line && d.IsOneEdit() {
			return &j.changes.Declarations[i]
		}
	}
	return nil
}

func byOutcome(a, b report.Outcome) int {
	return slices.Index(report.Outcomes, a) - slices.Index(report.Outcomes, b)
}

// groupRuns returns the groups with the worst first, and among equals the one that differs soonest.
func groupRuns(all []*run) []*group {
	runs := slices.DeleteFunc(slices.Clone(all), func(r *run) bool { return r.Outcome == report.Same })
	slices.SortStableFunc(runs, func(a, b *run) int {
		return cmp.Or(byOutcome(a.Outcome, b.Outcome), cmp.Compare(a.Ticks, b.Ticks))
	})
	var groups []*group
	for _, r := range runs {
		sharesCause := func(other *run) bool { return haveOneCause(r.ComparedRun, other.ComparedRun) }
		i := slices.IndexFunc(groups, func(g *group) bool { return slices.ContainsFunc(g.runs, sharesCause) })
		if i < 0 {
			i = len(groups)
			groups = append(groups, &group{Cause: report.Cause{Outcome: r.Outcome, Headline: headlineOf(r.ComparedRun)}})
		}
		groups[i].runs = append(groups[i].runs, r)
		groups[i].Runs = append(groups[i].Runs, r.Name)
	}
	return groups
}

// haveOneCause reports whether two runs first differ at the same line, in the same value, or in the
// same part of the picture. One change may reach a value through several lines.
func haveOneCause(a, b report.ComparedRun) bool {
	switch {
	case a.Outcome != b.Outcome:
		return false
	case a.Outcome == report.NewCrash:
		return crashPlace(a.Difference) == crashPlace(b.Difference)
	case a.Outcome == report.Differs && placeOf(a.Difference) != "" && placeOf(a.Difference) == placeOf(b.Difference):
		return true
	case a.Outcome == report.Differs && isOnlyInPicture(a.Difference) && isOnlyInPicture(b.Difference):
		return boundsOf(a.Difference.Pixels.Box).Overlaps(boundsOf(b.Difference.Pixels.Box))
	}
	return subjectOf(a) == subjectOf(b)
}

func isOnlyInPicture(d *report.Difference) bool { return len(d.Values) == 0 && d.Pixels != nil }

func boundsOf(box rpc.Box) image.Rectangle {
	return image.Rect(box.X, box.Y, box.X+box.Width, box.Y+box.Height)
}

func placeOf(d *report.Difference) string {
	if d.Origin == nil {
		return ""
	}
	return d.Origin.Place
}

// crashPlace returns the game's innermost line in a crash, or else its kind.
func crashPlace(d *report.Difference) string {
	if frames := session.GameFrames(stackOf(d.Crash)); len(frames) > 0 {
		return frames[0].Place
	}
	return string(d.Crash.Kind)
}

func headlineOf(r report.ComparedRun) string {
	switch {
	case r.Outcome == report.NewCrash:
		return "new crash: " + crashText(r.Difference)
	case r.Outcome == report.Differs && placeOf(r.Difference) != "":
		return subjectOf(r) + ", at " + placeOf(r.Difference)
	}
	return subjectOf(r)
}

// subjectOf says what differs in a run, in words that other runs with that cause share.
func subjectOf(r report.ComparedRun) string {
	d := r.Difference
	switch {
	case d == nil:
		return "not compared: " + r.Notes[len(r.Notes)-1]
	case r.Outcome == report.RandomStream:
		return "only the random stream has moved, at " + d.Random.Place
	case len(d.Values) > 0:
		return session.AnyElement(d.Values[0].Path) + " differs"
	case d.Pixels != nil:
		return "the picture differs"
	case d.SoundDiffers:
		return "the sound differs"
	case d.Endings.Base != d.Endings.Head:
		return "the script ends differently"
	}
	return "the runs go different ways"
}

func crashText(d *report.Difference) string {
	const longest = 200
	what := d.Crash.Message
	if cause := d.Crash.Cause; cause != nil {
		what = cmp.Or(cause.Message, string(cause.Kind))
	}
	return fmt.Sprintf("%s (%s)", words.Clip(firstLine(what), longest), crashPlace(d))
}

// study checks that a cause's first run repeats, and looks for the change behind it.
func (j *job) study(ctx context.Context, g *group) {
	r := g.runs[0]
	if r.Difference == nil {
		return
	}
	if r.Difference.Tick == 0 {
		g.Suspects = j.rankSuspects(r.Difference, tickCoverage{})
		return
	}
	if j.markIfUnsteady(ctx, g) {
		return
	}
	var errs [2]error
	g.plays, errs = playBoth(ctx, r, r.compared.Relaunches)
	if err := cmp.Or(errs[base], errs[head]); err != nil {
		r.noteIfFailed("it has no film", err)
		return
	}
	r.noteIfFailed("the line is not known", j.findDrawer(ctx, r, g.plays))
	g.Headline = headlineOf(r.ComparedRun)
	ran, err := j.coverageAt(ctx, r, g.plays[head])
	r.noteIfFailed("which changed lines had run is not known", err)
	g.Suspects = j.rankSuspects(r.Difference, ran)
}

// markIfUnsteady compares the base with itself up to a group's first difference, and reports whether that differs too.
func (j *job) markIfUnsteady(ctx context.Context, g *group) bool {
	r := g.runs[0]
	comparison := j.comparison()
	comparison.Roots = [2]string{}
	comparison.Until = r.compared.Frame
	compared, err := session.CompareBuilds(ctx, [2]session.Built{r.builds[base], r.builds[base]}, r.steps, comparison)
	r.noteIfFailed("whether the base repeats is not known", err)
	// A crash is one, however the game came to it.
	if compared.Difference == nil || g.Outcome == report.NewCrash {
		return false
	}
	g.Outcome = report.Unsteady
	g.Headline = "the base does not repeat, so the builds cannot be compared"
	g.Advice = "with the base alone, " + compared.Difference.Failure().Message + "\n" +
		report.Command("ebipilot", "verify", r.File) + " says what that may trace to; --ignore leaves a value out"
	for _, other := range g.runs {
		other.Outcome = report.Unsteady
	}
	return true
}
