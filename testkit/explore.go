package testkit

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/explore"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Search says how [Explore] is to play a game. The zero value looks for crashes and hangs for a minute.
type Search struct {
	// Time and Runs each limit the search, unless they are 0. Building and shrinking are not counted.
	Time time.Duration
	Runs int64
	// ShrinkTime is the most to spend on shrinking one finding. The default is 3 minutes.
	ShrinkTime time.Duration

	// Invariants are conditions that must hold after every tick.
	Invariants []string
	// Goal is a condition to find a script for. The search ends when it holds.
	Goal string
	// Maximize has state paths whose new and higher values to go after.
	Maximize []string
	// Position says where the player is, as in "player.x,player.y", so that the search keeps a way to every place.
	// "auto", the default with a Goal, finds it from the controls. "none" does without.
	Position string

	// Keys, if set, is all the input that may be given: keys, and "mouse", "wheel", "touch",
	// "gamepad" and "typing". SkipKeys is input that may not.
	Keys, SkipKeys []string
	// From is a script to start every run with. Its launch block may stand in for the target.
	From string
	// Out is the folder for the findings, from which a later search resumes. By default they
	// go where a failed test's report does, and each search starts afresh.
	Out string
}

// Finding is a fault that [Explore] has found, or the goal.
type Finding struct {
	// Kind is "panic", "fatal", "stall", "invariant" or "goal".
	Kind    string
	Message string
	// Script is the file of a short script that leads there.
	Script string
	// Repeats is set if that script has ended in the same way in a fresh game.
	Repeats bool
}

// Explore plays a game unaided, as "ebipilot explore" does, and returns what it has found.
// The error lists the faults, if there are any. A goal that is not reached is no error.
func Explore(t testing.TB, target string, search Search, opts ...Option) ([]Finding, error) {
	t.Helper()
	c := newConfig(opts)
	c.game.Target = cmp.Or(target, c.game.Target)
	options, err := search.options()
	if err != nil {
		return nil, err
	}
	options.Game = c.game
	options.WritesPage = search.Out != ""
	if search.Out == "" {
		options.Out = folderFor(t, c.results)
	}
	report, err := explore.Run(c.ctx, options)
	findings := findingsIn(report)
	if search.Out == "" && len(findings) == 0 {
		// Nothing is left of a search that found nothing. The second call removes only an empty folder.
		_ = os.RemoveAll(options.Out)
		_ = os.Remove(filepath.Dir(options.Out))
	}
	if err != nil {
		return nil, err
	}
	if report.Error != nil {
		return findings, rpc.Errorf(report.Error.Kind, "%s\n%s", report.Error.Message, report.Text)
	}
	t.Logf("testkit: %s", words.Printable(report.Text))
	return findings, nil
}

func (s Search) options() (explore.Options, error) {
	options := explore.Options{
		Time:       s.Time,
		Runs:       s.Runs,
		ShrinkTime: cmp.Or(s.ShrinkTime, explore.DefaultShrinkTime),
		Invariants: s.Invariants,
		Goal:       s.Goal,
		Maximize:   s.Maximize,
		Position:   s.Position,
		Out:        s.Out,
	}
	var err error
	if options.Bounds, err = explore.ParseBounds(s.Keys, s.SkipKeys); err != nil {
		return options, rpc.AsError(err, rpc.KindUsage)
	}
	if s.From != "" {
		options.From, err = script.Load(s.From)
	}
	return options, err
}

func findingsIn(report explore.Report) []Finding {
	reported := report.Findings
	if report.Goal != nil {
		reported = append(reported, *report.Goal)
	}
	var findings []Finding
	for _, f := range reported {
		findings = append(findings, Finding{Kind: string(f.Kind), Message: f.Message, Script: f.Script, Repeats: f.Repeats})
	}
	return findings
}
