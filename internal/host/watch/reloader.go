package watch

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// lockInterval is how often a Reloader looks whether the game's other one has gone.
const lockInterval = 200 * time.Millisecond

// Reloader takes a game to the same tick of its new code or assets after each save. It is for one goroutine
// at a time, and must be closed.
type Reloader struct {
	watcher *Watcher
	target  *Target
	source  build.Source

	// game and lock are nil until there is a game.
	game *session.Session
	lock *flock.Flock
	// unverified is the executable that the game had when it was first watched, until a build has shown
	// whether that is still current. It is empty if no save can have been missed.
	unverified string

	// unapplied has the changes since the last good reload, so that a fix lists the edit that it fixes too.
	unapplied []Change

	// isRunning and speed are how the game went when it was last seen, and how it is to go after a reload.
	isRunning bool
	speed     float64
	// failedPID is the process of the last reload that failed. It is paused whatever the user wants.
	failedPID int
}

// save is some changes that are ready to be tried.
type save struct {
	changes []Change
	// buildErr is why they do not build.
	buildErr error
}

// NewReloader starts to watch the files of a game that ebipilot has launched. If the game has another
// Reloader, in any process, it first waits for that to be closed. say is told of what cannot be watched.
func NewReloader(ctx context.Context, game *session.Session, say func(string)) (*Reloader, error) {
	if _, _, err := game.Origin(); err != nil {
		return nil, err
	}
	lock, err := lockGame(ctx, game)
	if err != nil {
		return nil, err
	}
	// The other one may have reloaded the game meanwhile.
	origin, executable, err := game.Origin()
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	r, err := watchOrigin(ctx, origin, say)
	if err != nil {
		_ = lock.Close()
		return nil, err
	}
	r.game = game
	r.lock = lock
	r.unverified = executable
	r.observe(ctx)
	return r, nil
}

// watchOrigin returns a Reloader that has no game yet.
func watchOrigin(ctx context.Context, origin session.Origin, say func(string)) (*Reloader, error) {
	watcher, err := NewWatcher(say)
	if err != nil {
		return nil, err
	}
	return &Reloader{watcher: watcher, target: watcher.NewTarget(ctx, origin), source: origin.Source, speed: 1}, nil
}

// lockGame keeps a save from reloading a game twice, which would hide what it has changed.
func lockGame(ctx context.Context, game *session.Session) (*flock.Flock, error) {
	// This folder lasts as long as the game.
	folder := game.Record().Homes()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	_, end := progress.Begin(ctx, progress.Text("another tab or command reloads this game"))
	defer end()
	lock := flock.New(filepath.Join(folder, "watch.lock"))
	if _, err := lock.TryLockContext(ctx, lockInterval); err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return lock, nil
}

// Close stops watching, and leaves the game as it is.
func (r *Reloader) Close() {
	r.watcher.Close()
	if r.lock != nil {
		_ = r.lock.Close()
	}
}

// Next waits for a save, and reloads the game. It fails only if ctx ends.
func (r *Reloader) Next(ctx context.Context) (SaveResult, error) {
	s, err := r.awaitSave(ctx)
	if err != nil {
		return SaveResult{}, err
	}
	return r.apply(ctx, s), ctx.Err()
}

// awaitSave returns the next save once it has been built. The game is not disturbed meanwhile.
func (r *Reloader) awaitSave(ctx context.Context) (save, error) {
	if executable := r.unverified; executable != "" {
		r.unverified = ""
		// This build is not worth showing, as it most often finds nothing to do.
		program, err := build.Resolve(ctx, r.source.Target, r.source.Options())
		if err != nil || program.Executable != executable {
			return save{buildErr: err}, ctx.Err()
		}
	}
	var s save
	for {
		next := r.watcher.Pending
		if len(s.changes) == 0 {
			next = r.watcher.Await
		}
		changes, err := next(ctx, func(all []Change) []Change { return r.filter(ctx, all) })
		if err != nil {
			return save{}, err
		}
		changes, needsBuild := r.target.Used(ctx, changes)
		if len(changes) == 0 && len(s.changes) > 0 {
			// Nothing was saved during the build, so that is not out of date.
			return s, ctx.Err()
		}
		s.changes = Merge(s.changes, changes)
		if needsBuild {
			s.buildErr = r.build(ctx, s.changes)
		}
	}
}

