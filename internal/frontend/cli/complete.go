package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
	"github.com/ebipilot/ebipilot/internal/protocol/keys"
	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/internal/protocol/words"
	"github.com/ebipilot/ebipilot/rpc"
)

// completeField returns the shell completion for a field's values, or nil.
func (a *app) completeField(f catalog.Field) cobra.CompletionFunc {
	if f.Enum == nil && f.Complete == "" {
		return nil
	}
	return func(cmd *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		values := slices.Clone(f.Enum)
		switch f.Complete {
		case "keys":
			values = keys.Names()
		case "mouse_buttons":
			values = keys.ButtonNames()
		case "pad_buttons":
			values = slices.Clone(keys.PadButtonNames)
		case "pad_axes":
			values = slices.Clone(keys.PadAxisNames)
		case "checkpoints":
			if client, err := a.connect(locate.Glance); err == nil {
				list, _ := rpc.Call(cmd.Context(), client, rpc.Checkpoint{}) // As below.
				for _, moment := range list.Checkpoints {
					values = append(values, moment.Name)
				}
				_ = client.Close()
			}
		case "list_custom":
			if client, err := a.connect(locate.Glance); err == nil {
				list, _ := rpc.Call(cmd.Context(), client, rpc.ListCustom{}) // With no answer there is nothing to offer.
				values = list.Commands
				_ = client.Close()
			}
		}
		return startingWith(values, typed)
	}
}

func completeGames(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if dir, err := rundir.Open(); err == nil {
		games, _ := locate.Games(dir) // As above.
		for _, g := range games {
			if g.Name != "" {
				names = append(names, g.Name)
			}
		}
	}
	return startingWith(names, typed)
}

func startingWith(values []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(values, func(v string) bool {
		return !strings.HasPrefix(v, typed) || words.Printable(v) != v || strings.ContainsAny(v, "\n\t")
	}), cobra.ShellCompDirectiveNoFileComp
}
