// Package loop decides when a game's ticks run. It takes over the engine's frames, paces
// and pauses the game, starts the tasks that requests bring, and freezes a game that panics.
//
// A game is either driven, which means that this package paces it, or paced by the engine.
// A launched or headless game is driven from the start. Any other is from the moment that
// it is paused, is given a speed, or skips Draw.
package loop

import (
	"cmp"
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/ebipilot/ebipilot/internal/game/determinism"
	"github.com/ebipilot/ebipilot/internal/game/feedback"
	"github.com/ebipilot/ebipilot/internal/game/images"
	"github.com/ebipilot/ebipilot/internal/game/page"
	"github.com/ebipilot/ebipilot/internal/game/tasks"
	"github.com/ebipilot/ebipilot/internal/game/watchdog"
	"github.com/ebipilot/ebipilot/rpc"
)

// defaultTPS is the rate of game time in a game whose own setting is not a rate.
const defaultTPS = 60

// Options are what a Loop is made from.
type Options struct {
	Engine    Engine
	Hooks     Hooks
	Runtime   determinism.Runtime
	Questions *feedback.Questions
	Images    *images.Counter
	// BeforeDrawing, if set, is called before each Update and Draw, either of which may draw.
	BeforeDrawing func()
	// Page is nil unless the game is in a browser.
	Page *page.Page
	// Stderr gets the report of a panic.
	Stderr io.Writer

	// Launched is true for a game with an owner. Only such a game is frozen when it panics.
	Launched bool
	Headless bool
	// Paused makes the game stop after its first tick.
	Paused bool
	// SkipDraw leaves out each Draw that nobody looks at, until SetSkipping says otherwise.
	SkipDraw bool
	// NeedsGPU makes the first tick fail if the engine renders in software.
	NeedsGPU bool
}

// Hooks are how the agent's other parts take their turn. They run on the game loop.
type Hooks interface {
	// StartTick is called just before a tick is counted and its Update runs. backToBack is
	// true if the loop has neither idled nor taken a request since the tick before.
	StartTick(tick int64, backToBack bool)
	// WantsPicture reports whether the tick under way needs its Draw, whatever the tasks need.
	WantsPicture() bool
	// DrawsForLook is called before a Draw that runs only because someone looks. late is true
	// if its tick is already over.
	DrawsForLook(late bool)
	// Replaying reports whether the game is being replayed from its journal.
	Replaying() bool
	// EndTick is called after each tick, before the tasks are polled.
	EndTick() error
	// Ready is called once a driven game has drawn its first frame.
	Ready()
	// FailedToStart is called in place of Ready if the game panics before that.
	FailedToStart(crash *rpc.Error)
}

// Loop runs one game. Unless its comment says otherwise, a method belongs to the game
// loop's goroutine.
type Loop struct {
	options  Options
	tasks    *tasks.Queue
	watchdog watchdog.Watchdog
	// wake ends the wait of an idle loop.
	wake chan struct{}

	// Any goroutine may read these.
	tick     atomic.Int64
	paused   atomic.Bool
	driven   atomic.Bool
	skipping atomic.Bool
	quitting atomic.Bool
	// crash is the panic of a game that is frozen.
	crash atomic.Pointer[rpc.Error]

	pacer    pacer
	meter    meter
	usage    usageMeter
	gameTime Stopwatch
	drawing  drawState
	// pacesTasks is true if a paused game runs the ticks of its tasks in real time.
	pacesTasks bool
	// ready is true once Hooks.Ready has been called.
	ready bool
	// resized is true if the window's size has changed since the engine read it for this frame.
	resized bool
	// afterTick is what AfterEachTick was given, or nil.
	afterTick func(took time.Duration)
	// afterPart is what AfterEachPart was given, or nil.
	afterPart func(tick int64, part string)
	// afterTasks is what AfterTasks was given in this frame, or nil.
	afterTasks func()
}

// New returns the loop of a game that has yet to run its first tick.
func New(options Options) *Loop {
	l := &Loop{options: options, wake: make(chan struct{}, 1)}
	l.tasks = tasks.NewQueue(l)
	l.watchdog.LastProgress = l.LastRendered
	l.paused.Store(options.Paused)
	l.driven.Store(options.Launched || options.Headless)
	l.skipping.Store(options.SkipDraw)
	l.pacer.setSpeed(1)
	l.meter.clock = partClock{renderStats: options.Engine.RenderStats, part: partOutside}
	return l
}

// Tasks returns the queue that the loop works on. Any goroutine may call it.
func (l *Loop) Tasks() *tasks.Queue { return l.tasks }

// Watchdog returns the watchdog that follows the loop. Any goroutine may call it.
func (l *Loop) Watchdog() *watchdog.Watchdog { return &l.watchdog }

// Tick returns the last tick that was started. Any goroutine may call it.
func (l *Loop) Tick() int64 { return l.tick.Load() }

