package session

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/internal/protocol/trace"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// DefaultTimeout is how long a game has to draw its first frame.
const DefaultTimeout = process.DefaultTimeout

// Options say which game to build and how to run it. The zero value, with a Target, is a
// test's game: headless, paused, and picked by no command unless it is named.
type Options struct {
	// Options are the launch options, which a script's launch block can have too.
	launch.Options
	Calls

	// Race builds the game with the race detector.
	Race bool
	// CoverDir, if set, builds the game with coverage counters, which it leaves in this folder.
	CoverDir string
	// Builds, if set, shares one build among all that ask for the same.
	Builds *build.Once
	// BuildWaiter, if set, limits the wait for a first build, which then goes on in the background.
	BuildWaiter *build.Waiter
	// Say, if set, is told of slow work and of warnings, from any goroutine.
	Say func(string)

	Headed   bool
	Realtime bool
	// PrivateHome gives the game an empty home folder of its own.
	PrivateHome bool
	// Isolated gives the game a sandbox if it was built so that it can have one, and else a warning.
	Isolated bool
	// Timeout is how long the game has to draw its first frame. 0 means DefaultTimeout.
	Timeout time.Duration

	// Interactive is set for a game that a person or an agent drives, and so may take back at any time.
	// Any other prepares for going back only once it has gone back.
	Interactive bool
	// Shared lets commands pick the game unasked, and keeps it on record if it dies.
	Shared bool
	Name   string
	// Socket is where the game is to listen. It is empty for the default path.
	Socket string

	// inModuleRoot runs a game that has no Dir in its module's root, not in the current folder.
	inModuleRoot bool
	// scriptDir is the folder of the script that the game is for, if it is for one.
	scriptDir string
	// project is the folder in which the config file was looked for, and config is what it held.
	project string
	config  script.Config
}

// Calls says how a session's calls are made.
type Calls struct {
	// Deadline is how long a call may go with no tick passing. 0 means rpc.DefaultDeadline.
	Deadline time.Duration
	// NoRecord leaves what the calls do out of the game's recording.
	NoRecord bool
}

func (c Calls) deadline() time.Duration { return cmp.Or(c.Deadline, rpc.DefaultDeadline) }

// ForScript returns the options with a script's launch block under them, if it has one.
func (o Options) ForScript(s *script.Script) Options {
	o.scriptDir = s.Dir
	if s.Launch == nil {
		return o
	}
	block := *s.Launch
	block.Module = from(s.Dir, block.Module)
	if o.Target != "" {
		// Another target is not relative to the script.
		block.Module = ""
	}
	if block.Dir != "" {
		block.Dir = from(s.Dir, block.Dir)
	}
	block = launch.MoveFiles(block, func(path string) string { return from(s.Dir, path) })
	o.Options = launch.Merge(block, o.Options)
	o.inModuleRoot = true
	return o
}

func (o Options) say(text string) {
	if o.Say != nil {
		o.Say(text)
	}
}

// Built is a game that is ready to be launched. A later build of the same target does not
// change it. A copy may be given other options, except for those that went into the build.
type Built struct {
	Options
	Program build.Program

	// home, files, trace and lockstep are set for the runs of Verify.
	home     process.Home
	files    process.Files
	trace    string
	lockstep *trace.Lockstep
	// seedIsPicked is set if Seed is not the user's choice, so that the game may go without it.
	seedIsPicked bool
	// filesWarning keeps the many launches of one job from each giving the same warning.
	filesWarning *sync.Once
}

// Build finds the target, and builds it against the fork if it is a package.
func Build(ctx context.Context, o Options) (Built, error) {
	o, err := o.WithConfig()
	if err != nil {
		return Built{}, err
	}
	if err := launch.Check(o.Options); err != nil {
		return Built{}, rpc.AsError(err, rpc.KindUsage)
	}
	ctx, end := progress.Begin(ctx, progress.Text("building "+o.Target))
	defer end()
	resolve := build.Resolve
	if o.Builds != nil {
		resolve = o.Builds.Resolve
	}
	program, err := resolve(ctx, o.Target, o.buildOptions())
	if err != nil {
		return Built{}, err
	}
	if o.inModuleRoot && o.Dir == "" {
		o.Dir = program.Root
	}
	return newBuilt(o, program), nil
}

func (o Options) buildOptions() build.Options {
	return build.Options{
		Dir:      o.Module,
		Tags:     o.Tags,
		Engine:   o.Engine,
		Browser:  o.Browser,
		Race:     o.Race,
		Cover:    o.CoverDir != "",
		Say:      o.Say,
		Waiter:   o.BuildWaiter,
		SelfTest: o.TestEngine,
	}
}

func newBuilt(o Options, program build.Program) Built {
	return Built{Options: o, Program: program, filesWarning: &sync.Once{}}
}
