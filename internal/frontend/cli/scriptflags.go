package cli

import (
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/script"
)

// scriptFlags are the flags of a command that plays one script, and may start its game.
type scriptFlags struct {
	path, inline string
	game         *gameFlags
}

func (a *app) newScriptFlags(cmd *cobra.Command) *scriptFlags {
	f := &scriptFlags{}
	cmd.Flags().StringVarP(&f.path, "script", "s", "", `the script's file, or "-" for standard input`)
	cmd.Flags().StringVar(&f.inline, "inline", "", "the script itself")
	f.game = a.newGameFlags(cmd)
	f.game.addTarget("the game to start, in place of the launch block's target")
	return f
}

// load reads the one script that the flags and the command's own arguments give.
func (f *scriptFlags) load(cmd *cobra.Command, args []string) (*script.Script, error) {
	paths := append(slices.Clone(args), f.path)
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	switch {
	case len(paths) == 0 && f.inline != "":
		return script.Parse("inline", []byte(f.inline))
	case len(paths) != 1 || f.inline != "":
		return nil, usage(cmd, "%s takes one script: a file, --script or --inline", cmd.Name())
	case paths[0] == "-":
		return session.ReadScript(cmd.Context(), "stdin", os.Stdin)
	default:
		return session.LoadScript(cmd.Context(), paths[0])
	}
}

// namesGame reports whether the script or the flags say which game to start.
func (f *scriptFlags) namesGame(s *script.Script) bool {
	return s.Launch != nil || f.game.options.Target != ""
}

// build builds the game that the flags and the script's launch block describe.
func (f *scriptFlags) build(ctx context.Context, s *script.Script, gameArgs []string) (session.Built, error) {
	options, err := f.game.read(gameArgs)
	if err != nil {
		return session.Built{}, err
	}
	return session.Build(ctx, options.ForScript(s))
}