// Paused reports whether ticks run only for tasks. Any goroutine may call it.
func (l *Loop) Paused() bool { return l.paused.Load() }

// Drives reports whether the game is driven. Any goroutine may call it.
func (l *Loop) Drives() bool { return l.driven.Load() }

// Speed returns how many times faster than real time the game runs. Any goroutine may call it.
func (l *Loop) Speed() float64 { return l.pacer.speed() }

// Quitting reports whether Quit has been called. Any goroutine may call it.
func (l *Loop) Quitting() bool { return l.quitting.Load() }

// Crash returns the panic of a game that is frozen, or nil. Any goroutine may call it.
func (l *Loop) Crash() *rpc.Error { return l.crash.Load() }

// CanTick is Crash as an error. Any goroutine may call it.
func (l *Loop) CanTick() error {
	if crash := l.Crash(); crash != nil {
		return crash
	}
	return nil
}

// TimeInCall returns how long the present call into the game has lasted, or 0 between
// calls. Any goroutine may call it.
func (l *Loop) TimeInCall() time.Duration {
	_, lasted := l.watchdog.Current()
	return lasted
}

// LastRendered returns when a long piece of rendering last got further, as a [realtime.Elapsed].
// If there has been none, that is before any other time. Any goroutine may call it.
func (l *Loop) LastRendered() time.Duration {
	return cmp.Or(l.options.Engine.RenderStats().LastProgress, math.MinInt64)
}

// Stall describes a game that has made no progress for waited. Any goroutine may call it.
func (l *Loop) Stall(waited time.Duration) *rpc.Error {
	return l.watchdog.Stall(waited, l.Tick(), l.options.Engine.TPS())
}

// Wake gets the loop to run a frame soon. Any goroutine may call it.
func (l *Loop) Wake() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
	if !l.Drives() {
		l.options.Engine.Wake()
	}
}

// Quit makes the next frame end RunGame, and reports whether this was the first such
// request. Any goroutine may call it.
func (l *Loop) Quit() (first bool) {
	if l.quitting.Swap(true) {
		return false
	}
	l.Wake()
	return true
}

// Busy reports whether the loop needs frames to keep coming, also when the game has
// asked to stand still while unfocused or between events.
func (l *Loop) Busy() bool {
	return l.Drives() || l.tasks.Waiting() || l.Quitting() || l.tasks.Active()
}

// Ready reports whether a driven game has drawn its first frame.
func (l *Loop) Ready() bool { return l.ready }

// Pause makes the game driven, and has it run ticks only for tasks.
func (l *Loop) Pause() {
	l.paused.Store(true)
	l.driven.Store(true)
	l.options.Runtime.SetPaced(l.Paced())
}

// Restart makes a restored copy of a game a paused one with no tasks, and calls catchUp in a frame. The
// former queue must have been closed, and no other goroutine may be using the loop.
func (l *Loop) Restart(catchUp func()) error {
	l.tasks = tasks.NewQueue(l)
	l.pacesTasks = false
	l.pacer.setSpeed(1)
	l.Pause()
	if err := l.options.Engine.InFrame(catchUp); err != nil {
		return err
	}
	return l.drawIfOwed()
}

// PaceTasks has the game, whenever it is paused, run the ticks of its tasks in real time.
func (l *Loop) PaceTasks() {
	l.pacesTasks = true
	l.pacer.restart()
	l.options.Runtime.SetPaced(true)
}

// Paced reports whether ticks are spread over real time, and not run as fast as they can be.
func (l *Loop) Paced() bool { return l.pacesTasks || !l.Paused() }

// Resume lets a paused game run in real time. A game that has panicked cannot.
func (l *Loop) Resume() error {
	if err := l.CanTick(); err != nil {
		return err
	}
	if wasPaused := l.paused.Swap(false); wasPaused {
		l.pacer.restart()
		l.options.Runtime.SetPaced(true)
	}
	return nil
}

// SetSpeed makes the game driven, at so many times real time.
func (l *Loop) SetSpeed(factor float64) {
	l.pacer.setSpeed(factor)
	l.driven.Store(true)
}

// RestartPace makes the next tick due now, so that a change of rate takes effect at once.
func (l *Loop) RestartPace() { l.pacer.restart() }

// NoteResize keeps a tick from running in this frame, for which the engine has read the
// window's former size.
func (l *Loop) NoteResize() { l.resized = true }

// TicksPerSecond returns the rate at which ticks count as game time.
func (l *Loop) TicksPerSecond() int {
	if tps := l.options.Engine.TPS(); tps > 0 {
		return tps
	}
	return defaultTPS
}

// GameTime returns the length of all the ticks so far.
func (l *Loop) GameTime() time.Duration { return l.gameTime.Elapsed() }

// Measures returns the measures that are kept of a tick and of those after it.
func (l *Loop) Measures(since int64) []Measure { return l.meter.since(since) }
