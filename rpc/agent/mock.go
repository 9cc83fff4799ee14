package agent

import "github.com/ebipilot/ebipilot/internal/ingame/mock"

// MockEngine runs a game's Update without RunGame, for the testkit.
type MockEngine = mock.Engine

// OfferMocks gives the testkit a way to make them. Call it while packages initialise.
func OfferMocks(create func() MockEngine) { mock.New = create }
