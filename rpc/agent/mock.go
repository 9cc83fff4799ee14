package agent

import "github.com/ebipilot/ebipilot/internal/protocol/virtual"

// MockEngine runs a game's Update without RunGame, for the testkit.
type MockEngine = virtual.MockEngine

// OfferMocks gives the testkit a way to make a MockEngine. Call it while packages initialise.
func OfferMocks(create func() MockEngine) { virtual.NewMockEngine = create }
