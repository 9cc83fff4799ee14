package explore

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/script"
)

// These are the defaults of Options.
const (
	DefaultTime       = time.Minute
	DefaultOut        = "ebipilot-explore"
	DefaultStall      = 5 * time.Second
	DefaultShrinkTime = 3 * time.Minute
)

// These are the values of Options.Position that name no position.
const (
	AutoPosition = "auto"
	NoPosition   = "none"
)

// Options say what to explore, and for what.
type Options struct {
	// Game says how to build and start the game. It goes over the launch block of From.
	Game session.Options
	// From, if set, is played at the start of every run.
	From *script.Script
	// Bounds say which input may be given.
	Bounds Bounds

	// Invariants are conditions that must hold after every tick.
	Invariants []string
	// Goal, if set, is a condition that ends the search when it holds.
	Goal string
	// Maximize has paths, or calls such as len(items), whose values the search tries to raise.
	Maximize []string
	// Position has one or two expressions for where the player is, with a comma between them. The search then keeps a way
	// to every place. If it is empty, it is AutoPosition, except in a search that has no Goal, and repeats or has
	// no snapshots.
	Position string

	// Time and Runs each limit the search, unless they are 0. With neither, it lasts for DefaultTime.
	Time time.Duration
	Runs int64
	// Jobs is how many games run at once. 0 means one for each core.
	Jobs int
	// Stall is how long a tick may take.
	Stall time.Duration
	// ShrinkTime is how long the shrinking of one finding may take. With 0, nothing is shrunk.
	ShrinkTime time.Duration
	// Out is the folder for findings and corpus.json.
	Out string
	// Shard, if set, gives the search a folder of its own in Out. Any search resumes from all such folders.
	Shard Shard
	// WritesPage has Run write an HTML report beside the findings.
	WritesPage bool
	// Blind gives plain random input, to compare the search with.
	Blind bool

	// Found, if set, is called with each new finding, by one goroutine at a time.
	Found func(Finding)
	// Enough, if set, is called after Found, and ends the search by returning true.
	Enough func(Finding) bool
	// Progress, if set, is called a few times a second, by one goroutine.
	Progress func(Status)
}

// watching returns the condition that makes the game report the value of a path in Options.Maximize.
func watching(path string) string { return path + " != nil" }

// optimizing reports whether the user is after some value.
func (o Options) optimizing() bool { return o.Goal != "" || len(o.Maximize) > 0 }

// withDefaults fills in what a front end has left open.
func (o Options) withDefaults() Options {
	if o.Time == 0 && o.Runs == 0 {
		o.Time = DefaultTime
	}
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Stall = cmp.Or(o.Stall, DefaultStall)
	o.Out = cmp.Or(o.Out, DefaultOut)
	if o.Found == nil {
		o.Found = func(Finding) {}
	}
	if o.Progress == nil {
		o.Progress = func(Status) {}
	}
	return o
}

// withNamesExpanded writes out the config file's named conditions, so that a finding has no need of the file.
func (o Options) withNamesExpanded() (Options, error) {
	names, err := o.Game.ForScript(cmp.Or(o.From, &script.Script{})).Conditions()
	if err != nil {
		return o, err
	}
	o.Goal = names.Expand(o.Goal)
	o.Invariants = slices.Clone(o.Invariants)
	for i, invariant := range o.Invariants {
		o.Invariants[i] = names.Expand(invariant)
	}
	return o, nil
}

// check refuses what would fail every run.
func (o Options) check() error {
	if o.Time < 0 || o.Runs < 0 || o.Stall < 0 {
		return errors.New("time, runs and stall must not be negative")
	}
	if !o.Game.NamesGame() && (o.From == nil || o.From.Launch == nil) {
		return errors.New("explore needs a target, or a script to start from that has a launch block")
	}
	conditions := slices.Clone(o.Invariants)
	if o.Goal != "" {
		conditions = append(conditions, o.Goal)
	}
	for _, text := range conditions {
		if _, err := expr.ParseCondition(text); err != nil {
			return err
		}
		if strings.HasPrefix(strings.TrimSpace(text), "custom:") {
			return fmt.Errorf("%q would run a custom command on every tick, which explore does not do", text)
		}
	}
	for _, path := range o.Maximize {
		if _, err := expr.ParseCondition(watching(path)); err != nil {
			return fmt.Errorf("maximize takes a state path, or a call such as len(items); not %q", path)
		}
	}
	if o.Position == "" {
		return nil
	}
	_, err := parsePosition(o.Position)
	return err
}

// parsePosition splits a position into its coordinates.
func parsePosition(text string) ([]string, error) {
	for count := len(axes); count > 0; count-- {
		nodes, err := expr.ParseExpressions(text, count)
		if err != nil {
			continue
		}
		var coordinates []string
		for _, node := range nodes {
			coordinates = append(coordinates, node.Text)
		}
		return coordinates, nil
	}
	return nil, fmt.Errorf("position takes one or two numbers, such as player.x,player.y, or auto or none; not %q", text)
}
