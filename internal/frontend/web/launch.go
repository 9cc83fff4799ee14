package web

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/frontend/starter"
	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/envelope"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// This file has the methods with which a tab gets a game, and leaves it.

type project struct {
	Dir string `json:"dir"`
	// Targets has the games under Dir.
	Targets []string `json:"targets"`
	// The rest are the config file's settings.
	Target  string `json:"target"`
	Engine  string `json:"engine"`
	Sandbox bool   `json:"sandbox"`
	Browser bool   `json:"browser"`
	Device  string `json:"device"`
}

func (*tab) project(ctx context.Context, _ none) (project, error) {
	dir, err := os.Getwd()
	if err != nil {
		return project{}, err
	}
	configured, err := session.Options{}.WithConfig()
	if err != nil {
		return project{}, err
	}
	return project{
		Dir:     dir,
		Targets: starter.Targets(ctx),
		Target:  configured.Target,
		Engine:  configured.Engine,
		Sandbox: configured.Sandbox,
		Browser: configured.Browser,
		Device:  configured.Device,
	}, nil
}

func (*tab) listGames(ctx context.Context, _ none) (session.Listing, error) {
	listing, err := session.List(ctx)
	listing.Games = slices.DeleteFunc(listing.Games, func(game *session.Listed) bool { return game.IsReplay })
	return listing, err
}

// gameParams says which game to run. What is empty is left to the config file.
type gameParams struct {
	Target string   `json:"target"`
	Args   []string `json:"args"`
	Engine string   `json:"engine"`
}

func (p gameParams) options() session.Options {
	var options session.Options
	options.Target = p.Target
	options.Engine = p.Engine
	if len(p.Args) > 0 {
		options.Args = p.Args
	}
	return options
}

type launchParams struct {
	Game    gameParams `json:"game"`
	Paused  bool       `json:"paused"`
	Sandbox bool       `json:"sandbox"`
	Browser bool       `json:"browser"`
	// Device is empty unless Browser is set.
	Device string `json:"device"`
}

func (p launchParams) options() session.Options {
	options := p.Game.options()
	options.Realtime = !p.Paused
	options.Sandbox = p.Sandbox
	options.Browser = p.Browser
	options.Device = p.Device
	// The form starts with the config file's settings, so a box that is not checked is the user's choice.
	if !p.Sandbox {
		launch.Pin(&options.Options, "sandbox")
	}
	if !p.Browser {
		launch.Pin(&options.Options, "browser")
	}
	return options
}

// opened describes the game that a tab has come to show.
type opened struct {
	Title string `json:"title"`
	// Launched is set if the page has started the game, which then ends with the server.
	Launched bool `json:"launched"`
	// Failure is set if the game has played a test, which has failed.
	Failure *rpc.Error `json:"failure,omitempty"`
	// Tick, unless it is 0, is the one that the tab is to show first.
	Tick int64 `json:"tick,omitempty"`
}

func (t *tab) launch(ctx context.Context, p launchParams) (opened, error) {
	game, err := t.games.launch(ctx, p.options())
	if err != nil {
		return opened{}, err
	}
	return t.open(game), nil
}

type attachParams struct {
	PID int `json:"pid"`
}

func (t *tab) attach(_ context.Context, p attachParams) (opened, error) {
	game, err := t.games.open(p.PID)
	if err != nil {
		return opened{}, err
	}
	return t.open(game), nil
}

func (t *tab) open(game *session.Session) opened {
	t.show(game)
	record := game.Record()
	if record.Target == "." && record.Project != "" {
		record.Target = filepath.Base(record.Project)
	}
	return opened{Title: cmp.Or(record.Name, record.Target), Launched: game.Owns()}
}

func (t *tab) detach(context.Context, none) (none, error) {
	t.show(nil)
	return none{}, nil
}

// exit ends the tab's game. One that has ended by itself is forgotten.
func (t *tab) exit(ctx context.Context, _ none) (none, error) {
	v, err := t.currentView()
	if err != nil {
		return none{}, err
	}
	defer t.show(nil)
	if v.game.Owns() {
		t.games.close(v.game)
		return none{}, nil
	}
	_, err = v.game.Do(ctx, rpc.Exit{})
	if envelope.IsGameLost(err) {
		return none{}, nil
	}
	return none{}, err
}
