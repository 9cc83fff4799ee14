package agent

import "github.com/ebipilot/ebipilot/internal/protocol/virtual"

// MockEngine runs a game's Update without RunGame, for the testkit.
type MockEngine = virtual.MockEngine

// OfferMocks gives the testkit a way to make a MockEngine. Call it while packages initialise.
func OfferMocks(create func() MockEngine) { virtual.NewMockEngine = create }

// MockScreen runs a game's Layout and Draw without RunGame, for the testkit.
type MockScreen = virtual.MockScreen

// OfferMockScreens gives the testkit a way to make a MockScreen. Call it while packages initialise.
func OfferMockScreens(create func(game any) (MockScreen, error)) { virtual.NewMockScreen = create }
