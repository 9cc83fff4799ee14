package explore

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/recording"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// defaultSeed is the game's seed, and the search's, if the user gives none.
const defaultSeed int64 = 1

// launcher builds the game and starts processes of it.
// Any goroutine may use it once build and recordPrelude have returned.
type launcher struct {
	given scripted.Given
	// stallTimeout is how long a tick may take.
	stallTimeout time.Duration
	builds       build.Once
	// options start the build that the search plays, which has coverage counters if the target is a package.
	options launch.Options
	// prelude is the input that Options.From gave. It comes before every plan.
	prelude *recording.Recording
}

func newLauncher(o Options) *launcher {
	return &launcher{given: o.Given, stallTimeout: o.Stall}
}

// say shows the user a note.
func (l *launcher) say(note string) { l.given.Build.Say(note) }

// build builds the game twice: without coverage counters to confirm findings, and with them for the search.
func (l *launcher) build(ctx context.Context, from *script.Script, coverDir string) error {
	options, err := l.given.Options(ctx, from, &l.builds)
	if err != nil {
		return err
	}
	if options.Program.Built {
		covered := l.given
		covered.Build.Cover = true
		covered.Start.CoverDir = coverDir
		options, err = covered.Options(ctx, from, &l.builds)
		if err != nil {
			return err
		}
	} else {
		l.say(options.Program.Target +
			" is already built, so it has no coverage counters to guide the search; give its package")
	}
	if options.NoSeed || options.RealClock {
		return errors.New("explore needs runs that repeat, so the game must have a seed and game time")
	}
	options.PrivateHome = true
	if options.Seed == nil {
		options.Seed = new(defaultSeed)
	}
	l.options = options
	return nil
}

func (l *launcher) seed() int64 { return *l.options.Seed }

// gameName returns the name by which corpus.json tells one game from another.
func (l *launcher) gameName() string { return filepath.Base(l.options.Program.Executable) }

// countBlocks returns how many blocks of code the game has, or 0 if it has no counters. The game must have run once.
func (l *launcher) countBlocks(ctx context.Context, coverDir string) (int, error) {
	if !l.options.Program.Built {
		return 0, nil
	}
	coverage, err := l.options.Program.Coverage(ctx, coverDir)
	return coverage.Blocks, err
}

// recordPrelude plays a script in a fresh game, and keeps the input that it gave.
func (l *launcher) recordPrelude(ctx context.Context, g *game, from *script.Script) error {
	if _, err := from.Run(ctx, g.client, nil); err != nil {
		return err
	}
	prelude, err := recording.Of(ctx, g.process.Record(), g.client)
	if err != nil {
		return err
	}
	if !prelude.Repeats() {
		l.say("the game's randomness and clock are not under control, so what is found may not repeat")
	}
	l.prelude = prelude
	return nil
}

// playPrelude plays the prelude in a fresh game, and returns how many ticks that took.
func (l *launcher) playPrelude(ctx context.Context, g *game) (int64, error) {
	for _, step := range l.prelude.Steps() {
		if _, err := g.client.Do(ctx, step); err != nil {
			return 0, err
		}
	}
	return l.prelude.Tick(), nil
}

// scriptText returns a script, to be saved in dir, that launches the game and plays the prelude and then steps.
func (l *launcher) scriptText(dir string, steps []catalog.Params) ([]byte, error) {
	all := append(l.prelude.Steps(), steps...)
	return l.prelude.ScriptOf(dir, all)
}

// start starts the build that the search plays.
func (l *launcher) start(ctx context.Context, skipDraw bool) (*game, error) {
	options := l.options
	options.SkipDraw = options.SkipDraw || skipDraw
	return l.launch(ctx, options, max(l.stallTimeout, rpc.DefaultDeadline))
}

// startForScript starts the game as "ebipilot test" would for a script, so without coverage counters.
func (l *launcher) startForScript(ctx context.Context, s *script.Script) (*game, error) {
	given := scripted.Given{Build: l.given.Build}
	given.Build.Tags = nil // The script has the tags.
	options, err := given.Options(ctx, s, &l.builds)
	if err != nil {
		return nil, err
	}
	options.PrivateHome = true
	options.Timeout = l.options.Timeout
	return l.launch(ctx, options, l.stallTimeout)
}

func (l *launcher) launch(ctx context.Context, options launch.Options, tickTimeout time.Duration) (*game, error) {
	process, err := launch.Start(ctx, options)
	if err != nil {
		return nil, err
	}
	client, err := process.Connect(tickTimeout)
	if err != nil {
		process.Close(tickTimeout)
		return nil, err
	}
	return &game{process: process, client: client, closeTimeout: l.stallTimeout}, nil
}

// game is one process of the game, and the connection to it.
type game struct {
	process      *launch.Game
	client       *rpc.Client
	closeTimeout time.Duration
}

// kill ends the process at once. The game must still be closed.
func (g *game) kill() { g.process.Kill() }

func (g *game) close() {
	_ = g.client.Close()
	g.process.Kill()
	g.process.Close(g.closeTimeout)
}

// lastTick returns the tick that the game reached, even if it has died or hangs.
func (g *game) lastTick() (int64, error) {
	past, err := launch.PastOf(g.process.Record())
	return past.Tick(), err
}

// saveEvidence writes the game's screen, state, log, stack and last frames to a folder.
func (g *game) saveEvidence(ctx context.Context, folder string) error {
	gathered := evidence.Gather(g.process, g.client, evidence.Trail{})
	if err := gathered.Save(folder); err != nil {
		return err
	}
	// The finding's script is the better recording.
	_ = os.Remove(filepath.Join(folder, "recording.json"))
	// The frames are optional, since a game that does not repeat may not give them.
	frames := rpc.Frames{Action: "save", Output: filepath.Join(folder, "frames.png")}
	_, _ = launch.LastFrames(ctx, g.process.Record(), frames, rpc.DefaultDeadline)
	return nil
}
