package session

import (
	"cmp"
	"context"
	"path/filepath"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/history/lockstep"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// mustPlayApart says that a game's runs cannot be trusted side by side.
type mustPlayApart struct{ why string }

func (e *mustPlayApart) Error() string {
	return e.why + ", so the runs are played one after another, which is slower"
}

// forComparing returns the game for runs that are to be alike: headless, paused and in sandboxes.
// scratch is a folder that lasts as long as they do.
func (b Built) forComparing(scratch string) Built {
	b.Headed = false
	b.Realtime = false
	b.Isolated = true
	if b.PrivateHome {
		// Every run must find its home at one path, as the game's state may hold that path.
		b.PrivateHome = false
		b.home.Dir = filepath.Join(scratch, "home")
	}
	return b
}

// lockstepPlay is one playing of a script in several games, side by side.
type lockstepPlay struct {
	// builds has the game of each run, with its lockstep set. They share one home.
	builds []Built
	steps  *script.Script
	// afterSteps has the runs meet after each step, and withoutChecks has them only give the script's input.
	afterSteps, withoutChecks bool
	// ending is called with each game before it is closed, on a goroutine of its own.
	ending func(ctx context.Context, run int, game *lockstepGame)
}

// play is lockstep.Options.Play. It fails with a *mustPlayApart for a game that cannot be played so.
func (p lockstepPlay) play(ctx context.Context, compare func([]lockstep.Game) error) error {
	if err := p.builds[0].home.Restore(); err != nil {
		return rpc.AsError(err, rpc.KindIO)
	}
	var games []*lockstepGame
	defer func() { p.end(ctx, games) }()
	for i, b := range p.builds {
		b.home.Shared = true
		// The games share the machine as they load.
		b.Timeout = cmp.Or(b.Timeout, DefaultTimeout) * time.Duration(len(p.builds))
		game, err := startInLockstep(ctx, b)
		if err != nil {
			return err
		}
		games = append(games, game)
		// No second game may start before the first is known to have a sandbox.
		if i == 0 && !game.joins() {
			return cmp.Or(game.awaitLaunch(), error(&mustPlayApart{why: "the game lacks this release's agent or overlay"}))
		}
	}
	if err := awaitLaunches(games); err != nil {
		return err
	}
	compared := make([]lockstep.Game, len(games))
	for i, game := range games {
		player := &meetingPlayer{session: game.session, game: game.session, afterSteps: p.afterSteps}
		if p.withoutChecks {
			player.game = checkless{game: game.session}
		}
		game.play(p.steps, player)
		compared[i] = game
	}
	return compare(compared)
}

// awaitLaunches returns the first game's error if none has started.
func awaitLaunches(games []*lockstepGame) error {
	var failures []error
	for _, game := range games {
		if err := game.awaitLaunch(); err != nil {
			failures = append(failures, err)
		}
	}
	switch len(failures) {
	case 0:
		return nil
	case len(games):
		return failures[0]
	default:
		return &mustPlayApart{why: "the game does not start several times at once"}
	}
}

// end closes the games of a play.
func (p lockstepPlay) end(ctx context.Context, games []*lockstepGame) {
	var closing sync.WaitGroup
	for i, game := range games {
		closing.Go(func() {
			game.stop(ctx)
			p.ending(ctx, i, game)
			game.close()
		})
	}
	closing.Wait()
}
