package launch

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/handoff"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/rpc"
)

// DefaultTimeout is how long a game has to draw its first frame.
const DefaultTimeout = 10 * time.Second

// A paused game gets defaultSeed, and a running one any up to maxPickedSeed.
const (
	defaultSeed   = 1
	maxPickedSeed = 999_999_999
)

// Options say how to start a game.
type Options struct {
	Program build.Program
	Args    []string
	Env     []string // KEY=value, on top of this process's.
	Dir     string

	Name   string
	Socket string // Empty for the default path.
	Owner  rundir.Owner

	Paused   bool
	Headless bool
	Timeout  time.Duration
	GPU      bool
	Size     rpc.Size // The window's; zero leaves it to the game.
	Desktop  virtual.View

	RenderAll bool // Also what nobody sees.
	SkipDraw  bool

	Seed       *int64 // Nil for the default.
	NoSeed     bool
	SeedCrypto bool
	RealClock  bool

	// Trace, if set, is a file for every tick's state and picture.
	Trace string
	// CoverDir, if set, is where a program built for coverage leaves its counters.
	CoverDir string

	// PrivateHome gives the game an empty home folder. Start makes it, and sets Home.
	PrivateHome bool
	Home        home
}

// CheckSeed refuses options that contradict each other.
func (o Options) CheckSeed() error {
	if o.NoSeed && (o.Seed != nil || o.SeedCrypto) {
		return errors.New("a game with no seed cannot be given one, for math/rand or for crypto/rand")
	}
	return nil
}

// settled leaves nothing for a relaunch to decide otherwise.
func (o Options) settled() (_ Options, err error) {
	switch {
	case o.NoSeed || o.Seed != nil:
	case o.Paused:
		o.Seed = new(int64(defaultSeed))
	default:
		o.Seed = new(1 + rand.Int64N(maxPickedSeed))
	}
	if err := o.CheckSeed(); err != nil {
		return o, rpc.AsError(err, rpc.KindUsage)
	}
	o.Dir, err = filepath.Abs(o.Dir)
	return o, err
}

func (o Options) settings() handoff.Determinism {
	s := handoff.Determinism{Random: o.Seed != nil, Crypto: o.SeedCrypto, Clock: !o.RealClock}
	if s.Random {
		s.Seed = *o.Seed
	}
	return s
}
