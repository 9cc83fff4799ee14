// Package scripted works out how to start the game that a script plays.
package scripted

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/virtual"
	"github.com/ebipilot/ebipilot/script"
)

// Given is what a caller says of the game, which wins over a launch block.
type Given struct {
	Target string
	Start  launch.Options
	Build  build.Options
	// RenderSet tells Start.RenderAll being false from its being left open.
	RenderSet bool
}

// Options builds the game for a script, to be headless and paused.
func (g Given) Options(ctx context.Context, s *script.Script, builds *build.Once) (o launch.Options, err error) {
	block := cmp.Or(s.Launch, &script.Launch{})
	beside := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(s.Dir, path)
	}
	if g.Target == "" {
		g.Target, g.Build.Dir = block.Target, beside(block.Module)
	}
	g.Build.Tags = slices.Concat(block.Tags, g.Build.Tags)
	o = g.Start
	if o.Program, err = builds.Resolve(ctx, g.Target, g.Build); err != nil {
		return o, err
	}
	o.Headless, o.Paused, o.Owner = true, true, rundir.OwnerTest
	o.Size, o.GPU, o.RealClock = cmp.Or(o.Size, block.Size), o.GPU || block.GPU, o.RealClock || block.RealClock
	o.SkipDraw = o.SkipDraw || block.SkipDraw
	o.RenderAll = o.RenderAll || block.Render == "all" && !g.RenderSet
	o.Desktop, _ = virtual.ParseView(block.Desktop.Size, block.Desktop.Scale, block.Desktop.Monitor) // The script has been checked.
	if !o.NoSeed {
		o.NoSeed = block.NoSeed && o.Seed == nil && !o.SeedCrypto
		o.Seed, o.SeedCrypto = cmp.Or(o.Seed, block.Seed), o.SeedCrypto || block.SeedCrypto
	}
	if len(o.Args) == 0 {
		o.Args = block.Args
	}
	o.Env = nil
	for _, key := range slices.Sorted(maps.Keys(block.Env)) {
		o.Env = append(o.Env, key+"="+block.Env[key])
	}
	o.Env = append(o.Env, g.Start.Env...)
	switch {
	case o.Dir != "" || s.Launch == nil:
	case block.Dir == "":
		o.Dir = o.Program.Root
	default:
		o.Dir = beside(block.Dir)
	}
	return o, nil
}
