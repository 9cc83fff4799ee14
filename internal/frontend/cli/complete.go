package cli

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/session"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// addCompletion has the shell complete a field's values, if they come from a list.
func (a *app) addCompletion(cmd *cobra.Command, field catalog.Field) {
	if field.Enum == nil && field.Complete == "" {
		return
	}
	complete := func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return startingWith(a.valuesOf(cmd.Context(), field), typed), cobra.ShellCompDirectiveNoFileComp
	}
	must(cmd.RegisterFlagCompletionFunc(field.Name, complete))
	if field.Arg != "" && cmd.ValidArgsFunction == nil {
		cmd.ValidArgsFunction = complete
	}
}

func (a *app) valuesOf(ctx context.Context, field catalog.Field) []string {
	switch field.Complete {
	case "keys":
		return keys.Names()
	case "mouse_buttons":
		return keys.ButtonNames()
	case "pad_buttons":
		return keys.PadButtonNames
	case "pad_axes":
		return keys.PadAxisNames
	case "list_custom":
		return askInPassing(ctx, a, rpc.ListCustom{}).Commands
	case "checkpoints":
		var names []string
		for _, checkpoint := range askInPassing(ctx, a, rpc.Checkpoint{}).Checkpoints {
			names = append(names, checkpoint.Name)
		}
		return names
	default:
		return field.Enum
	}
}

func completeGames(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names, _ := session.Names() // After an error there is nothing to offer.
	return startingWith(names, typed), cobra.ShellCompDirectiveNoFileComp
}

// startingWith leaves out values that could act on the shell or its terminal, as a game may have named them.
func startingWith(values []string, typed string) []string {
	var offered []string
	for _, value := range values {
		isPlain := words.Printable(value) == value && !strings.ContainsAny(value, "\n\t")
		if isPlain && strings.HasPrefix(value, typed) {
			offered = append(offered, value)
		}
	}
	return offered
}
