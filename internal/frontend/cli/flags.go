package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/toolchain/build"
	"github.com/ebipilot/ebipilot/rpc"
)

// buildFlags declares the flags of every command that builds a game.
func (a *app) buildFlags(flags *pflag.FlagSet) *build.Options {
	o := &build.Options{Say: a.say}
	flags.StringSliceVar(&o.Tags, "tags", nil, "build tags, comma-separated")
	flags.BoolVar(&o.Race, "race", false, "build with the race detector")
	return o
}

// startFlags declares the flags of every command that starts a game.
func startFlags(flags *pflag.FlagSet) *launch.Options {
	o := &launch.Options{}
	flags.StringVar(&o.Dir, "dir", "", "the folder to run the game in")
	flags.StringArrayVar(&o.Env, "env", nil, "a KEY=value to add to the game's environment; may be repeated")
	flags.Var((*sizeFlag)(&o.Size), "size", "the window's size, such as 800x600, in place of the game's choice")
	flags.BoolVar(&o.GPU, "gpu", false, "render on a GPU, or fail; a headless game otherwise renders in software")
	flags.DurationVar(&o.Timeout, "timeout", launch.DefaultTimeout, "how long the game has to draw its first frame; building is not counted")
	flags.Var((*renderFlag)(&o.RenderAll), "render", "observed, to render only what is looked at, or all")
	flags.BoolVar(&o.SkipDraw, "skip_draw", false, "call Draw only when someone looks, for a game whose Draw changes nothing")
	flags.Var(seedFlag{&o.Seed}, "seed", "the seed of math/rand, map order and the start time; 1 if paused, else picked at random")
	flags.BoolVar(&o.NoSeed, "no-seed", false, "leave math/rand and map order random")
	flags.BoolVar(&o.SeedCrypto, "seed_crypto", false, "seed crypto/rand too, for a game that seeds from it")
	flags.BoolVar(&o.RealClock, "real_clock", false, "give the game the real time, not that of its ticks")
	return o
}

// renderFlag is set for "all".
type renderFlag bool

func (*renderFlag) Type() string { return "string" }

func (f *renderFlag) String() string {
	return map[renderFlag]string{false: "observed", true: "all"}[*f]
}

func (f *renderFlag) Set(text string) error {
	if *f = renderFlag(strings.EqualFold(text, "all")); !strings.EqualFold(text, f.String()) {
		return errors.New("it is observed or all")
	}
	return nil
}

// seedFlag leaves the seed nil unless it is given.
type seedFlag struct{ seed **int64 }

func (seedFlag) Type() string { return "int" }

func (seedFlag) String() string { return "" }

func (f seedFlag) Set(text string) error {
	seed, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return errors.New("a seed is a whole number that fits 64 bits")
	}
	*f.seed = &seed
	return nil
}

// checkSeeded tells a user who gave a seed if the game cannot take one.
func (a *app) checkSeeded(o launch.Options, seed *int64) {
	if o.Seed != nil && seed == nil {
		a.say(o.Program.Target + " lacks ebipilot's overlay on the standard library, or has an older ebipilot in it, so the seed does nothing: " +
			"math/rand, map order and time will not repeat")
	}
}

type sizeFlag rpc.Size

func (s *sizeFlag) Type() string { return "WxH" }

func (s *sizeFlag) String() string {
	if s.Width == 0 {
		return ""
	}
	return rpc.Size(*s).String()
}

func (s *sizeFlag) Set(text string) error {
	size, err := rpc.ParseSize(text)
	*s = sizeFlag(size)
	return err
}

func checkStartFlags(cmd *cobra.Command, o *launch.Options) error {
	for _, setting := range o.Env {
		if strings.Index(setting, "=") < 1 {
			return usage(cmd, "--env takes KEY=value, not %q", setting)
		}
	}
	if err := o.CheckSeed(); err != nil {
		return usage(cmd, "%v", err)
	}
	if o.Timeout <= 0 {
		return usage(cmd, "--timeout must be positive, not %v", o.Timeout)
	}
	return nil
}

// splitArgs parts a command's own arguments from those after "--".
func splitArgs(cmd *cobra.Command, args []string) (own, game []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}
