// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"errors"
	"image"
	"math"
	"runtime"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/atlas"
	"github.com/hajimehoshi/ebiten/v2/internal/clock"
	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
)

// PilotGame is a Game whose pictures can be read and shown again.
type PilotGame interface {
	Game

	// Root returns the value given to RunGame.
	Root() any

	// Settle finishes the offscreen, as drawing it on the screen would.
	Settle()

	// DrawsFinalScreen reports whether the final screen is the game's own work.
	DrawsFinalScreen() bool

	// ComposeFinal runs DrawFinalScreen on an image instead of the screen.
	ComposeFinal(scale, offsetX, offsetY float64)

	// ShowFinal draws the image of ComposeFinal on the screen.
	ShowFinal()

	// Pixels reads the offscreen, or the image of ComposeFinal.
	Pixels(final bool) *image.RGBA

	// LayerOf returns the layer of a value that is a whole *ebiten.Image, or else nil.
	LayerOf(value any) *agent.Layer
}

// pilotHeadless is set before any code of the game's runs.
var pilotHeadless = agent.Headless()

// pilotIsBare is set if there is not even a hidden window.
var pilotIsBare = pilotHeadless && runtime.GOOS == "linux"

var pilotDefers = agent.DefersRendering()

var thePilot atomic.Pointer[piloted]

// piloted stands between the engine and the game, and lets the agent in.
type piloted struct {
	PilotGame

	ui    *UserInterface
	agent *agent.Agent
	view  pilotView

	// pinned is what the agent last replaced of the view.
	pinned agent.View

	// told is the view that the last tick had.
	told pilotView

	// These are the count of draws at the last flush, and the ticks since.
	flushedDraws int64
	unflushed    int

	input    agent.Snapshot
	switches pilotSwitches
	focus    atomic.Uint32

	// repainting is set while a frame is made without calling the game.
	repainting bool

	// composed reports whether ComposeFinal has run since the last Draw.
	composed bool

	layoutWidth  float64
	layoutHeight float64
	description  atomic.Pointer[agent.Description]
}

// RunPiloted is Run with the agent.
func (u *UserInterface) RunPiloted(game PilotGame, options *RunOptions) (err error) {
	p := &piloted{PilotGame: game, ui: u}
	p.description.Store(&agent.Description{})
	p.agent, err = agent.Start(agent.Engine{
		Root:        game.Root(),
		Termination: RegularTermination,
		Tick:        p.tick,
		Draw:        p.draw,
		Present:     p.present,
		InFrame:     p.inFrame,
		Screen:      p.screen,
		LayerOf:     game.LayerOf,
		Resize:      p.resize,
		Window:      p.window,
		DrawCounts:  pilot.DrawCounts,
		TPS:         clock.TPS,
		SetTPS:      clock.SetTPS,
		Describe:    p.describe,
		Wake:        u.ScheduleFrame,
	})
	if err != nil {
		return err
	}
	if p.agent.Drives() {
		p.focus.Store(uint32(agent.Focused))
	}
	thePilot.Store(p)

	if pilotHeadless {
		err = u.runHeadless(p, options)
	} else {
		err = u.Run(p, options)
	}
	p.agent.Stop(err)
	return err
}

// PilotDrives reports whether the agent, rather than the clock, paces the game.
func PilotDrives() bool {
	p := thePilot.Load()
	return p != nil && p.agent.Drives()
}

// pilotBusy reports whether frames must go on without focus or events.
func pilotBusy() bool {
	p := thePilot.Load()
	return p != nil && p.agent.Busy()
}

// pilotSkipsDraw lets the agent end a tick with no Draw.
func pilotSkipsDraw() (bool, error) {
	if p := thePilot.Load(); p != nil {
		return p.agent.SkipsDraw()
	}
	return false, nil
}

// pilotFillsByBlending reports whether an opaque fill may be blended, which lets
// it be batched. Only a copy is seen to replace what was there.
func pilotFillsByBlending() bool {
	return !pilotDefers
}

// pilotFrame offers a frame to the agent.
func pilotFrame(view pilotView) (handled bool, err error) {
	p := thePilot.Load()
	if p == nil {
		return false, nil
	}
	// A minimized window can have no size. Ticks must run all the same.
	if view.outsideWidth > 0 && view.outsideHeight > 0 {
		p.view = view
	} else if p.view.outsideWidth == 0 {
		return false, nil
	}
	return p.agent.Frame()
}

func (p *piloted) Layout(outsideWidth, outsideHeight float64) (float64, float64) {
	if p.repainting {
		return p.layoutWidth, p.layoutHeight
	}
	_ = p.agent.Run(agent.Layout, func() error {
		p.layoutWidth, p.layoutHeight = p.PilotGame.Layout(outsideWidth, outsideHeight)
		return nil
	})
	screen := image.Pt(int(math.Ceil(p.layoutWidth)), int(math.Ceil(p.layoutHeight)))
	window := image.Pt(int(outsideWidth), int(outsideHeight))
	if d := p.description.Load(); d.Screen != screen || d.Window != window {
		p.description.Store(&agent.Description{Screen: screen, Window: window})
	}
	return p.layoutWidth, p.layoutHeight
}

