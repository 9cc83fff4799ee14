package web

import (
	"context"
	"sync"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/progress"
	"github.com/ebipilot/ebipilot/internal/host/watch"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods with which a tab has its game reloaded on each save.

// saves is a view's watch on its game's files. The zero value watches nothing.
type saves struct {
	// running is held by the call of watch that is under way.
	running sync.Mutex

	// mu guards the fields below.
	mu sync.Mutex
	// stop ends that call. It is nil before the first.
	stop   context.CancelFunc
	closed bool
	// latest is what the page is to show, and changed is closed when that is replaced.
	latest  watchState
	changed chan struct{}
}

// watchState is how a watch is going.
type watchState struct {
	// Version goes up with each change to the rest.
	Version int `json:"version"`
	// Watching is set once no save can be missed.
	Watching bool `json:"watching"`
	// Warnings name what cannot be watched.
	Warnings []string `json:"warnings,omitempty"`
	// Progress says what is under way, if that is slow.
	Progress string `json:"progress,omitempty"`
	// Saves counts the saves, and Result is that of the last.
	Saves  int               `json:"saves"`
	Result *watch.SaveResult `json:"result,omitempty"`
	// Before and After are the PNGs, in base64, of a result whose picture differs.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
}

// watch reloads the game after each save, until the call is cancelled or the tab leaves the game.
func (v *view) watch(ctx context.Context, _ none) (none, error) {
	s := &v.saves
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.replace(stop)
	s.running.Lock()
	defer s.running.Unlock()
	defer s.update(func(state *watchState) { *state = watchState{Version: state.Version} })

	// Unlike a call's own progress, this is also taken away again.
	var board progress.Board
	ctx = board.Context(ctx)
	stopProgress := board.Follow(progressPace, func(text string, _ time.Duration) {
		if state, _ := s.current(); state.Progress != text {
			s.update(func(state *watchState) { state.Progress = text })
		}
	})
	defer stopProgress()

	warn := func(text string) { s.update(func(state *watchState) { state.Warnings = append(state.Warnings, text) }) }
	reloader, err := watch.NewReloader(ctx, v.game, warn)
	if err != nil {
		return none{}, unlessDone(ctx, err)
	}
	defer reloader.Close()
	s.update(func(state *watchState) { state.Watching = true })
	for {
		result, err := reloader.Next(ctx)
		if err != nil {
			return none{}, unlessDone(ctx, err)
		}
		s.update(func(state *watchState) { state.show(result) })
	}
}

func unlessDone(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (state *watchState) show(result watch.SaveResult) {
	state.Saves++
	state.Progress = ""
	state.Result = &result
	state.Before = ""
	state.After = ""
	if picture := result.Picture; picture != nil && picture.Pixels > 0 {
		state.Before = picture.Before
		state.After = picture.After
	}
}

// watchState waits until the state is of another version than the page has.
func (v *view) watchState(ctx context.Context, version int) (watchState, error) {
	for {
		state, changed := v.saves.current()
		if state.Version != version {
			return state, nil
		}
		select {
		case <-ctx.Done():
			return watchState{}, rpc.AsError(ctx.Err(), rpc.KindInterrupted)
		case <-changed:
		}
	}
}

func (s *saves) current() (_ watchState, changed <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.changed == nil {
		s.changed = make(chan struct{})
	}
	return s.latest, s.changed
}

func (s *saves) update(change func(*watchState)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(&s.latest)
	s.latest.Version++
	if s.changed != nil {
		close(s.changed)
		s.changed = nil
	}
}

// replace ends the call of watch that is under way, for one that stop ends.
func (s *saves) replace(stop context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.stop != nil {
		s.stop()
	}
	s.stop = stop
	if s.closed {
		stop()
	}
}

// close returns once nothing more will be done to the game.
func (s *saves) close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.replace(func() {})
	s.running.Lock()
	defer s.running.Unlock()
}
