package suite

import (
	"context"

	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/disk"
	"github.com/ebipilot/ebipilot/rpc"
)

// Coverage is how much of the games' code the tests ran.
type Coverage struct {
	Path       string `json:"path"`
	Statements int    `json:"statements"`
	Covered    int    `json:"covered"`
}

// saveCoverage writes the profile of the counters in dir.
func saveCoverage(ctx context.Context, program build.Program, dir, path string) (*Coverage, error) {
	c, err := program.Coverage(ctx, dir)
	if err == nil {
		err = disk.WriteAtomic(path, c.Profile, 0o644)
	}
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return &Coverage{path, c.Statements, c.Covered}, nil
}