func (p *piloted) window() agent.WindowState {
	return agent.WindowState{
		Focused:        PilotFocused(p.ui.IsFocused()),
		HandlesClosing: p.ui.Window().IsClosingHandled(),
		CursorMode:     map[CursorMode]string{CursorModeVisible: "visible", CursorModeHidden: "hidden", CursorModeCaptured: "captured"}[p.ui.CursorMode()],
	}
}

func (p *piloted) Update() error {
	return p.agent.Run(agent.Update, p.PilotGame.Update)
}

func (p *piloted) DrawOffscreen() error {
	return p.agent.Run(agent.Draw, func() error {
		if err := p.PilotGame.DrawOffscreen(); err != nil {
			return err
		}
		p.composed = false
		if !p.agent.Drives() {
			return nil
		}
		// Whether or not anyone looks, each tick must end in the same way.
		p.Settle()
		p.ui.context.offscreen.pilotFinish()
		if p.DrawsFinalScreen() {
			p.compose()
		}
		return nil
	})
}

func (p *piloted) compose() {
	if !p.composed {
		p.composed = true
		p.ComposeFinal(p.ui.context.screenScaleAndOffsets())
	}
}

// viewForTick returns the window as the game is to find it.
func (p *piloted) viewForTick() pilotView {
	v, actual := p.view, agent.View{}
	if !pilotIsBare {
		actual = agent.View{Width: v.outsideWidth, Height: v.outsideHeight, Scale: v.deviceScaleFactor}
		if m := p.ui.Monitor(); m != nil {
			actual.MonitorWidth, actual.MonitorHeight = m.Size()
		}
	}
	pinned := p.agent.View(actual)
	if pinned.Width > 0 && (pinned.Width != p.pinned.Width || pinned.Height != p.pinned.Height) && !p.ui.IsFullscreen() {
		p.ui.Window().SetSize(max(1, int(pinned.Width)), max(1, int(pinned.Height)))
	}
	p.pinned = pinned
	told := agent.View{Width: v.outsideWidth, Height: v.outsideHeight, Scale: v.deviceScaleFactor}
	if over := pinned.Over(told); over.Width != told.Width || over.Height != told.Height || over.Scale != told.Scale {
		v.outsideWidth, v.outsideHeight, v.deviceScaleFactor = over.Width, over.Height, over.Scale
		v.screenWidth, v.screenHeight = max(1, int(math.Round(over.Width*over.Scale))), max(1, int(math.Round(over.Height*over.Scale)))
	}
	return v
}

func (p *piloted) tick() error {
	p.told = p.viewForTick()
	if err := p.ui.context.pilotUpdate(p.ui, p.told); err != nil {
		return err
	}
	// With nothing drawn, the odd new or released image can wait.
	const maxUnflushed = 64
	draws, _ := pilot.DrawCounts()
	if p.unflushed++; draws == p.flushedDraws && p.unflushed < maxUnflushed {
		return nil
	}
	p.flushedDraws, p.unflushed = draws, 0
	return pilotFlush(p.ui.graphicsDriver, false)
}

func (p *piloted) draw() error {
	var drawErr error
	err := p.inFrame(func() {
		// A repaint of the window may have laid the screen out for itself.
		p.repainting = true
		p.ui.context.pilotLayout(p.told)
		p.repainting = false
		_, drawErr = p.ui.context.drawGame(p.ui.graphicsDriver, p.ui, false)
	})
	return errors.Join(drawErr, err, pilotFlush(p.ui.graphicsDriver, false))
}

func (p *piloted) present() error {
	if p.view.occluded || p.layoutWidth <= 0 || p.layoutHeight <= 0 {
		return nil
	}
	c := p.ui.context
	if err := p.inFrame(func() {
		p.repainting = true
		c.pilotLayout(p.view)
		p.repainting = false
		c.pilotClearScreen()
		if p.DrawsFinalScreen() {
			p.compose()
			p.ShowFinal()
		} else {
			p.DrawFinalScreen(c.screenScaleAndOffsets())
		}
		c.screen.pilotFinish()
	}); err != nil {
		return err
	}
	return pilotFlush(p.ui.graphicsDriver, true)
}

func (p *piloted) inFrame(f func()) (err error) {
	if err := atlas.BeginFrame(p.ui.graphicsDriver); err != nil {
		return err
	}
	// The frame ends also if the game panics, as it may then still be looked at.
	defer func() {
		err = errors.Join(err, pilotEndFrame(p.ui.graphicsDriver), p.ui.error())
	}()
	err = p.ui.context.processFuncsInFrame(p.ui)
	f()
	return err
}

func (p *piloted) screen(final bool) *image.RGBA {
	if final {
		p.compose()
	}
	return p.Pixels(final)
}

func (p *piloted) resize(width, height int) {
	p.ui.SetFullscreen(false)
	p.ui.Window().Restore()
	p.ui.Window().SetSize(width, height)
}

func (p *piloted) describe() agent.Description {
	d := *p.description.Load()
	if d.Renderer = pilot.Renderer(); d.Renderer == "" {
		d.Renderer = p.ui.GraphicsLibrary().String()
	}
	return d
}
