package suite

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
)

// Coverage is how much of the games' code the tests ran.
type Coverage struct {
	Path       string `json:"path"`
	Statements int    `json:"statements"`
	Covered    int    `json:"covered"`
}

// saveCoverage writes the profile of the counters that the runs have left. game is any of their games.
func saveCoverage(ctx context.Context, game session.Built, path string) (*Coverage, error) {
	counted, err := game.Program.Coverage(ctx, game.CoverDir)
	if err != nil {
		return nil, err
	}
	if err := disk.Coverage.Write(path, counted.Profile); err != nil {
		return nil, err
	}
	return &Coverage{Path: path, Statements: counted.Statements, Covered: counted.Covered}, nil
}
