// Added by ebipilot. Licensed under the Apache License, Version 2.0.

//go:build !release && (darwin || linux || windows) && !android && !ios && !nintendosdk && !playstation5

package ebiten

import (
	"fmt"
	"image"
	"math"

	"github.com/ebipilot/ebipilot/rpc/agent"

	"github.com/hajimehoshi/ebiten/v2/internal/pilot"
	"github.com/hajimehoshi/ebiten/v2/internal/ui"
)

func init() {
	agent.OfferMocks(newPilotMock)
	agent.OfferMockScreens(newPilotMockScreen)
}

func newPilotMock() agent.MockEngine {
	// UpdateInputState reaches the package's input state and uses nothing of the game's.
	noGame := &gameForUI{}
	return ui.NewPilotMock(noGame.UpdateInputState)
}

// pilotMockScreen is the agent.MockScreen, where its methods are described.
type pilotMockScreen struct {
	game   pilotGame
	frames *ui.PilotMockFrames
}

func newPilotMockScreen(value any) (agent.MockScreen, error) {
	game, ok := value.(Game)
	if !ok {
		return nil, fmt.Errorf("%T is not an ebiten.Game, as it lacks Layout or Draw", value)
	}
	frames, err := ui.StartPilotMockFrames()
	if err != nil {
		return nil, err
	}
	return &pilotMockScreen{game: pilotGame{gameForUI: &gameForUI{game: game}}, frames: frames}, nil
}

func (s *pilotMockScreen) Window() image.Point {
	return image.Pt(WindowSize())
}

func (s *pilotMockScreen) Layout(window image.Point) (image.Point, error) {
	width, height := s.game.Layout(float64(window.X), float64(window.Y))
	if width <= 0 || height <= 0 {
		return image.Point{}, fmt.Errorf("the game's Layout returned %v by %v, and both must be positive", width, height)
	}
	size := image.Pt(int(math.Ceil(width)), int(math.Ceil(height)))
	if s.game.offscreen == nil || s.game.offscreen.Bounds().Size() != size {
		s.game.gameForUI.NewOffscreenImage(size.X, size.Y)
	}
	return size, nil
}

func (s *pilotMockScreen) Draw() error {
	if IsScreenClearedEveryFrame() {
		s.game.offscreen.Clear()
	}
	s.game.game.Draw(s.game.offscreen)
	s.game.Settle()
	return s.frames.Next()
}

func (s *pilotMockScreen) Pixels() (*image.RGBA, error) {
	const final = false
	pixels := s.game.Pixels(final)
	return pixels, s.frames.Failure()
}

func (s *pilotMockScreen) Renderer() string {
	return pilot.Renderer()
}
