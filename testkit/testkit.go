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
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// Option changes how [Launch] starts a game.
type Option func(*config)

type config struct {
	launch  launch.Options
	build   build.Options
	timeout time.Duration
	results string
}

// WithTimeout sets how long the game has to draw its first frame, and how long
// any call may go without a tick passing. The default is 30 seconds. Building
// is not counted.
func WithTimeout(d time.Duration) Option { return func(c *config) { c.timeout = d } }

// WithArgs adds to the game's command-line arguments.
func WithArgs(args ...string) Option {
	return func(c *config) { c.launch.Args = append(c.launch.Args, args...) }
}

// WithEnv sets a variable in the game's environment.
func WithEnv(key, value string) Option {
	return func(c *config) { c.launch.Env = append(c.launch.Env, key+"="+value) }
}

// WithDir sets the folder that the game runs in. The default is the test's.
func WithDir(dir string) Option { return func(c *config) { c.launch.Dir = dir } }

// WithTags adds build tags.
func WithTags(tags ...string) Option {
	return func(c *config) { c.build.Tags = append(c.build.Tags, tags...) }
}

// WithRace builds the game with the race detector. A data race ends the game and fails the test.
func WithRace() Option { return func(c *config) { c.build.Race = true } }

// WithRealtime lets the game run in real time, for tests that sleep.
func WithRealtime() Option { return func(c *config) { c.launch.Paused = false } }

// WithHeaded gives the game a window, if there is a display.
func WithHeaded() Option { return func(c *config) { c.launch.Headless = false } }

// WithSize sets the window's size, in place of the game's choice.
func WithSize(width, height int) Option {
	return func(c *config) { c.launch.Size = rpc.Size{Width: width, Height: height} }
}

// WithGPU makes the game render on a GPU, and Launch fail if there is none.
func WithGPU() Option { return func(c *config) { c.launch.GPU = true } }

// WithRenderAll renders every frame, and not only what is looked at. The pixels are the same.
func WithRenderAll() Option { return func(c *config) { c.launch.RenderAll = true } }

// WithSkipDraw calls Draw only for a screenshot. It is for a game whose Draw
// changes nothing and does not build on earlier frames.
func WithSkipDraw() Option { return func(c *config) { c.launch.SkipDraw = true } }

// Game is a running game. Any goroutine may call its methods.
type Game struct {
	t       testing.TB
	process *launch.Game
	client  *rpc.Client
	timeout time.Duration

	started time.Time
	folder  string // For a failure.
	diary   diary
}

// Launch starts a game and returns once it has drawn its first frame, at tick
// 1. It fails the test if it cannot. The game has an empty home folder of its
// own, and is ended when the test is. If the test has failed, the game's last
// output is logged, and a report is written; see [WithResults].
//
// target is a package (a folder or an import path) or an executable built
// against the fork. A package is built once for each run of the test binary.
func Launch(t testing.TB, target string, opts ...Option) *Game {
	t.Helper()
	c := config{launch: launch.Options{Headless: true, Paused: true, Owner: rundir.OwnerTest, PrivateHome: true}}
	for _, opt := range opts {
		opt(&c)
	}
	g := &Game{t: t, timeout: cmp.Or(max(c.timeout, 0), rpc.DefaultDeadline)}
	c.launch.Timeout, g.folder = g.timeout, folderFor(t, c.results)

	var err error
	c.build.Say = func(text string) { fmt.Fprintln(os.Stderr, "testkit:", words.Printable(text)) }
	if c.launch.Program, err = builds.Resolve(context.Background(), target, c.build); err == nil {
		g.started = time.Now()
		g.process, err = launch.Start(context.Background(), c.launch)
	}
	if err == nil {
		t.Cleanup(g.cleanUp)
		g.client, err = g.process.Connect(g.timeout)
	}
	if err != nil {
		t.Fatalf("testkit: %s", words.Printable(err.Error()))
	}
	return g
}

var builds = build.Once{Built: build.Program.DeclareInputs}

func (g *Game) cleanUp() {
	g.t.Helper()
	if !g.t.Failed() {
		g.process.Stop(g.timeout)
		if ended, _ := g.process.Ended(); locate.RaceReport(ended) != "" {
			g.t.Errorf("testkit: %s", words.Printable(ended.Message))
		}
	}
	if g.t.Failed() {
		g.explain()
	}
	if g.client != nil {
		_ = g.client.Close()
	}
	g.process.Close(g.timeout)
}

// SocketPath returns the path of the game's socket.
func (g *Game) SocketPath() string { return g.process.Record().Socket }

// PID returns the id of the game's process, which a reset or a rewind changes.
func (g *Game) PID() int { return g.process.Record().PID }

// Client returns the connection to the game, for use with [rpc.Call]. Through
// it a test reaches the verbs and parameters that have no method here.
func (g *Game) Client() *rpc.Client { return g.client }

// Ping checks that the game is there and able to run.
func (g *Game) Ping() error { return do(g, rpc.Ping{}) }

// Shutdown ends the game now: RunGame returns nil, and the process is gone on
// return. A game that has already ended is no error, unless it crashed.
func (g *Game) Shutdown() error {
	g.process.Stop(g.timeout)
	switch ended, _ := g.process.Ended(); {
	case ended == nil:
		return rpc.Errorf(rpc.KindStalled, "the game (pid %d) could not be ended", g.PID())
	case ended.Kind == rpc.KindCrashed:
		return ended
	}
	return nil
}

func call[R any](g *Game, req rpc.Request[R]) (R, error) {
	r, err := rpc.Call(context.Background(), g.client, req)
	g.note(req, tickOf(r), err)
	return r, err
}

func do[R any](g *Game, req rpc.Request[R]) error {
	_, err := call(g, req)
	return err
}
