// Package unpatched runs the agent in a game on the stock engine, which calls it through module library.
//
// The game calls Update as each tick starts, and Capture once it has drawn. Requests are served
// in Capture, where the picture can be read, and a paused game waits there. They are served in
// Update only in a game that does not call Capture.
package unpatched

import (
	"errors"
	"image"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/instance"
	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/game/wrappers"
	"github.com/ebipilot/ebipilot/internal/protocol/picture"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// Engine is what the agent needs of the stock engine's public functions.
type Engine struct {
	Numbering *wrappers.Numbering
	// ReadInput fills in what the real keyboard and mouse are doing.
	ReadInput func(*virtual.Snapshot)
	// TPS and SetTPS are the engine's functions. Any goroutine may call TPS.
	TPS    func() int
	SetTPS func(int)
	// WindowSize and Window describe the window.
	WindowSize func() (width, height int)
	Window     func() loop.WindowState
}

var errNoPicture = errors.New("there is no picture of this tick, as the game has not called library.Capture " +
	"since library.Update; call it at the end of Draw")

// Game is the agent in one game. Its methods belong to the goroutine that calls the game's Update and Draw.
type Game struct {
	engine   Engine
	process  *gameproc.Process
	instance *instance.Instance
	loop     *loop.Loop
	rate     rate

	input *wrappers.Input
	// inTick is true from the start of a tick until its tasks have been polled.
	inTick bool
	// uncaptured counts the ticks since the last Capture.
	uncaptured int
	// screen is nil except in Capture.
	screen      image.Image
	description atomic.Pointer[loop.Description]
	// failure, once set, ends the game at its next Update. ended is true after that.
	failure error
	ended   bool
}

// Start opens the game's socket. root is where state paths start. process must have been given to Prepare.
func Start(engine Engine, root any, process *gameproc.Process) (*Game, error) {
	g := &Game{engine: engine, process: process, input: engine.Numbering.AtRest()}
	g.rate.get = engine.TPS
	g.rate.set = engine.SetTPS
	g.description.Store(&loop.Description{})
	started, err := instance.Start(g.loopEngine(root), process)
	if err != nil {
		return nil, err
	}
	g.instance = started
	g.loop = started.Loop()
	return g, nil
}

// loopEngine leaves out the functions that only the verbs which need the patch would call.
func (g *Game) loopEngine(root any) loop.Engine {
	return loop.Engine{
		Root: root,
		InFrame: func(f func()) error {
			f()
			return nil
		},
		// The stock engine keeps its error to itself.
		Failure:        func() error { return nil },
		CapturedScreen: g.capturedScreen,
		SourceOf:       func(any) scene.Source { return scene.Source{} },
		Window:         g.engine.Window,
		RenderStats:    func() renderqueue.Stats { return renderqueue.Stats{} },
		TPS:            g.rate.ofGame,
		Describe:       func() loop.Description { return *g.description.Load() },
		Wake:           func() {},
	}
}

// Update starts a tick, and reports whether the game is to go on.
func (g *Game) Update() bool {
	if g.ended {
		return false
	}
	g.rate.restore()
	if g.inTick {
		g.endTick()
		mustWait := g.loop.Ready() && g.loop.Paused()
		if mustWait || g.uncaptured > maxTicksInFrame(g.rate.ofGame()) {
			g.serve()
		}
	}
	if g.failure != nil || g.loop.Quitting() {
		g.ended = true
		g.instance.Stop(g.failure)
		return false
	}
	g.beginTick()
	return true
}

// Capture ends the tick under way, if there is one, and serves requests with its picture.
func (g *Game) Capture(screen image.Image) {
	if g.ended {
		return
	}
	g.screen = screen
	g.uncaptured = 0
	g.describe(screen.Bounds().Size())
	if g.inTick {
		g.endTick()
	}
	g.serve()
	g.screen = nil
	if g.loop.Paused() || g.loop.Quitting() {
		g.rate.oneTickNextFrame()
	}
}

func (g *Game) beginTick() {
	s := &virtual.Snapshot{NumLock: true}
	// A game that was to be headless has a window all the same, whose mouse must not disturb a test.
	if !g.process.Config.Headless {
		g.engine.ReadInput(s)
	}
	g.instance.Input(s)
	g.input = g.input.Next(s)
	wrappers.Show(g.input)

	g.inTick = true
	g.uncaptured++
	g.loop.BeginHostedTick()
}

func (g *Game) endTick() {
	g.inTick = false
	g.failure = errors.Join(g.failure, g.loop.EndHostedTick())
}

func (g *Game) serve() {
	if g.failure == nil {
		g.failure = g.loop.ServeHosted()
	}
}

func (g *Game) describe(screen image.Point) {
	g.description.Store(&loop.Description{Screen: screen, Window: image.Pt(g.engine.WindowSize())})
}

// capturedScreen returns the screen as a window shows it.
func (g *Game) capturedScreen() (*image.RGBA, error) {
	if g.screen == nil {
		return nil, errNoPicture
	}
	pixels, err := picture.Read(g.screen)
	if err != nil {
		return nil, err
	}
	// The colours are premultiplied, so making every pixel opaque puts black behind them.
	for alpha := 3; alpha < len(pixels.Pix); alpha += 4 {
		pixels.Pix[alpha] = 0xff
	}
	return pixels, nil
}
