package compare

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/report"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/suite"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/internal/protocol/expr"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
)

const (
	// DefaultExploreTime is how long a search for runs lasts.
	DefaultExploreTime = 15 * time.Second
	// DefaultDeadline is how long a tick may take. It is shorter than elsewhere, as each replay of a hang waits so long.
	DefaultDeadline = 10 * time.Second
)

// DefaultReport is the folder for what a comparison writes.
var DefaultReport = filepath.Join(disk.ResultsDir, "compare")

// These are the aspects of a run that can be left out.
const (
	stateAspect   = "state"
	pictureAspect = "picture"
	soundAspect   = "sound"
)

var aspectNames = []string{stateAspect, pictureAspect, soundAspect}

// Options say what to compare.
type Options struct {
	// Game goes over every script's launch block, but its Target is only for scripts that have none, and for a search.
	Game session.Options
	// Base is a revision in the game's Git repository, and BaseEngine a version of the engine.
	// With neither, the base is HEAD.
	Base, BaseEngine string

	// Paths has scripts and recordings, or folders to search. A lone folder with none names the game.
	Paths []string
	// Explore is how long to search for runs. With 0, a search lasts for DefaultExploreTime, and only if Paths has none.
	Explore time.Duration
	// ExploreRuns, unless it is 0, limits a search in place of the time.
	ExploreRuns int64
	// Keep, if set, is a folder in which a search's scripts are saved as tests.
	Keep  string
	Shard suite.Shard

	session.Scope
	// Without has any of "state", "picture" and "sound".
	Without   []string
	EveryTick bool
	// Bisect finds each cause's first commit.
	Bisect bool
	// Jobs is how many runs are compared at once. 0 means one for each core.
	Jobs int

	// Report is the folder for the HTML report, the pictures and a search's scripts. JUnit and Summary
	// are files, and are in that folder by default.
	Report, JUnit, Summary string
}

func (o Options) withDefaults() Options {
	if o.BaseEngine == "" {
		o.Base = cmp.Or(o.Base, "HEAD")
	}
	o.Jobs = cmp.Or(o.Jobs, runtime.GOMAXPROCS(0))
	o.Report = cmp.Or(o.Report, DefaultReport)
	o.JUnit = cmp.Or(o.JUnit, filepath.Join(o.Report, "junit.xml"))
	o.Summary = cmp.Or(o.Summary, filepath.Join(o.Report, "summary.md"))
	builds := &build.Once{}
	if o.Game.Builds != nil {
		// A caller's own would outlast the base's files.
		builds.Built = o.Game.Builds.Built
	}
	o.Game.Builds = builds
	o.Game.Deadline = cmp.Or(o.Game.Deadline, DefaultDeadline)
	o.Game.PrivateHome = true
	return o
}

// check refuses, before any time is spent, what would fail every run or the writing of the results.
func (o Options) check() error {
	switch {
	case o.Game.NoSeed || o.Game.RealClock:
		return errors.New("compare needs runs that repeat, so the game must have a seed and game time")
	case o.Bisect && o.Base == "":
		return errors.New("bisecting needs a base revision, and not only a base engine")
	case o.Explore < 0 || o.ExploreRuns < 0:
		return errors.New("the time and the runs of a search must not be negative")
	case o.aspects() == session.Aspects{WithoutState: true, WithoutPicture: true, WithoutSound: true}:
		return errors.New("without state, picture and sound there is nothing to compare")
	}
	for _, name := range o.Without {
		if !slices.Contains(aspectNames, name) {
			return fmt.Errorf("cannot compare without %q%s", name, words.DidYouMeanOrChoices(name, aspectNames))
		}
	}
	_, pathErr := expr.ParsePatterns(slices.Concat(o.Ignore, o.Only))
	pageErr := disk.Report.Check(report.PagePath(o.Report))
	return cmp.Or(pathErr, pageErr, disk.JUnit.Check(o.JUnit), disk.Summary.Check(o.Summary))
}

func (o Options) aspects() session.Aspects {
	return session.Aspects{
		WithoutState:   slices.Contains(o.Without, stateAspect),
		WithoutPicture: slices.Contains(o.Without, pictureAspect),
		WithoutSound:   slices.Contains(o.Without, soundAspect),
	}
}

func (o Options) say(text string) {
	if o.Game.Say != nil {
		o.Game.Say(text)
	}
}
