//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package library

import (
	"image"
	"sync/atomic"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/ebipilot/ebipilot/internal/game/gameproc"
	"github.com/ebipilot/ebipilot/internal/game/unpatched"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
)

var (
	// standsBy is set if the patched engine or a mock gives the game its input, which leaves nothing to do here.
	standsBy atomic.Bool
	// root is what SetGame was given.
	root atomic.Pointer[any]
	// agent is nil until the first Update. It belongs to the goroutine that calls that.
	agent *unpatched.Game
)

func init() {
	// The engine has been initialised by now, and only a patched one offers mocks.
	if virtual.NewMockEngine != nil {
		standsBy.Store(true)
		return
	}
	virtual.NewMockEngine = newMock
	unpatched.Prepare(gameproc.This())
}

func newMock() virtual.MockEngine {
	standsBy.Store(true)
	return unpatched.NewMock(numbering())
}

func setGame(game any) { root.Store(&game) }

func update() bool {
	if standsBy.Load() {
		return true
	}
	if agent == nil {
		// Only a launched game can fail to start, and its owner has then been told why.
		if err := start(); err != nil {
			return false
		}
	}
	return agent.Update()
}

func start() (err error) {
	process := gameproc.This()
	if process.Launched() {
		// Nobody may be there to give the window the focus.
		ebiten.SetRunnableOnUnfocused(true)
	}
	var game any
	if given := root.Load(); given != nil {
		game = *given
	}
	agent, err = unpatched.Start(stockEngine(), game, process)
	return err
}

func capture(screen image.Image) {
	if agent != nil {
		agent.Capture(screen)
	}
}
