package report

import (
	"encoding/json"
	"time"

	"github.com/ebipilot/ebipilot/rpc"
)

// Comparison is how two builds of a game have played the same runs. The base is the earlier
// build, and the head the one of the working tree.
type Comparison struct {
	Started time.Time `json:"started"`
	// Seconds leaves out the time of the builds.
	Seconds float64 `json:"seconds"`
	// Base names that build, as in "main (1a2b3c4)".
	Base string `json:"base"`
	// Shard is "i/n" if the runs are one shard of all.
	Shard string `json:"shard,omitempty"`

	// Causes groups the runs that differ, the worst first.
	Causes []Cause       `json:"causes"`
	Runs   []ComparedRun `json:"runs"`
	// Explored is set if a search has made some of the runs.
	Explored *Explored `json:"explored,omitempty"`
	// Growth has the costs that have grown in the runs that are the same.
	Growth []Growth `json:"growth,omitempty"`
	// Unreached has the changed lines that no run reached, of ChangedLines in all.
	Unreached    []Unreached `json:"unreached,omitempty"`
	ChangedLines int         `json:"changed_lines"`
	// Unshared has the first few state paths that the builds declare differently, which were left out.
	Unshared []string `json:"unshared,omitempty"`
	// Notes say what else was not compared or could not be found out.
	Notes []string `json:"notes,omitempty"`
}

// Sides has something of each build.
type Sides[T any] struct {
	Base T `json:"base"`
	Head T `json:"head"`
}

// Outcome is how a run's two builds compare. The order of the constants is that of the causes.
type Outcome string

// These are the outcomes of a run.
const (
	// NewCrash is for a run in which the head crashes or hangs, and the base does not in that way.
	NewCrash Outcome = "new_crash"
	Differs  Outcome = "differs"
	// RandomStream is for a run that differs only because the head takes more or fewer random numbers.
	RandomStream Outcome = "random_stream"
	// Unsteady is for a run that does not repeat in the base build alone, so that a difference says nothing.
	Unsteady Outcome = "unsteady"
	// NotCompared is for a run that could not be played.
	NotCompared Outcome = "not_compared"
	Same        Outcome = "same"
)

// Outcomes has them all, the worst first.
var Outcomes = []Outcome{NewCrash, Differs, RandomStream, Unsteady, NotCompared, Same}

// ComparedRun is one script, played in both builds.
type ComparedRun struct {
	Name    string  `json:"name"`
	File    string  `json:"file"`
	Outcome Outcome `json:"outcome"`
	Seconds float64 `json:"seconds"`
	// Ticks is how many were the same, and StateTicks on how many of those the state was compared.
	Ticks      int64 `json:"ticks"`
	StateTicks int64 `json:"state_ticks,omitempty"`
	// Difference is nil for a run that is the same or was not compared.
	Difference *Difference `json:"difference,omitempty"`
	// Notes say why it was not compared, how it ended if that was early, and what the difference lacks.
	Notes []string `json:"notes,omitempty"`
}

// Difference is where a run's builds first differ.
type Difference struct {
	// Tick is 0 if the head does not start.
	Tick int64 `json:"tick"`
	// Earliest, unless it is 0, is an earlier tick at which they may first have differed.
	Earliest int64 `json:"earliest,omitempty"`

	// Values has the first few that differ.
	Values []ValueChange `json:"values,omitempty"`
	// Pixels is set if the pictures differ.
	Pixels *PixelChange `json:"pixels,omitempty"`
	// Texts, Sprites and Sounds describe the first few that only one build has in that tick.
	Texts   Sides[[]string] `json:"texts,omitzero"`
	Sprites Sides[[]string] `json:"sprites,omitzero"`
	Sounds  Sides[[]string] `json:"sounds,omitzero"`
	// SoundDiffers is set if what is heard does, even if the same players play.
	SoundDiffers bool `json:"sound_differs,omitempty"`

	// Origin is the line that wrote a value or drew a pixel that differs, if that is known.
	Origin *Origin `json:"origin,omitempty"`
	// Random is set if the builds have taken different counts of random numbers by then.
	Random *StreamMove `json:"random,omitempty"`
	// Endings says how the script has failed in each build, if it has.
	Endings Sides[string] `json:"endings,omitzero"`
	// Crash is the head's, which may come long after Tick.
	Crash *rpc.Error `json:"crash,omitempty"`

	// Pictures has the PNG files of that tick.
	Pictures Sides[string] `json:"pictures,omitzero"`
	// Recording is a file with the input that the head has got, as a script.
	Recording string `json:"recording,omitempty"`
	// Film has the same pictures and, for a cause's first run, those of the ticks around.
	Film []FramePair `json:"-"`
}

