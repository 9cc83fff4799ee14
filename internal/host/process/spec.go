package process

import (
	"cmp"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/inquiry"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
)

// DefaultTimeout is how long a game has to draw its first frame.
const DefaultTimeout = 10 * time.Second

// A paused game gets defaultSeed, and a running one a seed from 1 to maxPickedSeed.
const (
	defaultSeed   = 1
	maxPickedSeed = 999_999_999
)

// Spec is all that it takes to start a game's process. A game's history keeps it as JSON.
type Spec struct {
	launch.Options
	Program build.Program
	// Reloads counts the game's reloads. Each may bring new assets, so no snapshot from before it will do.
	Reloads int `json:",omitempty"`
	// OldChecks is how many checks had passed at the last reload, which does not make them again.
	OldChecks int `json:",omitempty"`
	// Project is the folder in which the game's config file is looked for.
	Project string `json:",omitempty"`

	Name string
	// Socket is where the game is to listen. It is empty for the default path.
	Socket string
	Owner  rundir.Owner

	Paused   bool
	Headless bool
	// Timeout is how long the game has to draw its first frame. 0 means DefaultTimeout.
	Timeout time.Duration

	// PrivateHome asks the game's owner for an empty home folder, which it then puts in Home.
	PrivateHome bool
	// Home is the game's home folder. The zero value is the user's own.
	Home Home
	// Isolated asks the game's owner for a sandbox if the program can have one. Sandbox insists.
	Isolated bool
	// Files is filled in by the game's owner. Its Start may be given for a game in a sandbox.
	Files Files
	// Trace, if set, is a file for every tick's state and picture.
	Trace string
	// Lockstep, if set, is what a game uses in place of that file if it can.
	Lockstep *trace.Lockstep `json:",omitempty"`
	// Inquiry, if set, is what a replay is to follow for the verb why.
	Inquiry *inquiry.Subject `json:",omitempty"`
	// CoverDir, if set, is where a program built for coverage leaves its counters.
	CoverDir string
	// GoesBack has the game spend a little of its time on making a rewind quicker.
	GoesBack bool `json:",omitempty"`
	// Hidden is set for a replay that only answers a question. The game itself never goes back to its snapshots.
	Hidden bool `json:",omitempty"`
	// Ignore has the paths that the project's config file left out of comparisons at launch.
	Ignore []string `json:",omitempty"`
}

// Pinned returns the spec with its seed picked and its folder absolute, so that every
// process that is started from it gets the same.
func (s Spec) Pinned() (Spec, error) {
	if err := launch.Check(s.Options); err != nil {
		return s, rpc.AsError(err, rpc.KindUsage)
	}
	if s.Seed == nil && !s.NoSeed {
		s.Seed = new(pickSeed(s.Paused))
	}
	s.Options = launch.MoveFiles(s.Options, absoluteIfPossible)
	var err error
	s.Dir, err = filepath.Abs(s.Dir)
	return s, err
}

func pickSeed(paused bool) int64 {
	if paused {
		return defaultSeed
	}
	return RandomSeed()
}

// RandomSeed picks the seed of a game that runs in real time.
func RandomSeed() int64 { return 1 + rand.Int64N(maxPickedSeed) }

func (s Spec) determinism() handoff.Determinism {
	d := handoff.Determinism{Crypto: s.SeedCrypto, Clock: !s.RealClock, Files: true}
	if s.Seed != nil {
		d.Random = true
		d.Seed = *s.Seed
	}
	return d
}

// startVariable returns the value of handoff.EnvStart.
func (s Spec) startVariable() (string, error) {
	if s.Time == "" {
		return "", nil
	}
	start, err := launch.ParseTime(s.Time)
	return strconv.FormatInt(start.UnixNano(), 10), err
}

// socket returns the absolute path that was asked for, directly or in the game's own
// variables, or "" for the default.
func (s Spec) socket() (string, error) {
	path := cmp.Or(s.Socket, s.Env[rundir.EnvSocket], s.Env[rundir.EnvCompatSocket])
	if path == "" {
		return "", nil
	}
	return filepath.Abs(path)
}
