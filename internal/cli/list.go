package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/ebipilot/ebipilot/internal/ingame/catalog"
	"github.com/ebipilot/ebipilot/internal/ingame/rundir"
	"github.com/ebipilot/ebipilot/internal/locate"
	"github.com/ebipilot/ebipilot/rpc"
)

// glance is the deadline for asking a game something in passing.
const glance = 2 * time.Second

type listedGame struct {
	rpc.Reply
	PID    int          `json:"pid"`
	Name   string       `json:"name,omitempty"`
	Phase  rpc.Phase    `json:"state"`
	Paused bool         `json:"paused"`
	Owner  rundir.Owner `json:"owner"`
	Target string       `json:"target"`
	Socket string       `json:"socket"`
}

func (a *app) listCommand() *cobra.Command {
	cmd := command(catalog.Doc{
		Command: "list", Group: catalog.GroupGames, Summary: "List your running games",
		Help:    "Games that tests and scripts own are listed too, but only --pid picks one of those.",
		Example: "ebipilot list",
	}, "")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		games, err := listGames(cmd.Context())
		if err != nil {
			return err
		}
		return a.print(struct {
			Games []*listedGame `json:"games"`
		}{games}, gamesTable(games))
	}
	return cmd
}

func listGames(ctx context.Context) ([]*listedGame, error) {
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	games, err := locate.Games(dir)
	if err != nil {
		return nil, err
	}
	listed := []*listedGame{}
	var asking sync.WaitGroup
	for _, g := range games {
		if !g.Alive {
			continue
		}
		entry := &listedGame{PID: g.PID, Name: g.Name, Phase: rpc.Stalled, Owner: g.Owner, Target: g.Target, Socket: g.Socket}
		listed = append(listed, entry)
		asking.Go(func() {
			if client, err := g.Connect(glance); err == nil {
				if status, err := rpc.Call(ctx, client, rpc.Status{}); err == nil {
					entry.Reply, entry.Phase, entry.Paused = status.Reply, status.Phase, status.Paused
				}
				_ = client.Close()
			}
		})
	}
	asking.Wait()
	return listed, nil
}

func gamesTable(games []*listedGame) string {
	if len(games) == 0 {
		return "OK: no games are running"
	}
	var b strings.Builder
	table := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprint(table, "PID\tNAME\tSTATE\tTICK\tOWNER\tTARGET")
	for _, g := range games {
		_, _ = fmt.Fprintf(table, "\n%d\t%s\t%s\t%d\t%s\t%s", g.PID, cmp.Or(g.Name, "-"), g.Phase, g.Tick, g.Owner, g.Target)
	}
	_ = table.Flush() // It writes to memory.
	return b.String()
}