// ValueChange is a value that differs.
type ValueChange struct {
	Path string `json:"path"`
	Sides[json.RawMessage]
}

// PixelChange is how two pictures differ.
type PixelChange struct {
	Count int     `json:"count"`
	Box   rpc.Box `json:"box"`
}

// FramePair has a PNG of each build at a tick. One is nil if that build did not get so far.
type FramePair struct {
	Tick int64 `json:"tick"`
	Sides[[]byte]
}

// Origin is where a build wrote a value, or drew a pixel.
type Origin struct {
	// Path is empty for a pixel.
	Path string `json:"path,omitempty"`
	// InBase is set if only the base did so in that tick.
	InBase bool `json:"in_base,omitempty"`
	rpc.CallSite
}

// StreamMove is a call that takes random numbers more often in one build.
type StreamMove struct {
	Tick int64 `json:"tick"`
	// Counts has the numbers that it takes in that tick.
	Counts Sides[int] `json:"counts"`
	// InBase is set if the site is the base's, as the head has no such call in that tick.
	InBase bool `json:"in_base,omitempty"`
	rpc.CallSite
	// Code is the line at Place.
	Code string `json:"code,omitempty"`
}

// Cause is some runs that differ for what seems to be one reason.
type Cause struct {
	Outcome  Outcome `json:"outcome"`
	Headline string  `json:"headline"`
	// Runs has their names, the one that differs soonest first.
	Runs []string `json:"runs"`
	// Suspects has the changed code that may be behind it, the likeliest first.
	Suspects []Suspect `json:"suspects,omitempty"`
	// Commit is set if the history has been bisected.
	Commit *FirstCommit `json:"commit,omitempty"`
	// Advice says what an unsteady run may trace to.
	Advice string `json:"advice,omitempty"`
}

// Suspect is a changed function, constant or package variable.
type Suspect struct {
	Name string `json:"name"`
	File string `json:"file"`
	Line int    `json:"line"`
	// Evidence says what ties it to the difference.
	Evidence string `json:"evidence"`
	// IsOnStack is set if that is a stack, and not only which lines have run.
	IsOnStack bool `json:"on_stack,omitempty"`
}

// FirstCommit is the first commit with a difference. Its Hash is empty for changes that are not committed.
type FirstCommit struct {
	Hash    string `json:"hash,omitempty"`
	Subject string `json:"subject,omitempty"`
	// Untested has the commits just before it that could not be built or played, and so may be the first.
	Untested []string `json:"untested,omitempty"`
}

// Explored describes the search that has made runs.
type Explored struct {
	Seconds float64 `json:"seconds"`
	Scripts int     `json:"scripts"`
	Dir     string  `json:"dir"`
}

// Growth is a cost that is higher in the head.
type Growth struct {
	// Measure is the name of the budget step's field.
	Measure string `json:"measure"`
	// Run is the one in which it has grown by the largest factor.
	Run string `json:"run"`
	Sides[int64]
}

// Unreached is the changed lines of one function that no run reached.
type Unreached struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Lines    []int  `json:"lines"`
}

// Count returns how many runs have one of some outcomes.
func (c Comparison) Count(outcomes ...Outcome) int {
	n := 0
	for _, run := range c.Runs {
		for _, outcome := range outcomes {
			if run.Outcome == outcome {
				n++
			}
		}
	}
	return n
}

// RunsOf returns a cause's runs.
func (c Comparison) RunsOf(cause Cause) []ComparedRun {
	byName := map[string]ComparedRun{}
	for _, run := range c.Runs {
		byName[run.Name] = run
	}
	var runs []ComparedRun
	for _, name := range cause.Runs {
		runs = append(runs, byName[name])
	}
	return runs
}
