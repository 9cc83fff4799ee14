package testkit

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/statetree"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Verify checks that the game's input so far gives the same run every time. It plays that
// input in three fresh games, and compares their state and pictures after every tick. The
// error names the first tick that differs, and what differs there. The game itself is left as it is.
// Values that could not be read, and a library's internals that differ, are named in the test's log.
func (g *Game) Verify() error {
	verified, err := g.session.Verify(g.ctx, session.DefaultVerifyRuns, g.scope)
	logCaveats(g.t, "Verify", verified.Noted, verified.Uncompared)
	return err
}

// VerifyScript is [Game.Verify] for a script. The options go over its launch block; for
// a script that has none, name the game with [WithLaunch].
func VerifyScript(t testing.TB, path string, opts ...Option) error {
	t.Helper()
	steps, err := script.Load(path)
	if err != nil {
		return err
	}
	c := newConfig(opts)
	steps.Results = folderFor(t, c.results)
	options := c.game.ForScript(steps)
	if !options.NamesGame() {
		return rpc.Errorf(rpc.KindUsage, "%s has no launch block, so WithLaunch must give a Target", path)
	}
	built, err := session.Build(c.ctx, options)
	if err != nil {
		return err
	}
	verified, err := built.Verify(c.ctx, steps, session.DefaultVerifyRuns, c.scope)
	logCaveats(t, "VerifyScript", verified.Noted, verified.Uncompared)
	return err
}

// logCaveats names what a call's comparison let pass or left out, as a nil error cannot say.
func logCaveats(t testing.TB, call string, noted, uncompared []string) {
	t.Helper()
	if caveats := statetree.Caveats(noted, uncompared); caveats != "" {
		t.Logf("testkit: %s: %s", call, words.Printable(caveats))
	}
}
