package cli

import (
	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/host/locate"
	"github.com/ebipilot/ebipilot/internal/protocol/catalog"
)

func (a *app) listCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "list", Group: catalog.GroupGames, Summary: "List your running games",
		Help:    "Games that tests and scripts own are listed too, but only --pid picks one of those.",
		Example: "ebipilot list",
	}, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		games, err := locate.List(cmd.Context())
		if err != nil {
			return err
		}
		return a.print(struct {
			Games []*locate.Listed `json:"games"`
		}{games}, locate.Table(games))
	}
	return cmd
}
