package suite

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/ebipilot/ebipilot/internal/build"
	"github.com/ebipilot/ebipilot/internal/ingame/atomicfile"
	"github.com/ebipilot/ebipilot/rpc"
)

// Coverage is how much of the games' code the tests ran.
type Coverage struct {
	Path       string `json:"path"`
	Statements int    `json:"statements"`
	Covered    int    `json:"covered"`
}

// counters is the folder in which the games leave theirs.
type counters struct{ dir string }

func newCounters() (*counters, error) {
	dir, err := os.MkdirTemp("", "ebipilot-cover-")
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindIO)
	}
	return &counters{dir}, nil
}

func (c *counters) remove() { _ = os.RemoveAll(c.dir) }

func (c *counters) save(ctx context.Context, program build.Program, path string) (*Coverage, error) {
	draft := filepath.Join(c.dir, "profile")
	var profile []byte
	err := program.Profile(ctx, c.dir, draft)
	if err == nil {
		profile, err = os.ReadFile(draft)
	}
	if err == nil {
		err = atomicfile.Write(path, profile, 0o644)
	}
	if err != nil {
		return nil, rpc.AsError(fmt.Errorf("cannot make the coverage profile: %w", err), rpc.KindIO)
	}
	total := &Coverage{Path: path}
	for line := range strings.Lines(string(profile)) {
		// A block's line ends with its number of statements, and how often it ran.
		if fields := strings.Fields(line); len(fields) >= 3 {
			n, _ := strconv.Atoi(fields[len(fields)-2])
			if total.Statements += n; fields[len(fields)-1] != "0" {
				total.Covered += n
			}
		}
	}
	return total, nil
}
