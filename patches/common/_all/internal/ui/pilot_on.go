// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows || ebipilot_js) && !android && !ios && !nintendosdk && !playstation5

package ui

import (
	"image"
	"sync/atomic"

	"github.com/ebipilot/ebipilot/rpc/agent"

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

	// CopiedPixels is Pixels, but it reads a copy of the image, which it then throws away.
	CopiedPixels(final bool) *image.RGBA

	// SourceOf returns the part of a layer that an *ebiten.Image is, and zero for any other value.
	SourceOf(value any) agent.LayerSource
}

// These are set before any code of the game's runs, and never change.
var (
	// pilotHeadless is set if the game has no window, and so no real input.
	pilotHeadless = agent.Headless()

	// pilotDefersRendering is set if draws go to the agent's render queue.
	pilotDefersRendering = agent.DefersRendering()
)

// thePilot is nil until RunGame is called.
var thePilot atomic.Pointer[piloted]

// piloted stands between the engine and the game, and lets the agent in. Apart from the atomic
// ones, its fields belong to the game loop's goroutine.
type piloted struct {
	PilotGame

	ui    *UserInterface
	agent *agent.Agent

	// view is the window as the platform last described it.
	view pilotView

	// pinned is the part of the view that the agent replaced at the last tick.
	pinned agent.View

	// tickView is the view that the last tick was given.
	tickView pilotView

	// drawsAtFlush is the count of draws at the last flush that a tick made.
	drawsAtFlush    int64
	ticksSinceFlush int

	// input is this tick's input. It is kept so that its slices can be reused.
	input    agent.Snapshot
	switches pilotSwitches

	// focus holds the agent.Focus that this tick has been given.
	focus atomic.Uint32

	// reusingLayout is set while the engine lays out the screen without calling the game.
	reusingLayout bool

	// composed is set if ComposeFinal has run since the last Draw.
	composed bool

	// layoutWidth and layoutHeight are what the game's Layout last returned.
	layoutWidth  float64
	layoutHeight float64

	description atomic.Pointer[agent.Description]
}

// RunPiloted is Run with the agent.
func (u *UserInterface) RunPiloted(game PilotGame, options *RunOptions) error {
	p := &piloted{PilotGame: game, ui: u}
	p.description.Store(&agent.Description{})
	engine := agent.Engine{
		Root:        game.Root(),
		Termination: RegularTermination,
		Tick:        p.tick,
		Draw:        p.draw,
		Present:     p.present,
		InFrame:     p.inFrame,
		Failure:     u.error,
		Screen:      p.screen,
		Look:        p.look,
		PictureHash: p.pictureHash,
		SourceOf:    game.SourceOf,
		ReadSource:  pilotReadSource,
		Resize:      p.resize,
		Window:      p.window,
		DrawCounts:  pilot.DrawCounts,
		RenderStats: agent.RenderMeter().Stats,
		TPS:         clock.TPS,
		SetTPS:      clock.SetTPS,
		Describe:    p.describe,
		Wake:        u.ScheduleFrame,
	}
	var err error
	p.agent, err = agent.Start(engine)
	if err != nil {
		return err
	}
	if p.agent.Drives() {
		p.focus.Store(uint32(agent.Focused))
	}
	thePilot.Store(p)

	err = p.run(options)
	// A window that has closed has no focus, whatever the last tick was given.
	p.focus.Store(uint32(agent.FocusReal))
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
	p := thePilot.Load()
	if p == nil {
		return false, nil
	}
	return p.agent.SkipsDraw()
}

// pilotFillsByBlending reports whether an opaque fill may be blended, which lets it be
// batched. The render queue needs a copy instead, to see that the fill replaces what was there.
func pilotFillsByBlending() bool {
	return !pilotDefersRendering
}

// pilotFrame offers a frame to the agent. If that does not handle it, the engine runs it as usual.
func pilotFrame(view pilotView) (handled bool, err error) {
	p := thePilot.Load()
	if p == nil {
		return false, nil
	}
	// A minimized window can have no size. Ticks run all the same, with the last size that it had.
	if view.outsideWidth > 0 && view.outsideHeight > 0 {
		p.view = view
	}
	if p.view.outsideWidth == 0 {
		return false, nil
	}
	return p.agent.Frame()
}
