// Package fakeengine stands in for a patched Ebitengine and for a game's process, in the
// unit tests of the agent's parts. No game imports it.
//
// Tests run it inside testing/synctest, where time passes only when every goroutine waits.
// That makes deadlines and pacing exact, and takes no real time.
package fakeengine

import (
	"cmp"
	"errors"
	"hash/crc32"
	"image"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/loop"
	"github.com/ebipilot/ebipilot/internal/game/renderqueue"
	"github.com/ebipilot/ebipilot/internal/game/scene"
	"github.com/ebipilot/ebipilot/internal/protocol/journal"
	"github.com/ebipilot/ebipilot/internal/protocol/realtime"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

// ErrTermination stands for ebiten.Termination.
var ErrTermination = errors.New("regular termination")

// Engine calls a game in the order that the patches do. Set its fields before Run, and read
// them while the game loop waits, as after synctest.Wait.
type Engine struct {
	// Root is the game's state.
	Root any
	// Update and Draw, if set, are the game's methods.
	Update func(input *virtual.Snapshot) error
	Draw   func()
	// RealInput, if set, says what the real devices do in the tick that is starting.
	RealInput func(*virtual.Snapshot)
	// FilterInput, if set, is the agent's turn at that input.
	FilterInput func(*virtual.Snapshot)

	// Screen, if set, is the image that Draw draws on.
	Screen *Image

	// Rendering, if set, stands for the figures of a render queue. Any goroutine may call it.
	Rendering func() renderqueue.Stats
	// Render, if set, stands for the rendering that a look at the screen sets off.
	Render func(*renderqueue.Look)

	// ReadError, if set, is how the graphics driver fails when the screen is read.
	ReadError error

	// TickCost is the real time that a tick takes. With 0, a game that runs ticks without
	// a break would stop a test's clock.
	TickCost time.Duration
	Renderer string
	// MaxWidth, if set, limits the window, as a window manager may.
	MaxWidth int
	// HandlesClosing is true for a game that does not end when its window is closed.
	HandlesClosing bool
	// CursorMode is "visible" if it is empty.
	CursorMode string

	// These count the calls of the game's methods, and the repaints of the window.
	Updates, Draws, Presents int

	loop  *loop.Loop
	input virtual.Snapshot
	tps   atomic.Int64
	// failure is ReadError once a read has met it.
	failure error

	mu     sync.Mutex
	window image.Point
}

// New returns an engine at 60 ticks a second, with a window of 32x24.
func New() *Engine {
	e := &Engine{
		Root:     &struct{}{},
		TickCost: 100 * time.Microsecond,
		Renderer: "llvmpipe",
		window:   image.Pt(32, 24),
	}
	e.tps.Store(60)
	return e
}

// Adapter returns what the patches would give the agent.
func (e *Engine) Adapter() loop.Engine {
	return loop.Engine{
		Root:        e.Root,
		Termination: ErrTermination,
		Tick:        e.tick,
		Draw:        e.draw,
		Present:     e.present,
		InFrame:     e.inFrame,
		Failure:     func() error { return e.failure },
		Screen:      e.screen,
		Look:        e.look,
		PictureHash: e.pictureHash,
		SourceOf:    sourceOf,
		ReadSource:  readSource,
		Resize:      e.resize,
		Window:      e.windowState,
		DrawCounts:  e.drawCounts,
		RenderStats: e.renderStats,
		TPS:         e.TPS,
		SetTPS:      e.SetTPS,
		Describe:    e.describe,
		Wake:        func() {},
	}
}

// Attach names the loop that was made with Adapter, for a test that calls its Frame itself.
func (e *Engine) Attach(gameLoop *loop.Loop) { e.loop = gameLoop }

// Run runs the frames of the attached loop until one fails, and returns that error.
func (e *Engine) Run() error {
	for {
		handled, err := e.loop.Frame()
		if err != nil {
			return err
		}
		if handled {
			continue
		}
		if err := e.tick(); err != nil {
			return err
		}
		pass(time.Second/time.Duration(e.TPS()) - e.TickCost)
	}
}

// TPS returns the game's setting. Any goroutine may call it.
func (e *Engine) TPS() int { return int(e.tps.Load()) }

// SetTPS changes the game's setting. Any goroutine may call it.
func (e *Engine) SetTPS(tps int) { e.tps.Store(int64(tps)) }

func pass(d time.Duration) {
	if d > 0 {
		<-realtime.NewTimer(d).C
	}
}

func (e *Engine) tick() error {
	pass(e.TickCost)
	if err := e.loop.Run(loop.Layout, func() error { return nil }); err != nil {
		return err
	}
	e.readInput()
	if err := e.loop.Run(loop.Update, e.callUpdate); err != nil {
		return err
	}
	return e.draw()
}

func (e *Engine) readInput() {
	e.input = journal.Untouched()
	if e.RealInput != nil {
		e.RealInput(&e.input)
	}
	if e.FilterInput != nil {
		e.FilterInput(&e.input)
	}
}

func (e *Engine) callUpdate() error {
	e.Updates++
	if e.Update == nil {
		return nil
	}
	return e.Update(&e.input)
}

func (e *Engine) draw() error {
	if skipped, err := e.loop.SkipsDraw(); skipped || err != nil {
		return err
	}
	return e.loop.Run(loop.Draw, e.callDraw)
}

func (e *Engine) callDraw() error {
	e.Draws++
	if e.Screen != nil {
		scene.SetScreen(e.Screen.layer)
		e.Screen.Clear()
	}
	if e.Draw != nil {
		e.Draw()
	}
	return nil
}

func (e *Engine) present() error {
	e.Presents++
	return nil
}

func (e *Engine) inFrame(f func()) error {
	f()
	return e.failure
}

// screen returns the picture on Screen. Without one it returns an opaque picture whose red
// is the count of Draws, so that a test can tell which Draw it sees.
func (e *Engine) screen(bool) *image.RGBA {
	if e.ReadError != nil {
		e.failure = e.ReadError
		return image.NewRGBA(image.Rectangle{Max: e.describe().Screen})
	}
	if e.Screen != nil {
		return e.Screen.picture()
	}
	picture := image.NewRGBA(image.Rectangle{Max: e.describe().Screen})
	for i := 0; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = uint8(e.Draws)
		picture.Pix[i+3] = 0xff
	}
	return picture
}

func (e *Engine) look(final bool, look *renderqueue.Look) *image.RGBA {
	if e.Render != nil {
		e.Render(look)
	}
	return e.screen(final)
}

func (e *Engine) pictureHash() uint64 { return uint64(crc32.ChecksumIEEE(e.screen(false).Pix)) }

func (e *Engine) renderStats() renderqueue.Stats {
	if e.Rendering == nil {
		return renderqueue.Stats{}
	}
	return e.Rendering()
}

func (e *Engine) resize(width, height int) {
	if e.MaxWidth > 0 {
		width = min(width, e.MaxWidth)
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.window = image.Pt(width, height)
}

func (e *Engine) describe() loop.Description {
	e.mu.Lock()
	defer e.mu.Unlock()
	return loop.Description{Renderer: e.Renderer, Screen: e.window, Window: e.window}
}

func (e *Engine) windowState() loop.WindowState {
	cursorMode := cmp.Or(e.CursorMode, "visible")
	return loop.WindowState{Focused: true, HandlesClosing: e.HandlesClosing, CursorMode: cursorMode}
}

// drawCounts has each Draw make three draws, which are batched into one call.
func (e *Engine) drawCounts() (draws, calls int64) { return 3 * int64(e.Draws), int64(e.Draws) }
