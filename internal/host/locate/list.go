package locate

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/ebipilot/ebipilot/internal/protocol/rundir"
	"github.com/ebipilot/ebipilot/rpc"
)

// Glance is the deadline for asking a game something in passing.
const Glance = 2 * time.Second

// Listed is a running game, as it says that it is.
type Listed struct {
	rpc.Reply
	PID    int          `json:"pid"`
	Name   string       `json:"name,omitempty"`
	Phase  rpc.Phase    `json:"state"`
	Paused bool         `json:"paused"`
	Owner  rundir.Owner `json:"owner"`
	Target string       `json:"target"`
	Socket string       `json:"socket"`
}

// List asks each running game how it is.
func List(ctx context.Context) ([]*Listed, error) {
	dir, err := rundir.Open()
	if err != nil {
		return nil, rpc.AsError(err, rpc.KindNoGame)
	}
	games, err := Games(dir)
	if err != nil {
		return nil, err
	}
	listed := []*Listed{}
	var asking sync.WaitGroup
	for _, g := range games {
		if !g.Alive {
			continue
		}
		entry := &Listed{PID: g.PID, Name: g.Name, Phase: rpc.Stalled, Owner: g.Owner, Target: g.Target, Socket: g.Socket}
		listed = append(listed, entry)
		asking.Go(func() {
			if client, err := g.Connect(Glance); err == nil {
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

// Table returns a list for people.
func Table(games []*Listed) string {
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
