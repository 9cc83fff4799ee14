package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// verbCommand makes the command of any verb in the catalogue.
func (a *app) verbCommand(verb *catalog.Verb) *cobra.Command {
	cmd := command(verb.Doc, placeholders(verb))
	cmd.Aliases = aliases(verb)
	flags := a.fieldFlags(cmd, verb.Fields)
	a.noRecordFlag(cmd)
	var follow bool
	if verb == catalog.Of(rpc.Logs{}) {
		cmd.Flags().BoolVarP(&follow, "follow", "f", false,
			"keep printing until the game ends; with --json, one object for each batch")
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		members, extra := collect(flags, args)
		if err := noArguments(cmd, extra); err != nil {
			return err
		}
		params, err := verb.Decode(members)
		if err != nil {
			return rpc.AsError(err, rpc.KindUsage)
		}
		if request, ok := params.(rpc.Logs); ok {
			return a.logs(cmd.Context(), request, follow)
		}
		return a.runVerb(cmd.Context(), params)
	}
	return cmd
}

// placeholders returns how a verb's usage line shows its arguments.
func placeholders(verb *catalog.Verb) string {
	var names []string
	for _, field := range verb.Fields {
		switch field.Arg {
		case "word":
			names = append(names, "["+strings.ToUpper(field.Name)+"]")
		case "rest":
			names = append(names, "["+strings.ToUpper(field.Name)+"...]")
		}
	}
	return strings.Join(names, " ")
}

// aliases returns a verb's name as a step, and its command with - and with _, where those differ from the command.
func aliases(verb *catalog.Verb) []string {
	dashed := strings.ReplaceAll(verb.Command, "_", "-")
	underscored := strings.ReplaceAll(verb.Command, "-", "_")
	spellings := []string{verb.Name, dashed, underscored}
	return slices.DeleteFunc(spellings, func(spelling string) bool { return spelling == verb.Command })
}

// noRecordFlag is on every command that autoebiten has it on. The help of just one shows
// it, as it would be the same line in all.
func (a *app) noRecordFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.calls.NoRecord, "no-record", false,
		"leave this out of the game's recording; every command that acts on a game takes it")
	if cmd.Name() != "input" {
		must(cmd.Flags().MarkHidden("no-record"))
	}
}

// runVerb runs a verb on the selected game. A few need no game.
func (a *app) runVerb(ctx context.Context, params rpc.Params) error {
	switch params.(type) {
	case rpc.Version:
		return a.version(ctx)
	case rpc.Keys:
		return a.show(params, words.JSONOrNil(rpc.KeysResult{Keys: keys.Names()}))
	case rpc.MouseButtons:
		return a.show(params, words.JSONOrNil(rpc.MouseButtonsResult{Buttons: keys.ButtonNames()}))
	}
	game, err := a.attach(a.calls)
	if err != nil {
		return err
	}
	defer game.Close()
	return a.callAndShow(ctx, game, params)
}

func (a *app) callAndShow(ctx context.Context, game *session.Session, params rpc.Params) error {
	result, err := game.Perform(ctx, params)
	if wantsAdvice(params) {
		defer a.adviseOn(ctx, game)
	}
	if err != nil {
		return err
	}
	return a.show(params, result)
}

// wantsAdvice is false for the verbs that are themselves about speed, and for those whose work is not the game's.
func wantsAdvice(params rpc.Params) bool {
	verb := catalog.Of(params)
	return verb.Group != catalog.GroupDiagnose && !catalog.IsForOwner(params)
}

func (a *app) show(params rpc.Params, result json.RawMessage) error {
	text, err := catalog.Of(params).Text(params, result)
	if err != nil {
		return rpc.AsError(err, rpc.KindMismatch)
	}
	return a.print(result, text)
}