func (r *Reloader) filter(ctx context.Context, changes []Change) []Change {
	if r.game != nil {
		// The game may have read or written these files since it was last asked.
		r.observe(ctx)
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return !r.target.MayUse(c) })
}

// build leaves the program in the cache, where the game's owner then finds it up to date.
func (r *Reloader) build(ctx context.Context, changes []Change) error {
	ctx, end := progress.Begin(ctx, progress.Text("building after a change to "+Names(changes)[0]))
	defer end()
	_, err := build.Resolve(ctx, r.source.Target, r.source.Options())
	return err
}

// observe asks the game which files it has used, and how it goes. The status is zero if it does not answer.
func (r *Reloader) observe(ctx context.Context) rpc.StatusResult {
	status, err := session.Call(ctx, r.game, rpc.Status{})
	if err != nil {
		if end := r.game.Record().End; end != nil {
			r.target.SetDeath(end.Time)
		}
		return rpc.StatusResult{}
	}
	r.target.SetDeath(time.Time{})
	r.target.NoteUse(status.Used)
	if status.Phase != rpc.Relaunching && status.PID != r.failedPID {
		r.isRunning = !status.Paused
		r.speed = status.Speed
	}
	return status
}

// apply reloads the game, unless the save does not build.
func (r *Reloader) apply(ctx context.Context, s save) SaveResult {
	r.unapplied = Merge(r.unapplied, s.changes)
	result := SaveResult{Files: Names(r.unapplied)}
	if s.buildErr != nil {
		result.Error = rpc.AsError(s.buildErr, rpc.KindBuild)
		return result
	}
	status := r.observe(ctx)
	if status.Phase == rpc.Running {
		// The picture and the state are to be of one tick. If this fails, the reload says why.
		_, _ = r.game.Do(ctx, rpc.Pause{})
	}
	before := r.screenshot(ctx, status)

	reloaded, err := session.Await(ctx, r.game, rpc.Reload{})
	if err == nil {
		result.Picture = comparePictures(before, r.screenshot(ctx, status))
	}
	isBack := r.restorePace(ctx)
	if !isBack {
		r.failedPID = r.game.Record().PID
	}
	r.observe(ctx)
	if err != nil {
		result.Error = rpc.AsError(err, rpc.KindNoGame)
		return result
	}
	r.unapplied = nil
	reloaded.Paused = !r.isRunning
	result.Reloaded = &reloaded
	return result
}

// screenshot returns nothing if the old game could not run, or if it skips Draw, which a look would call.
func (r *Reloader) screenshot(ctx context.Context, old rpc.StatusResult) rpc.ScreenshotResult {
	if old.SkipDraw || old.Phase != rpc.Running && old.Phase != rpc.Paused {
		return rpc.ScreenshotResult{}
	}
	// An exact picture may take as long to render as the game took to play. Without one, only the state is compared.
	shot, _ := session.Call(ctx, r.game, rpc.Screenshot{Base64: true, Quick: true})
	return shot
}

// restorePace has the game go on as it did, and reports whether it can. It also tries once ctx has ended.
func (r *Reloader) restorePace(ctx context.Context) bool {
	if ctx.Err() != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), session.BriefDeadline)
		defer cancel()
	}
	status, err := session.Call(ctx, r.game, rpc.Status{})
	if err != nil || status.Problem != "" {
		return false
	}
	if r.speed != status.Speed {
		_, err = r.game.Do(ctx, rpc.Speed{Factor: &r.speed})
	}
	if err == nil && r.isRunning {
		_, err = r.game.Do(ctx, rpc.Resume{})
	}
	return err == nil
}
