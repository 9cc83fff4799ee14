package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/scripted"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
	"github.com/ebipilot/ebipilot/script"
)

// scriptSource is the flags of a command that plays a script, and may start its game.
type scriptSource struct {
	path, inline, target string
	flags                *pflag.FlagSet
	start                *launch.Options
	building             *build.Options
}

func (a *app) scriptFlags(cmd *cobra.Command) *scriptSource {
	flags := cmd.Flags()
	s := &scriptSource{flags: flags}
	flags.StringVarP(&s.path, "script", "s", "", `the script's file, or "-" for standard input`)
	flags.StringVar(&s.inline, "inline", "", "the script itself")
	flags.StringVar(&s.target, "launch", "", "the game to start, in place of the launch block's target")
	s.start, s.building = startFlags(flags), a.buildFlags(flags)
	return s
}

func (f *scriptSource) read(cmd *cobra.Command, files []string) (*script.Script, error) {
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

// given returns what the flags say of the game.
func (f *scriptSource) given(gameArgs []string) scripted.Given {
	g := scripted.Given{Target: f.target, Start: *f.start, Build: *f.building, RenderSet: f.flags.Changed("render")}
	g.Start.Args = gameArgs
	return g
}

// options builds the game that the flags and the launch block describe.
func (f *scriptSource) options(ctx context.Context, s *script.Script, gameArgs []string) (launch.Options, error) {
	return f.given(gameArgs).Options(ctx, s, &build.Once{})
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
