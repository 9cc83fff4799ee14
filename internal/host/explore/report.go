package explore

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Report is the outcome of a search, as every front end shows it.
type Report struct {
	Status
	// Findings has the faults. Goal is set if the goal was reached.
	Findings []ReportedFinding `json:"findings"`
	Goal     *ReportedFinding  `json:"goal,omitempty"`
	Fixed    []string          `json:"fixed,omitempty"`
	// Quits counts, by its message, each error of the game's that was taken for a quit.
	Quits map[string]int `json:"quits,omitempty"`
	// SkipDraw says how far the search went without Draw.
	SkipDraw SkipReport `json:"skip_draw"`
	// Snapshots says how far runs went without replaying.
	Snapshots SnapshotReport `json:"snapshots"`
	// Account says what the search has seen, and what it has not.
	Account report.Account `json:"account,omitzero"`
	// Error is nil if the search ran to its end, played enough, and found no fault.
	Error *rpc.Error `json:"error,omitempty"`
	// Text lists the findings for people, and has the summary unless that is Error.
	Text string `json:"-"`
	// Advice says what would make the search faster, if it was slow.
	Advice []string `json:"-"`
}

// ReportedFinding is a Finding without its plan.
type ReportedFinding struct {
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	Script  string `json:"script"`
	Folder  string `json:"folder,omitempty"`
	Inputs  int    `json:"inputs"`
	Ticks   int64  `json:"ticks"`
	Times   int    `json:"times"`
	Repeats bool   `json:"repeats"`
	// OnlyWithoutDraw is set if it does not happen with Draw. Its script then skips Draw, as the user has asked.
	OnlyWithoutDraw bool `json:"only_without_draw,omitempty"`
}

// Run is Explore for a front end, with its progress on the context's board. It returns an error only if
// there is nothing to report.
func Run(ctx context.Context, o Options) (Report, error) {
	var latest atomic.Pointer[Status]
	o.Progress = func(status Status) { latest.Store(&status) }
	ctx, end := progress.BeginSummary(ctx, func(context.Context) string { return describeSearch(latest.Load()) })
	defer end()
	result, err := Explore(ctx, o)
	if err != nil && result.Findings == nil {
		return Report{}, err
	}
	return newReport(ctx, o, result, err), nil
}

// describeSearch returns "" for a search that has not begun.
func describeSearch(status *Status) string {
	if status == nil {
		return ""
	}
	text := "searched for " + status.Describe() + ", " + words.Count(status.Findings, "finding")
	if status.Shrinking > 0 {
		text += fmt.Sprintf("; %d to shrink", status.Shrinking)
	}
	return text
}

// newReport describes a search, and writes its page if that is asked for.
// err is why it could not go on or be saved, or nil.
func newReport(ctx context.Context, o Options, result Result, err error) Report {
	r := Report{Status: result.Status, Findings: []ReportedFinding{}, Fixed: result.Fixed, Quits: result.Quits}
	r.SkipDraw = result.SkipDraw
	r.Snapshots = result.Snapshots
	r.Account = result.Account
	var lines []string
	for _, path := range result.Fixed {
		lines = append(lines, "no longer fails as it did: "+path)
	}
	for _, message := range slices.Sorted(maps.Keys(r.Quits)) {
		lines = append(lines, fmt.Sprintf("%s ended with the error %q, which was taken for a quit and not a fault",
			words.Count(r.Quits[message], "run"), message))
	}
	for _, f := range result.Findings {
		reported := reportedFinding(f)
		lines = append(lines, reported.lines(o.Game.Race)...)
		if f.Kind == Goal {
			r.Goal = &reported
		} else {
			r.Findings = append(r.Findings, reported)
		}
	}
	if o.WritesPage {
		path := o.withDefaults().pagePath()
		pageErr := r.writePage(o, path)
		if pageErr == nil {
			r.Account.Report = path
		}
		err = cmp.Or(err, pageErr)
	}
	lines = append(lines, r.accountLines(o)...)
	lines = append(lines, r.SkipDraw.lines(r.Ticks)...)
	summary := fmt.Sprintf("%s (%s)", r.verdict(o.Goal != ""), r.Describe())
	switch {
	case err != nil:
		r.Error = rpc.AsError(err, rpc.KindIO)
	case len(r.Findings) > 0:
		r.Error = rpc.Errorf(rpc.KindExpectation, "%s", summary)
	case ctx.Err() != nil:
		r.Error = rpc.Errorf(rpc.KindInterrupted, "interrupted: %s", summary)
	case r.Goal == nil && r.Ticks < minRunTicks:
		r.Error = rpc.Errorf(rpc.KindTimeout,
			"the search played only %s (%s), and it takes %d to say that it found no fault; give it more time or runs",
			words.Count(r.Ticks, "tick"), r.Describe(), minRunTicks)
	default:
		lines = append(lines, "OK: "+summary)
	}
	r.Advice = result.Advice
	r.Text = strings.Join(lines, "\n")
	return r
}

func reportedFinding(f Finding) ReportedFinding {
	reported := ReportedFinding{
		Kind:    f.Kind,
		Message: f.Headline,
		Script:  f.Script,
		Inputs:  f.Inputs(),
		Ticks:   f.Ticks(),
		Times:   f.Times,
		Repeats: f.Repeats,
	}
	reported.OnlyWithoutDraw = f.OnlyWithoutDraw
	if f.Repeats {
		reported.Folder = f.Folder
	}
	return reported
}

func (f ReportedFinding) lines(race bool) []string {
	lines := []string{
		fmt.Sprintf("%s: %s", f.Kind, f.Message),
		fmt.Sprintf("  %s in %s", words.Count(f.Inputs, "input"), words.Count(f.Ticks, "tick")),
	}
	if f.OnlyWithoutDraw {
		lines = append(lines, "  it happens only while Draw is skipped, so a player may never meet it")
	}
	command := report.Command("ebipilot", "test", f.Script)
	if race {
		// A launch block cannot ask for the race detector.
		command = report.Command("ebipilot", "test", "--race", f.Script)
	}
	switch {
	case f.Repeats:
		return append(lines, "  "+command, "  its last frames, state and any stack are in "+f.Folder)
	case f.Script != "":
		return append(lines, "  it did not repeat in a fresh game; the input is in "+f.Script)
	default:
		return lines
	}
}

func (r Report) verdict(hasGoal bool) string {
	faults := words.Count(len(r.Findings), "fault") + " found"
	switch {
	case r.Goal != nil:
		return "the goal was reached; " + faults
	case hasGoal:
		return "the goal was NOT reached; " + faults
	default:
		return faults
	}
}

// Describe says how far the search has got, for people.
func (s Status) Describe() string {
	rate := float64(s.Ticks) / max(s.Seconds, 0.001)
	text := fmt.Sprintf("%.0fs, %s, %.0f ticks/s", s.Seconds, words.Count(s.Runs, "run"), rate)
	if s.Blocks > 0 {
		percent := 100 * float64(s.Covered) / float64(s.Blocks)
		text += fmt.Sprintf(", coverage %.1f%% (%d of %d blocks)", percent, s.Covered, s.Blocks)
	}
	return text
}
