package main

import (
	"fmt"
	"maps"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
)

// envDrop is the variable that has a game throw its draws away.
const envDrop = "EBIPILOT_DROP"

// envSurfaceless is the variable that, set to 0, has a headless game render with the system's driver.
const envSurfaceless = "EBIPILOT_SURFACELESS"

const ticksBeforeDiscarding = 5

// way is how much drawing a game does under ebipilot.
type way struct {
	name     string
	render   string
	skipDraw bool
	// discards is set if the game is told, once it is in play, that nothing will look at it.
	discards bool
	// drop is where the game's draws are thrown away, if they are.
	drop string
	// display, if set, is an X server on which the game gets its driver as it does on macOS and Windows.
	display string
	browser bool
}

var (
	// drawEveryTick is ebipilot's default: Draw is always called, and only what is looked at is rendered.
	drawEveryTick = way{name: "Default"}
	skipDraw      = way{name: "`--skip-draw`", skipDraw: true}
	renderAll     = way{name: "`--render all`", render: launch.RenderAll}
	// neverSeen is a script after its last look.
	neverSeen = way{name: "After the last look", discards: true}
	// floor drops every command at the graphics driver. No way that can give pixels is faster.
	floor = way{name: "Floor", drop: "driver"}
	// ownCost drops every draw at the engine's public API, which leaves the game's own work.
	ownCost = way{name: "Own cost", drop: "api"}
)

// launchIn launches a game in a way, whatever way its launch options name.
func (b *bench) launchIn(w way, built session.Built) (*session.Session, error) {
	built, err := w.applyTo(built)
	if err != nil {
		return nil, err
	}
	return built.Launch(b.ctx)
}

func (w way) applyTo(built session.Built) (session.Built, error) {
	built.Timeout = gameTimeout
	built.Deadline = gameTimeout
	built.Render = w.render
	built.SkipDraw = w.skipDraw
	built.Browser = built.Browser || w.browser
	env := map[string]string{}
	maps.Copy(env, built.Env)
	if w.drop != "" {
		env[envDrop] = w.drop
	}
	if w.display != "" {
		env["DISPLAY"] = w.display
		env[envSurfaceless] = "0"
	}
	built.Env = env
	return built, launch.Check(built.Options.Options)
}

// buildSubject builds a game, whose launches leave the real files alone.
func (b *bench) buildSubject(s subject) (session.Built, error) {
	options := session.Options{Builds: &b.builds, Isolated: true}
	return session.Build(b.ctx, options.ForScript(s.intoPlay))
}

// getIntoPlay launches a game in a way, and plays its script.
func (b *bench) getIntoPlay(s subject, w way) (*session.Session, error) {
	built, err := b.buildSubject(s)
	if err != nil {
		return nil, err
	}
	game, err := b.launchIn(w, built)
	if err != nil {
		return nil, w.blame(err)
	}
	_, err = game.Play(b.ctx, s.intoPlay, nil)
	if err == nil && w.discards {
		err = b.startDiscarding(game)
	}
	if err != nil {
		game.Close()
		return nil, w.blame(err)
	}
	return game, nil
}

// startDiscarding leaves the game a few ticks in which to show that it reads pixels, and so must keep its drawing.
func (b *bench) startDiscarding(game *session.Session) error {
	_, err := session.Call(b.ctx, game, catalog.Discard{Seen: catalog.SeesNothing, After: ticksBeforeDiscarding})
	return err
}

func (w way) blame(err error) error { return fmt.Errorf("%s: %w", w.name, err) }
