package web

import (
	"context"
	"slices"
	"sync"

	"github.com/ebipilot/ebipilot/internal/host/session"
)

var pageWording = session.Wording{Launch: "Launch", Pick: "the list of games", PickByPID: "the list of games"}

// games has the games that the page has launched. They outlast the tabs, and end with the server.
type games struct {
	calls session.Calls

	mu       sync.Mutex
	launched []*session.Session
}

// launch starts a game that commands can pick too.
func (g *games) launch(ctx context.Context, options session.Options) (*session.Session, error) {
	options.Calls = g.calls
	options.Shared = true
	options.Interactive = true
	game, err := session.Launch(ctx, options)
	if err != nil {
		return nil, err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.launched = append(g.launched, game)
	return game, nil
}

// open returns a session with any game. The caller must release it.
func (g *games) open(pid int) (*session.Session, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, game := range g.launched {
		if game.Record().PID == pid {
			return game, nil
		}
	}
	return session.Attach(session.AttachOptions{
		Selector:     session.Selector{PID: pid},
		Calls:        g.calls,
		Wording:      pageWording,
		CanSupervise: true,
	})
}

// release leaves the game running.
func (g *games) release(game *session.Session) {
	if !game.Owns() {
		game.Close()
	}
}

// close ends a game that launch has started.
func (g *games) close(game *session.Session) {
	g.mu.Lock()
	g.launched = slices.DeleteFunc(g.launched, func(other *session.Session) bool { return other == game })
	g.mu.Unlock()
	game.Close()
}

func (g *games) closeAll() {
	g.mu.Lock()
	defer g.mu.Unlock()
	var closing sync.WaitGroup
	for _, game := range g.launched {
		closing.Go(game.Close)
	}
	closing.Wait()
}
