package watch

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/rpc"
)

// followInterval is how often a game is asked for its output, and whether it has crashed.
const followInterval = 100 * time.Millisecond

// errGameOver ends a watch whose game has been closed or told to exit.
var errGameOver = errors.New("the game has ended")

// Listener is told what becomes of a game under [Launch], one call at a time. An error ends the game.
type Listener interface {
	Launched(session.Built, session.Launched) error
	// Output has the next of the game's lines. A new process starts again from its first.
	Output(session.LogBatch) error
	// Saved is also told of a game that has not started yet, and why.
	Saved(SaveResult) error
	// Crashed is told of a crash that was not part of a reload.
	Crashed(*rpc.Error) error
}

// Launch starts a game, and reloads it after each save. A game that does not build, or that crashes, is tried again
// after the next. It returns nil once ctx has ended or the game has exited of itself, and leaves no game.
func Launch(ctx context.Context, options session.Options, listener Listener) error {
	origin, err := options.Origin()
	if err != nil {
		return err
	}
	r, err := watchOrigin(ctx, origin, options.Say)
	if err != nil {
		return err
	}
	l := &launcher{reloader: r, listener: listener}
	err = l.run(ctx, options)
	r.Close()
	if r.game != nil {
		endGame(ctx, r.game)
	}
	if ctx.Err() != nil || errors.Is(err, errGameOver) {
		return nil
	}
	return err
}

// endGame also ends a game that is no longer the session's, as after a crash.
func endGame(ctx context.Context, game *session.Session) {
	if !game.Owns() {
		// The game may be gone already.
		_, _ = game.Do(context.WithoutCancel(ctx), rpc.Exit{})
	}
	game.Close()
}

// launcher is one call of Launch.
type launcher struct {
	reloader *Reloader
	listener Listener

	// mu is held during a reload and while the game is looked at, and guards the fields below and the listener.
	mu sync.Mutex
	// cursor is how far the output of the process outputPID has been passed on.
	cursor    int64
	outputPID int
	// reportedPID is the last process whose failure the listener has been told of.
	reportedPID int
}

func (l *launcher) run(ctx context.Context, options session.Options) error {
	if err := l.launch(ctx, options); err != nil {
		return err
	}
	var following sync.WaitGroup
	defer following.Wait()
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	following.Go(func() { stop(l.follow(ctx)) })
	for {
		s, err := l.reloader.awaitSave(ctx)
		if err == nil {
			err = l.reload(ctx, s)
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err != nil {
			return err
		}
	}
}

// launch tries to start the game, and again after each save, until it has drawn a frame.
func (l *launcher) launch(ctx context.Context, options session.Options) error {
	r := l.reloader
	var s save
	for {
		built, err := session.Build(ctx, options)
		if err == nil {
			r.game, err = built.Launch(ctx)
		}
		if err == nil {
			return l.start(ctx, built)
		}
		failure := rpc.AsError(err, rpc.KindBuild)
		if ctx.Err() != nil || failure.Kind == rpc.KindUsage {
			return err
		}
		if failure.Kind != rpc.KindBuild {
			r.target.SetDeath(time.Now())
		}
		if err := l.listener.Saved(SaveResult{Files: Names(s.changes), Error: failure}); err != nil {
			return err
		}
		if s, err = r.awaitSave(ctx); err != nil {
			return err
		}
	}
}

func (l *launcher) start(ctx context.Context, built session.Built) error {
	r := l.reloader
	launched := r.game.Launched()
	r.isRunning = !launched.Paused
	r.observe(ctx)
	var err error
	if r.lock, err = lockGame(ctx, r.game); err != nil {
		return err
	}
	return l.listener.Launched(built, launched)
}

func (l *launcher) reload(ctx context.Context, s save) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	game := l.reloader.game
	// The old process's last lines go with it.
	if err := l.passOutput(ctx); err != nil {
		return err
	}
	former := game.Record().PID
	result := l.reloader.apply(ctx, s)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err := l.passOutput(ctx); err != nil {
		return err
	}
	pid := game.Record().PID
	if pid == l.reloader.failedPID {
		l.reportedPID = pid
	}
	if result.Error != nil && pid != former {
		dropOutput(result.Error)
	}
	return l.listener.Saved(result)
}

// follow passes on the game's output and its crashes, until it is over.
func (l *launcher) follow(ctx context.Context) error {
	for {
		if err := l.check(ctx); err != nil {
			return err
		}
		if err := sleep(ctx, followInterval); err != nil {
			return err
		}
	}
}

func (l *launcher) check(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	game := l.reloader.game
	// A game that does not answer has ended, or is about to.
	status, _ := session.Call(ctx, game, rpc.Status{})
	ended, isForgotten := game.EndedForGood(ctx)
	if err := l.passOutput(ctx); err != nil {
		return err
	}
	pid := game.Record().PID
	isNews := pid != l.reportedPID
	if isForgotten || ended != nil && ended.Kind == rpc.KindExited && isNews {
		return errGameOver
	}
	failure := ended
	if ended != nil {
		game.Disown()
	} else if status.Phase == rpc.Crashed && status.PID == pid {
		failure = envelope.FailureIn(status)
	}
	if failure == nil || !isNews {
		return nil
	}
	l.reportedPID = pid
	dropOutput(failure)
	return l.listener.Crashed(failure)
}

// dropOutput takes from an error what the game has printed, as the listener has just had that.
func dropOutput(failure *rpc.Error) {
	failure.Output = ""
	if failure.Kind == rpc.KindCrashed {
		failure.Stack = ""
	}
}

func (l *launcher) passOutput(ctx context.Context) error {
	game := l.reloader.game
	if pid := game.Record().PID; pid != l.outputPID {
		l.outputPID = pid
		l.cursor = 0
	}
	batch, err := session.Call(ctx, game, rpc.Logs{Cursor: l.cursor})
	if err != nil || game.Record().PID != l.outputPID {
		// Another command is replacing the process, and the next call will have the new one's lines.
		return nil
	}
	l.cursor = batch.Cursor
	if len(batch.Lines) == 0 {
		return nil
	}
	return l.listener.Output(session.LogBatch{LogsResult: batch})
}
