package explore

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/evidence"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// defaultSeed is the search's seed if the user gives none. A paused game then has it too.
const defaultSeed int64 = 1

// launcher builds the game and starts processes of it.
// Any goroutine may use it once build, recordPrelude and trySnapshot have returned.
type launcher struct {
	// given is what the user has said of the game.
	given session.Options
	// stallTimeout is how long a tick may take.
	stallTimeout time.Duration
	// built is the build that the search plays, which has coverage counters if the target is a package.
	built session.Built
	// prelude is the input that Options.From gave. It comes before every plan.
	prelude *session.Recording
	// pool keeps the games' snapshots. It is nil if the game can have none, and noSnapshots then says why.
	pool        *session.Pool
	noSnapshots string
}

func newLauncher(o Options) *launcher {
	given := o.Game
	given.Headed = false
	given.Realtime = false
	given.PrivateHome = true
	given.Isolated = true
	if given.Builds == nil {
		given.Builds = &build.Once{}
	}
	return &launcher{given: given, stallTimeout: o.Stall}
}

// say shows the user a note.
func (l *launcher) say(note string) {
	if l.given.Say != nil {
		l.given.Say(note)
	}
}

// build builds the game with coverage counters for the search, and first without them if findings are to be confirmed.
func (l *launcher) build(ctx context.Context, from *script.Script, coverDir string, confirms bool) error {
	options, err := l.given.ForScript(from).WithConfig()
	if err != nil {
		return err
	}
	if options.NoSeed || options.RealClock {
		return errors.New("explore needs runs that repeat, so the game must have a seed and game time")
	}
	options.Deadline = max(l.stallTimeout, rpc.DefaultDeadline)
	if confirms {
		if l.built, err = session.Build(ctx, options); err != nil {
			return err
		}
		if !l.built.Program.Built {
			l.say(options.Target + " is already built, so it has no coverage counters to guide the search; give its package")
			return nil
		}
	}
	options.CoverDir = coverDir
	l.built, err = session.Build(ctx, options)
	return err
}

func (l *launcher) seed() int64 { return *cmp.Or(l.built.Seed, new(defaultSeed)) }

// gameName returns the name by which corpus.json tells one game from another.
func (l *launcher) gameName() string { return filepath.Base(l.built.Program.Executable) }

// countBlocks returns how many blocks of code the game has, or 0 if it has no counters. The game must have run once.
func (l *launcher) countBlocks(ctx context.Context, coverDir string) (int, error) {
	if !l.built.Program.Built {
		return 0, nil
	}
	coverage, err := l.built.Program.Coverage(ctx, coverDir)
	return coverage.Blocks, err
}

// recordPrelude plays a script in a fresh game, and keeps the input that it gave.
func (l *launcher) recordPrelude(ctx context.Context, game *session.Session, from *script.Script) error {
	if _, err := game.Play(ctx, from, nil); err != nil {
		return err
	}
	prelude, err := game.Recording(ctx)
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
func (l *launcher) playPrelude(ctx context.Context, game *session.Session) (int64, error) {
	for _, step := range l.prelude.Steps() {
		if _, err := game.Do(ctx, step); err != nil {
			return 0, err
		}
	}
	return l.prelude.Tick(), nil
}

// scriptText returns a script, to be saved in dir, that launches the game and plays the prelude and then steps.
func (l *launcher) scriptText(dir string, steps []rpc.Params) ([]byte, error) {
	all := append(l.prelude.Steps(), steps...)
	return l.prelude.ScriptOf(dir, all)
}

// start starts the build that the search plays, from a snapshot unless that is nil. The caller must discard the game.
func (l *launcher) start(ctx context.Context, skipDraw bool, from *session.Snapshot) (*session.Session, error) {
	built := l.built
	built.SkipDraw = built.SkipDraw || skipDraw
	if l.pool == nil {
		return built.Launch(ctx)
	}
	return built.LaunchIn(ctx, l.pool, from)
}

// trySnapshot gives up the pool if a game that has played the prelude cannot take a snapshot.
// Each game then has a real home folder of its own, which also keeps apart what C code writes there.
func (l *launcher) trySnapshot(ctx context.Context, game *session.Session) {
	if _, err := game.Snapshot(ctx); err != nil {
		l.pool = nil
		l.noSnapshots = err.Error()
	}
}

// snapshotObstacle says why runs have had to replay from the start, or returns "".
func (l *launcher) snapshotObstacle() string {
	if l.pool == nil {
		return l.noSnapshots
	}
	return l.pool.Failure()
}

// startForScript starts the game as "ebipilot test" would for a script, so without coverage counters.
func (l *launcher) startForScript(ctx context.Context, s *script.Script) (*session.Session, error) {
	options := l.given
	// The script's launch block has them all.
	options.Options = launch.Options{}
	options.Deadline = l.stallTimeout
	return session.Launch(ctx, options.ForScript(s))
}

// discard ends a game at once. Asking it to exit would be slower, and it may be stuck.
func discard(game *session.Session) {
	game.Kill()
	game.Close()
}

// saveEvidence ends a game, and writes its screen, state, log, stack and last frames to a folder.
func saveEvidence(ctx context.Context, game *session.Session, folder string) error {
	if err := evidence.Gather(game, evidence.Trail{}).Save(folder); err != nil {
		return err
	}
	// The finding's script is the better recording.
	_ = os.Remove(filepath.Join(folder, "recording.json"))
	// The frames are optional, since a game that does not repeat may not give them.
	game.SetDeadline(rpc.DefaultDeadline)
	_, _ = game.Do(ctx, rpc.Frames{Action: "save", Output: filepath.Join(folder, "frames.png")})
	return nil
}
