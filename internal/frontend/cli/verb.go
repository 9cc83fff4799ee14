package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/launch"
	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/rpc"
)

// fieldFlag is a verb's field as a flag. It only keeps the text: the catalogue
// parses and checks it, as it does for scripts and the wire.
type fieldFlag struct {
	field catalog.Field
	given []string
}

func (f *fieldFlag) String() string { return f.field.Default }

func (f *fieldFlag) Set(text string) error {
	f.given = append(f.given, text)
	return nil
}

func (f *fieldFlag) Type() string {
	return map[catalog.Type]string{
		catalog.String: "string", catalog.Integer: "int", catalog.Number: "float", catalog.Boolean: "bool", catalog.Duration: "duration",
		catalog.List: "list", catalog.JSON: "json",
	}[f.field.Type]
}

func (a *app) verbCommand(verb *catalog.Verb) *cobra.Command {
	var placeholders []string
	for _, f := range verb.Fields {
		if f.Arg != "" {
			placeholders = append(placeholders, "["+strings.ToUpper(f.Name)+map[string]string{"rest": "..."}[f.Arg]+"]")
		}
	}
	cmd := command(verb.Doc, strings.Join(placeholders, " "))
	if verb.Name != verb.Command {
		cmd.Aliases = []string{verb.Name}
	}
	for _, other := range []string{strings.ReplaceAll(verb.Command, "_", "-"), strings.ReplaceAll(verb.Command, "-", "_")} {
		if other != verb.Command {
			cmd.Aliases = append(cmd.Aliases, other)
		}
	}

	flags := a.fieldFlags(cmd, verb)
	a.noRecordFlag(cmd)
	var follow bool
	if verb.Name == "logs" {
		cmd.Flags().BoolVarP(&follow, "follow", "f", false, "keep printing until the game ends; with --json, one object for each batch")
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		members, extra := collect(flags, args)
		if len(extra) > 0 {
			return noArguments(cmd, extra)
		}
		params, err := verb.Decode(members)
		if err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		switch p := params.(type) {
		case rpc.Logs:
			return a.logs(cmd.Context(), p, follow)
		case rpc.Version:
			return a.version(cmd.Context())
		}
		result, err := a.call(cmd.Context(), params)
		if err != nil {
			return err
		}
		return a.show(params, result)
	}
	return cmd
}

// fieldFlags declares a flag for each of a verb's fields, or for only some.
func (a *app) fieldFlags(cmd *cobra.Command, verb *catalog.Verb, only ...string) (flags []*fieldFlag) {
	for _, f := range verb.Fields {
		if len(only) > 0 && !slices.Contains(only, f.Name) {
			continue
		}
		flag := &fieldFlag{field: f}
		flags = append(flags, flag)
		help := f.Help
		if f.Enum != nil {
			help += " (" + strings.Join(f.Enum, ", ") + ")"
		}
		if declared := cmd.Flags().VarPF(flag, f.Name, f.Short, help); f.Type == catalog.Boolean {
			declared.NoOptDefVal = "true"
		}
		if complete := a.completeField(f); complete != nil {
			must(cmd.RegisterFlagCompletionFunc(f.Name, complete))
			if f.Arg != "" && cmd.ValidArgsFunction == nil {
				cmd.ValidArgsFunction = complete
			}
		}
	}
	return flags
}

// noRecordFlag is on every command that autoebiten had it on, but the help of
// just one shows it, as it would be the same line in all.
func (a *app) noRecordFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.noRecord, "no-record", false, "leave this out of the game's recording; every command that acts on a game takes it")
	if cmd.Name() != "input" {
		must(cmd.Flags().MarkHidden("no-record"))
	}
}

// collect gathers the fields given as flags, and gives the arguments to those
// of the rest that take them.
func collect(flags []*fieldFlag, args []string) (members []catalog.Member, extra []string) {
	for _, f := range flags {
		switch {
		case f.given != nil:
		case len(args) == 0 || f.field.Arg == "":
			continue
		case f.field.Type == catalog.List:
			f.given, args = args, nil
		case f.field.Arg == "rest":
			f.given, args = []string{strings.Join(args, " ")}, nil
		default:
			f.given, args = args[:1], args[1:]
		}
		value := f.field.FromText(f.given[len(f.given)-1])
		if f.field.Type == catalog.List {
			value, _ = json.Marshal(f.given) // Strings always encode.
		}
		members = append(members, catalog.Member{Name: f.field.Name, Value: value})
	}
	return members, args
}

func (a *app) show(params catalog.Params, result json.RawMessage) error {
	text, err := catalog.Of(params).Text(params, result)
	if err != nil {
		return rpc.AsError(err, rpc.KindMismatch)
	}
	return a.print(result, text)
}

// call runs a verb on the selected game. A few need no game, or more than a call.
func (a *app) call(ctx context.Context, params catalog.Params) (json.RawMessage, error) {
	switch params.(type) {
	case rpc.Keys:
		return json.Marshal(rpc.KeysResult{Keys: keys.Names()})
	case rpc.MouseButtons:
		return json.Marshal(rpc.MouseButtonsResult{Buttons: keys.ButtonNames()})
	}
	game, err := locate.Find(a.selector)
	if err != nil {
		return nil, err
	}
	switch p := params.(type) {
	case rpc.Frames:
		if game.End != nil && game.History != "" && p.Action == "save" {
			return launch.LastFrames(ctx, game.Record, p, a.deadline)
		}
	case rpc.Exit:
		return game.Exit(ctx, a.deadline)
	case rpc.Restart, rpc.Rewind, rpc.Reload, rpc.Checkpoint:
		if game.End != nil && game.History != "" {
			return launch.Revive(ctx, game.Record, params, a.deadline)
		}
	}
	client, err := a.connectTo(game, a.deadline)
	if err != nil {
		return nil, err
	}
	defer func() { _ = client.Close() }()
	return client.Do(ctx, params)
}

func (a *app) connect(deadline time.Duration) (*rpc.Client, error) {
	game, err := locate.Find(a.selector)
	if err != nil {
		return nil, err
	}
	return a.connectTo(game, deadline)
}

func (a *app) connectTo(game locate.Game, deadline time.Duration) (*rpc.Client, error) {
	client, err := game.Connect(deadline)
	if err == nil {
		client.NoRecord = a.noRecord
	}
	return client, err
}
