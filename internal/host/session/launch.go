package session

import (
	"context"
	"fmt"
	"io"

	"github.com/ebipilot/ebipilot/internal/host/owner"
	"github.com/ebipilot/ebipilot/internal/host/process"
	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/protocol"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Launched describes a game that has started.
type Launched = owner.Launched

// SupervisorCommand is the hidden command under which the ebipilot program must run [Supervise].
const SupervisorCommand = owner.SupervisorCommand

// Supervise is the life of the process that owns a game for [Built.LaunchDetached].
func Supervise(ctx context.Context, in io.Reader, out io.Writer) error {
	return owner.Supervise(ctx, in, out)
}

// Launch builds a game and launches it.
func Launch(ctx context.Context, o Options) (*Session, error) {
	built, err := Build(ctx, o)
	if err != nil {
		return nil, err
	}
	return built.Launch(ctx)
}

// Launch starts the game and waits for its first frame. The game ends when the session
// is closed, or with this process.
func (b Built) Launch(ctx context.Context) (*Session, error) {
	return b.launch(ctx, func(ctx context.Context) (*owner.Game, error) { return owner.Start(ctx, b.spec()) })
}

func (b Built) launch(ctx context.Context, start func(context.Context) (*owner.Game, error)) (*Session, error) {
	ctx, end := b.beginLaunch(ctx)
	defer end()
	game, err := start(ctx)
	if err != nil {
		return nil, err
	}
	launched := &Session{calls: b.Calls, owned: game}
	if err := b.checkSeed(game.Seed()); err != nil {
		launched.Close()
		return nil, err
	}
	if b.Isolated && !game.ControlsFiles() {
		why := "lacks this release's agent or overlay"
		if b.Program.LibraryMode {
			why = "is in library mode"
		}
		b.filesWarning.Do(func() { b.say(b.Program.Target + " " + why + ", so its runs change the real files") })
	}
	return launched, nil
}

// LaunchDetached starts a game that outlives this process, which must be the ebipilot program.
func (b Built) LaunchDetached(ctx context.Context) (Launched, error) {
	ctx, end := b.beginLaunch(ctx)
	defer end()
	launched, err := owner.StartSupervised(ctx, b.spec())
	if err != nil {
		return Launched{}, err
	}
	if err := b.checkSeed(launched.Seed); err != nil {
		if exitErr := b.exitDetached(ctx, launched); exitErr != nil {
			b.say(fmt.Sprintf("the game (pid %d) may still be running: %v", launched.PID, exitErr))
		}
		return Launched{}, err
	}
	return launched, nil
}

func (b Built) beginLaunch(ctx context.Context) (inner context.Context, end func()) {
	return progress.Begin(ctx, progress.Text("waiting for the first frame of "+b.Program.Target))
}

func (b Built) exitDetached(ctx context.Context, launched Launched) error {
	game, err := Attach(AttachOptions{Selector: Selector{PID: launched.PID}, Calls: b.Calls})
	if err != nil {
		return err
	}
	defer game.Close()
	_, err = game.Do(ctx, rpc.Exit{})
	return err
}

// checkSeed fails if a seed was asked for, and the game that has started has none.
func (b Built) checkSeed(actual *int64) error {
	if b.Seed == nil || b.seedIsPicked || actual != nil {
		return nil
	}
	if b.Program.LibraryMode {
		return rpc.Errorf(rpc.KindRefused, "%s", protocol.NeedsPatch("the option seed"))
	}
	return errCannotSeed(b.Program.Target)
}

func errCannotSeed(subject string) error {
	return rpc.Errorf(rpc.KindRefused, "%s lacks ebipilot's overlay on the standard library, so a seed would do nothing; "+
		"let ebipilot build it with a Go version that the overlay fits, or give no seed", subject)
}

func (b Built) spec() process.Spec {
	spec := process.Spec{
		Options:     b.Options.Options,
		Program:     b.Program,
		Project:     b.project,
		Name:        b.Name,
		Socket:      b.Socket,
		Owner:       rundir.OwnerTest,
		Paused:      !b.Realtime,
		Headless:    !b.Headed,
		Timeout:     b.Timeout,
		PrivateHome: b.PrivateHome,
		Home:        b.home,
		Isolated:    b.Isolated,
		Files:       b.files,
		Trace:       b.trace,
		Lockstep:    b.lockstep,
		CoverDir:    b.CoverDir,
		GoesBack:    b.Interactive,
		Ignore:      b.config.Ignore,
	}
	if b.Shared {
		spec.Owner = rundir.OwnerLaunch
	}
	return spec
}
