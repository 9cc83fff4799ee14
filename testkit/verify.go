package testkit

import (
	"testing"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// Verify checks that the game's input so far gives the same run every time. It plays that
// input in three fresh games, and compares their state and pictures. The error names the first
// tick that differs, and what differs there. The game itself is left as it is. Whatever was not
// compared, and a library's internals that differ, are named in the test's log.
func (g *Game) Verify() error { return g.verify("Verify", g.verification) }

// VerifySkipDraw is [Game.Verify] with one more run, in which Draw is skipped. If that differs,
// the error says what Draw changes, and [WithSkipDraw] is not safe.
func (g *Game) VerifySkipDraw() error {
	verification := g.verification
	verification.WithoutDraw = true
	return g.verify("VerifySkipDraw", verification)
}

func (g *Game) verify(call string, verification session.Verification) error {
	verified, err := g.session.Verify(g.ctx, verification)
	logCaveats(g.t, call, verified.Caveats())
	return err
}

// VerifyScript is [Game.Verify] for a script. The options go over its launch block; for
// a script that has none, name the game with [WithLaunch]. With [WithSkipDraw], it is
// [Game.VerifySkipDraw].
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
	c.verification.WithoutDraw = c.game.SkipDraw
	verified, err := built.Verify(c.ctx, steps, c.verification)
	logCaveats(t, "VerifyScript", verified.Caveats())
	return err
}

// logCaveats names what a call's comparison let pass or left out, as a nil error cannot say.
func logCaveats(t testing.TB, call, caveats string) {
	t.Helper()
	if caveats != "" {
		t.Logf("testkit: %s: %s", call, words.Printable(caveats))
	}
}
