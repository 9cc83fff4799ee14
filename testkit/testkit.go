// Package testkit plays an Ebitengine game from a Go test.
//
//	func TestWalk(t *testing.T) {
//		game := testkit.Launch(t, "./cmd/mygame")
//		if err := game.HoldKey("D", 10); err != nil {
//			t.Fatal(err)
//		}
//		if err := game.Expect("player.x == 10"); err != nil {
//			t.Fatal(err)
//		}
//	}
//
// The game is a process of its own, headless and paused: it moves only when
// the test moves it. Tests need no display, no cgo and no TestMain, and may
// run in parallel. A method's error is an [*rpc.Error], and none blocks for
// longer than the timeout without the game making progress.
package testkit

import (
	"cmp"
	"context"
	"encoding/json"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Game is a running game. Any goroutine may call its methods.
type Game struct {
	t       testing.TB
	ctx     context.Context
	session *session.Session

	started time.Time
	// folder is for what a failure leaves.
	folder string
	calls  callLog
	// verification also has the scope of Rewind.
	verification session.Verification
}

// Launch starts a game and returns once it has drawn its first frame, at tick
// 1. It fails the test if it cannot. The game has an empty home folder of its
// own, and is ended when the test is. If the test has failed, the game's last
// output is logged, and a report is written; see [WithResults].
//
// target is a package (a folder or an import path) or an executable built
// against the fork or in library mode. A package is built once for each run of the test binary.
// An empty target is the one in the project's ebipilot.config.json.
func Launch(t testing.TB, target string, opts ...Option) *Game {
	t.Helper()
	c := newConfig(opts)
	c.game.Target = cmp.Or(target, c.game.Target)
	launched, err := session.Launch(c.ctx, c.game)
	if err != nil {
		fatal(t, err)
	}
	g := newGame(t, c, launched)
	if _, err := launched.Client(); err != nil {
		fatal(t, err)
	}
	return g
}

// attachWording is how a test picks a game.
var attachWording = session.Wording{Launch: `"ebipilot launch TARGET"`, Pick: "its name or pid", PickByPID: "a pid"}

// Attach returns a game that something else has started, such as "ebipilot launch" or a
// debugger. It fails the test if there is none. game is a name or a pid, or "" for the game
// on the socket in EBIPILOT_SOCKET or else the only one running.
//
// The game is left as it is, paused or running, and goes on after the test. It may be one
// that has died: [Game.Rewind] and [Game.Reset] then bring it back until the test ends.
// Of the options, only [WithContext], [WithTimeout] and [WithResults] apply.
func Attach(t testing.TB, game string, opts ...Option) *Game {
	t.Helper()
	c := newConfig(opts)
	attached, err := session.Attach(session.AttachOptions{
		Selector: session.Select(game),
		Calls:    c.game.Calls,
		Wording:  attachWording,
	})
	if err != nil {
		fatal(t, err)
	}
	return newGame(t, c, attached)
}

func fatal(t testing.TB, err error) {
	t.Helper()
	t.Fatalf("testkit: %s", words.Printable(err.Error()))
}

func newGame(t testing.TB, c config, s *session.Session) *Game {
	g := &Game{t: t, ctx: c.ctx, session: s, started: time.Now(), folder: folderFor(t, c.results)}
	g.verification = c.verification
	t.Cleanup(g.cleanUp)
	return g
}

func (g *Game) cleanUp() {
	g.t.Helper()
	defer g.session.Close()
	if !g.t.Failed() && g.session.Owns() {
		g.session.Stop()
		if ended, _ := g.session.Ended(); ended != nil && ended.Cause.Kind == rpc.CauseRace {
			g.t.Errorf("testkit: %s", words.Printable(ended.Message))
		}
	}
	if g.t.Failed() {
		g.reportFailure()
	}
}

// SocketPath returns the path of the game's socket.
func (g *Game) SocketPath() string { return g.session.Record().Socket }

// PID returns the id of the game's process, which a reset or a rewind changes.
func (g *Game) PID() int { return g.session.Record().PID }

// Client returns the connection to the game, for use with [rpc.Call]. Through
// it a test reaches the verbs and parameters that have no method here. It is
// closed when the test ends. It is nil for a game that was dead when attached to.
func (g *Game) Client() *rpc.Client {
	client, _ := g.session.Client()
	return client
}

// Do runs any verb, for the verbs and parameters that have no method here:
//
//	g.Do(rpc.Input{Key: "D", DurationTicks: 30, Async: true})
//
// Unlike a call through [Game.Client], it is listed in a failed test's report.
func (g *Game) Do(verb rpc.Params) error {
	if p, isGolden := verb.(rpc.Golden); isGolden {
		p.Results = cmp.Or(p.Results, g.folder)
		verb = p
	}
	raw, err := g.session.Do(g.ctx, verb)
	var reply rpc.Reply
	_ = json.Unmarshal(raw, &reply) // A call that has failed has its tick in its error.
	g.noteCall(verb, reply.Tick, err)
	return err
}

// Ping checks that the game is there and able to run.
func (g *Game) Ping() error { return do(g, rpc.Ping{}) }

// Shutdown ends the game now: RunGame returns nil, and the process is gone on
// return. A game that has already ended is no error, unless it crashed.
func (g *Game) Shutdown() error {
	if !g.session.Owns() {
		return unlessExited(do(g, rpc.Exit{}))
	}
	g.session.Stop()
	ended, _ := g.session.Ended()
	if ended == nil {
		return rpc.Errorf(rpc.KindStalled, "the game (pid %d) could not be ended", g.PID())
	}
	return unlessExited(ended)
}

func unlessExited(err error) error {
	if err == nil || rpc.AsError(err, rpc.KindRefused).Kind == rpc.KindExited {
		return nil
	}
	return err
}

func call[R any](g *Game, request rpc.Request[R]) (R, error) {
	result, err := session.Call(g.ctx, g.session, request)
	g.noteCall(request, tickOf(result), err)
	return result, err
}

func do[R any](g *Game, request rpc.Request[R]) error {
	_, err := call(g, request)
	return err
}
