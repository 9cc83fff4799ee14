package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/launch"
	"github.com/ebipilot/ebipilot/rpc"
)

// gameFlags are the flags of a command that builds and starts a game.
type gameFlags struct {
	app     *app
	cmd     *cobra.Command
	options session.Options
	// names has every one of these flags.
	names []string
}

// newGameFlags declares a flag for each launch option that has one, and --timeout and --race.
func (a *app) newGameFlags(cmd *cobra.Command) *gameFlags {
	f := &gameFlags{app: a, cmd: cmd}
	for _, option := range launch.Fields() {
		// A flag of the command's own keeps its name, as explore's --time does.
		if option.HasFlag && cmd.Flags().Lookup(option.FlagName()) == nil {
			declareOption(cmd.Flags(), option, &f.options.Options)
			f.names = append(f.names, option.FlagName())
		}
	}
	cmd.Flags().DurationVar(&f.options.Timeout, "timeout", session.DefaultTimeout,
		"how long the game has to draw its first frame; building is not counted")
	cmd.Flags().BoolVar(&f.options.Race, "race", false, raceHelp)
	f.names = append(f.names, "timeout", "race")
	return f
}

const raceHelp = "build with the race detector"

// declareEngine declares --engine, for a command that takes no other launch option as it is.
func declareEngine(cmd *cobra.Command, options *session.Options) {
	for _, option := range launch.Fields() {
		if option.Name == "engine" {
			declareOption(cmd.Flags(), option, &options.Options)
		}
	}
}

// addTarget declares --launch, for a command whose arguments are scripts.
func (f *gameFlags) addTarget(help string) {
	f.cmd.Flags().StringVar(&f.options.Target, "launch", "", help)
	f.names = append(f.names, "launch")
}

// addWatching declares --headed and --realtime. games is how their help names what is started.
func (f *gameFlags) addWatching(games string) {
	f.cmd.Flags().BoolVar(&f.options.Headed, "headed", false, "give "+games+" a window")
	f.cmd.Flags().BoolVar(&f.options.Realtime, "realtime", false, "let "+games+" run in real time")
	f.names = append(f.names, "headed", "realtime")
}

// redefineTimeout gives --timeout another default and meaning.
func (f *gameFlags) redefineTimeout(value time.Duration, help string) {
	f.options.Timeout = value
	flag := f.cmd.Flags().Lookup("timeout")
	flag.DefValue = value.String()
	flag.Usage = help
}

// firstGiven returns the name of one of the flags that the user has given, or "".
func (f *gameFlags) firstGiven() string {
	if i := slices.IndexFunc(f.names, f.cmd.Flags().Changed); i >= 0 {
		return f.names[i]
	}
	return ""
}

// read checks the flags, and returns what they and the game's arguments say.
func (f *gameFlags) read(gameArgs []string) (session.Options, error) {
	options := f.options
	options.Args = gameArgs
	options.Calls = f.app.calls
	options.Say = f.app.say
	for _, option := range launch.Fields() {
		value, isBool := option.Pointer(&options.Options).(*bool)
		if isBool && !*value && f.cmd.Flags().Changed(option.FlagName()) {
			launch.Pin(&options.Options, option.Name)
		}
	}
	if err := launch.Check(options.Options); err != nil {
		return options, usage(f.cmd, "%v", err)
	}
	if options.Timeout <= 0 {
		return options, usage(f.cmd, "--timeout must be positive, not %v", options.Timeout)
	}
	return options, nil
}

// declareOption declares the flag of one launch option, by its type.
func declareOption(flags *pflag.FlagSet, option launch.Field, options *launch.Options) {
	name := option.FlagName()
	switch value := option.Pointer(options).(type) {
	case *string:
		if option.Enum != nil {
			flags.Var(enumFlag{option: option, value: value}, name, option.Help)
		} else {
			flags.StringVar(value, name, "", option.Help)
		}
	case *bool:
		flags.BoolVar(value, name, false, option.Help)
	case **int64:
		flags.Var(optionalIntFlag{name: name, value: value}, name, option.Help)
	case *[]string:
		flags.StringSliceVar(value, name, nil, option.Help+", comma-separated")
	case *map[string]string:
		flags.Var(variablesFlag{name: name, value: value}, name, option.Help+", as KEY=value; may be repeated")
	case *rpc.Size:
		flags.Var((*sizeFlag)(value), name, option.Help)
	default:
		panic(fmt.Sprintf("cli: the launch option %s is a %T, which has no flag", option.Name, value))
	}
}

// enumFlag leaves its value empty unless it is given, so that a launch block can set it.
type enumFlag struct {
	option launch.Field
	value  *string
}

func (enumFlag) Type() string { return "string" }

func (f enumFlag) String() string { return f.option.Enum[0] }

func (f enumFlag) Set(text string) error {
	choice, ok := f.option.Choose(text)
	if !ok {
		return errors.New("it is " + strings.Join(f.option.Enum, " or "))
	}
	*f.value = choice
	return nil
}

// optionalIntFlag leaves its value nil unless it is given.
type optionalIntFlag struct {
	name  string
	value **int64
}

func (optionalIntFlag) Type() string { return "int" }

func (optionalIntFlag) String() string { return "" }

func (f optionalIntFlag) Set(text string) error {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return fmt.Errorf("a %s is a whole number that fits 64 bits", f.name)
	}
	*f.value = &n
	return nil
}

// variablesFlag collects settings of the form KEY=value.
type variablesFlag struct {
	name  string
	value *map[string]string
}

func (variablesFlag) Type() string { return "stringArray" }

func (variablesFlag) String() string { return "" }

func (f variablesFlag) Set(text string) error {
	key, value, found := strings.Cut(text, "=")
	if !found || key == "" {
		return fmt.Errorf("--%s takes KEY=value, not %q", f.name, text)
	}
	if *f.value == nil {
		*f.value = map[string]string{}
	}
	(*f.value)[key] = value
	return nil
}

type sizeFlag rpc.Size

func (*sizeFlag) Type() string { return "WxH" }

func (*sizeFlag) String() string { return "" }

func (s *sizeFlag) Set(text string) error {
	size, err := rpc.ParseSize(text)
	*s = sizeFlag(size)
	return err
}

// splitArgs separates a command's own arguments from the game's, which come after "--".
func splitArgs(cmd *cobra.Command, args []string) (own, game []string) {
	if dash := cmd.ArgsLenAtDash(); dash >= 0 {
		return args[:dash], args[dash:]
	}
	return args, nil
}

// splitTarget is splitArgs for a command whose target may also come first after "--", as in autoebiten.
// A flag there is no target, so it is the game's.
func splitTarget(cmd *cobra.Command, args []string) (targets, game []string) {
	targets, game = splitArgs(cmd, args)
	if len(targets) == 0 && len(game) > 0 && !strings.HasPrefix(game[0], "-") {
		return game[:1], game[1:]
	}
	return targets, game
}
