package cli

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/build"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/internal/launch"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// scripted is the flags of a command that plays a script, and may start its game.
type scripted struct {
	path, inline, target string
	flags                *pflag.FlagSet
	start                *launch.Options
	building             *build.Options
}

func (a *app) scriptFlags(cmd *cobra.Command) *scripted {
	flags := cmd.Flags()
	s := &scripted{flags: flags}
	flags.StringVarP(&s.path, "script", "s", "", `the script's file, or "-" for standard input`)
	flags.StringVar(&s.inline, "inline", "", "the script itself")
	flags.StringVar(&s.target, "launch", "", "the game to start, in place of the launch block's target")
	s.start, s.building = startFlags(flags), a.buildFlags(flags)
	return s
}

func (f *scripted) read(cmd *cobra.Command, files []string) (*script.Script, error) {
	paths := slices.DeleteFunc(append(slices.Clone(files), f.path), func(p string) bool { return p == "" })
	switch {
	case len(paths) == 0 && f.inline != "":
		return script.Parse("inline", []byte(f.inline))
	case len(paths) != 1 || f.inline != "":
		return nil, usage(cmd, "%s takes one script: a file, --script or --inline", cmd.Name())
	case paths[0] != "-":
		return script.Load(paths[0])
	}
	return script.Read("stdin", os.Stdin)
}

// options builds the game that the flags and the launch block describe, to be
// headless and paused; where both speak, the flags win.
func (f *scripted) options(ctx context.Context, s *script.Script, gameArgs []string) (o launch.Options, err error) {
	block, building, target := cmp.Or(s.Launch, &script.Launch{}), *f.building, f.target
	beside := func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(s.Dir, path)
	}
	if target == "" {
		target, building.Dir = block.Target, beside(block.Module)
	}
	building.Tags = slices.Concat(block.Tags, building.Tags)
	o = *f.start
	if o.Program, err = build.Resolve(ctx, target, building); err != nil {
		return o, err
	}
	o.Headless, o.Paused, o.Owner = true, true, rundir.OwnerTest
	o.Size, o.GPU, o.RealClock = cmp.Or(o.Size, block.Size), o.GPU || block.GPU, o.RealClock || block.RealClock
	o.SkipDraw = o.SkipDraw || block.SkipDraw
	o.RenderAll = o.RenderAll || block.Render == "all" && !f.flags.Changed("render")
	o.Desktop, _ = block.Desktop.View() // The script has been checked.
	if !o.NoSeed {
		o.NoSeed = block.NoSeed && o.Seed == nil && !o.SeedCrypto
		o.Seed, o.SeedCrypto = cmp.Or(o.Seed, block.Seed), o.SeedCrypto || block.SeedCrypto
	}
	if o.Args = gameArgs; len(o.Args) == 0 {
		o.Args = block.Args
	}
	for _, key := range slices.Sorted(maps.Keys(block.Env)) {
		o.Env = slices.Insert(o.Env, 0, key+"="+block.Env[key])
	}
	switch {
	case o.Dir != "" || s.Launch == nil:
	case block.Dir == "":
		o.Dir = o.Program.Root
	default:
		o.Dir = beside(block.Dir)
	}
	return o, nil
}

// withGame starts a game, calls use, and ends the game.
func (a *app) withGame(ctx context.Context, o launch.Options, use func(*launch.Game, *rpc.Client) error) error {
	game, err := launch.Start(ctx, o)
	if err != nil {
		return err
	}
	defer game.Close(a.deadline)
	a.checkSeeded(o, game.Seed())
	client, err := game.Connect(a.deadline)
	if err != nil {
		return err
	}
	defer func() { _ = client.Close() }()
	return use(game, client)
}
