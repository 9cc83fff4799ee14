package web

import (
	"context"
	"encoding/json"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/frontend/starter"
	"github.com/ebipilot/ebipilot/internal/host/inspect"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/rpc"
)

// tab is one open page. Its calls run side by side.
type tab struct {
	games *games
	// view is nil while the tab shows no game.
	view atomic.Pointer[view]
}

// view is a game as one tab has it.
type view struct {
	game     *session.Session
	screen   *inspect.Screen
	controls *inspect.Controls
	recorder *inspect.Recorder
	// viewer reads the game at the tick that the tab shows, which may be an earlier one.
	viewer *session.Viewer
	saves  saves
}

func (t *tab) answer(ctx context.Context, name string, params json.RawMessage) (any, error) {
	m, found := methods[name]
	if !found {
		return nil, rpc.Errorf(rpc.KindUsage, "there is no method %q", name)
	}
	return m.run(ctx, t, params)
}

func (t *tab) currentView() (*view, error) {
	if v := t.view.Load(); v != nil {
		return v, nil
	}
	return nil, rpc.Errorf(rpc.KindNoGame, "no game is open")
}

// show leaves the tab's game for another, which may be nil.
func (t *tab) show(game *session.Session) {
	var next *view
	if game != nil {
		next = &view{
			game:     game,
			screen:   inspect.NewScreen(game),
			controls: inspect.NewControls(game),
			viewer:   game.NewViewer(),
			recorder: inspect.NewRecorder(game, starter.ScriptsDir),
		}
	}
	if former := t.view.Swap(next); former != nil {
		former.close()
		t.games.release(former.game)
	}
}

func (v *view) close() {
	v.saves.close()
	// The tab's own context may have ended, and its keys must not stay down.
	ctx, cancel := context.WithTimeout(context.Background(), session.BriefDeadline)
	defer cancel()
	_ = v.controls.ReleaseAll(ctx) // A game that has ended has no keys to release.
	v.viewer.Close()
}
